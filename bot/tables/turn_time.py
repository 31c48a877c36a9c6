"""How long a turn lasts: as typed, in words, and on the clock."""

import re
from collections.abc import Mapping

from bot.now import now
from bot.settings import Settings
from bot.ui.refusals import BotReason
from bot.ui.text import say
from data.records.periods import DAY
from data.table_record import TableOptions
from engine.game import Status, Wait
from engine.money import MAX_AMOUNT_TEXT
from engine.refusal import Refusal

SHORTEST_TURN = 15
SLOW_TURN = 3600
LONGEST_TURN = 3 * DAY
LOBBY_SECONDS = 1800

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


def is_timed(options: TableOptions, settings: Settings) -> bool:
    return settings.clocks and not options.private


def allowance(status: Status, wait: Wait, options: TableOptions, settings: Settings) -> float:
    if status is Status.PLAYING:
        return options.turn_seconds * wait.turns
    return settings.pause_seconds if status is Status.BETWEEN else max(LOBBY_SECONDS, options.turn_seconds)


def deadline_for(status: Status, wait: Wait, options: TableOptions, settings: Settings) -> float | None:
    if not is_timed(options, settings) or status is Status.CLOSED:
        return None
    return now() + allowance(status, wait, options, settings)
