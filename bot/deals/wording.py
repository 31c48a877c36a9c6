"""What the weekly deals' screens have in common."""

from datetime import date
from enum import StrEnum

from bot.ui.controls import Control, control, unknown_control
from bot.ui.screens import countdown
from bot.ui.text import say, signed_money
from data.deals.standing import Standing
from engine.weekly import DEALS


class DealsVerb(StrEnum):
    BEGIN = "deals-begin"
    RESULT = "deals-result"
    COMPARE = "deals-compare"
    SHARE = "deals-share"


def for_week(verb: DealsVerb, monday: date, *more: int) -> Control:
    return control(verb, monday.isoformat(), *more)


def week_in(pressed: Control) -> date:
    try:
        return date.fromisoformat(pressed.text(0))
    except ValueError:
        raise unknown_control() from None


def one_deal(score: int, for_chips: bool) -> str:
    return signed_money(score) if for_chips else say("deals.won" if score else "deals.lost")


def total(score: int, for_chips: bool) -> str:
    return signed_money(score) if for_chips else say("deals.rounds_won", count=score)


def home_line(standing: Standing) -> str | None:
    progress, when = standing.progress, countdown(standing.ends)
    if standing.barred:
        return None
    if progress is None:
        return say("deals.home.waiting", when=when)
    if progress.place is None:
        return say("deals.home.under_way", played=len(progress.entry.scores), deals=DEALS, when=when)
    return say("deals.home.placed", place=progress.place[0], placed=progress.place[1], when=when)
