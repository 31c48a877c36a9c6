"""How long a turn lasts: as typed, and in words."""

import re
from collections.abc import Mapping

from bot.ui.refusals import BotReason
from bot.ui.text import say
from data.records.periods import DAY
from engine.money import MAX_AMOUNT_TEXT
from engine.refusal import Refusal

SHORTEST_TURN = 15
SLOW_TURN = 3600
LONGEST_TURN = 3 * DAY

_UNITS: Mapping[str, int] = {
    name: seconds
    for names, seconds in [
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", DAY),
    ]
    for name in names.split()
}
_SPAN = r"([0-9]+(?:[.,][0-9]+)?) ?([a-z]*) ?"


def read_turn_time(text: str) -> int:
    """Such as "90", "2m", "1.5 hours" or "1h30m". A bare number is seconds."""
    plain = " ".join(text[: MAX_AMOUNT_TEXT + 1].lower().split())
    spans = re.findall(_SPAN, plain)
    if len(spans) == 1 and not spans[0][1]:
        spans = [(spans[0][0], "s")]
    if (
        len(text) > MAX_AMOUNT_TEXT
        or re.sub(_SPAN, "", plain)
        or any(unit not in _UNITS for _, unit in spans)
    ):
        raise Refusal(BotReason.BAD_TURN_TIME)
    seconds = round(sum(float(number.replace(",", ".")) * _UNITS[unit] for number, unit in spans))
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
