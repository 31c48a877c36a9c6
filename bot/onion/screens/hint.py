"""A hint in words: the odds, and why."""

from bot.ui.text import say
from engine.computer.coach import Hint


def hint_lines(hint: Hint) -> list[str]:
    against = None if hint.against is None else _percent(hint.against)
    return [
        say("computers.hint.odds", chance=_percent(hint.chance), error=_percent(hint.error)),
        say(f"computers.why.{hint.why}", against=against),
    ]


def _percent(share: float) -> int:
    return round(100 * share)
