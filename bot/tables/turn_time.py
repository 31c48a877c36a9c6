"""How long a turn lasts: as typed, and in words."""

from bot.ui.refusals import BotReason
from bot.ui.text import say
from bot.ui.times import turn_length
from data.records.calendar import DAY
from engine.refusal import Refusal

SHORTEST_TURN = 15
SLOW_TURN = 3600
LONGEST_TURN = 3 * DAY


def read_turn_time(text: str) -> int:
    """Such as "90", "2m", "1.5 hours" or "1h30m". A bare number is seconds."""
    seconds = turn_length(text) or 0
    if not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise Refusal(BotReason.BAD_TURN_TIME)
    return seconds


def turn_time(seconds: int) -> str:
    for unit, length in (("day", DAY), ("hour", 3600), ("minute", 60)):
        if seconds % length == 0:
            return say(f"settings.time.{unit}", count=seconds // length)
    return say("settings.time.second", count=seconds)


def time_left(seconds: float) -> str:
    """Rounded down, in the largest unit of which there are at least two."""
    unit = next((length for length in (DAY, 3600, 60) if seconds >= 2 * length), 1)
    return turn_time(max(int(seconds // unit) * unit, 1))
