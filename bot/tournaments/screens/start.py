"""What an organiser is asked and told about a tournament's start."""

from datetime import datetime
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from bot.now import now
from bot.tournaments.screens.common import when
from bot.tournaments.start_time import FURTHEST_DAYS, too_far
from bot.ui.controls import Control, control, unknown_control
from bot.ui.screens import Button, Buttons, Field, Form, Screen, countdown, lines, rows, screen
from bot.ui.text import say
from bot.ui.word_lists import word_lists
from bot.ui.zones import read_zone, zone_name
from data.tournaments.model import TournamentId


class Weeks(StrEnum):
    """Which weeks a new start is for."""

    THIS = auto()
    EVERY = auto()
    UNSAID = auto()


def start_in(pressed: Control) -> datetime:
    """As `_choice` wrote it."""
    try:
        wall_clock = datetime.fromisoformat(pressed.text(2))
        return wall_clock.replace(fold=pressed.number(3), tzinfo=ZoneInfo(read_zone(pressed.text(4))))
    except ValueError:
        raise unknown_control() from None


def _choice(label: str, tournament_id: TournamentId, start: datetime, weeks: Weeks) -> Button:
    """It carries the wall clock, since a series keeps that even in a week whose change of clocks skips it."""
    target = control("start", tournament_id, weeks, f"{start:%Y%m%dT%H%M%S}", start.fold, str(start.tzinfo))
    return Button(label, target, disabled=too_far(start, now()))


def change_row(tournament_id: TournamentId) -> Buttons:
    return Buttons((Button(say("starts.change"), control("ask-start", tournament_id)),))


def form(tournament_id: TournamentId, zone: str) -> Form:
    field = Field("start", say("starts.form.label"), say("starts.form.hint", zone=zone_name(zone)))
    return Form(say("starts.change"), control("typed-start", tournament_id), (field,))


def which_start(tournament_id: TournamentId, starts: list[datetime], weeks: Weeks, note: str) -> Screen:
    """`note` says how things stand until they choose."""
    choices = [_choice(_in_words(start), tournament_id, start, weeks) for start in starts]
    far = say("starts.far", count=FURTHEST_DAYS) if any(one.disabled for one in choices) else None
    return screen(lines(say("starts.which"), note, far), *rows(choices), change_row(tournament_id))


def which_weeks(tournament_id: TournamentId, start: datetime) -> Screen:
    choices = [
        _choice(say("starts.this_week"), tournament_id, start, Weeks.THIS),
        _choice(say("starts.every_week"), tournament_id, start, Weeks.EVERY),
    ]
    return screen(say("starts.which_weeks", when=when(start.timestamp())), *rows(choices))


def moved(tournament_id: TournamentId, start: datetime, told_at: float, *, weekly: bool) -> Screen:
    told = say("starts.told_later", countdown=countdown(told_at)) if told_at > now() else say("starts.told")
    return screen(as_read(start, weekly=weekly), told if told_at else None, change_row(tournament_id))


def as_read(start: datetime, *, weekly: bool) -> str:
    return lines(
        say("starts.at", when=when(start.timestamp())),
        say("starts.read_weekly" if weekly else "starts.read", start=_in_words(start)),
    )


def _in_words(start: datetime) -> str:
    """On its own zone's clock, since a button cannot show the reader's."""
    words = word_lists("time_words.word")
    return say(
        "starts.in_words_again" if start.fold else "starts.in_words",
        weekday=words[f"WEEKDAY_{start.isoweekday()}"][0],
        day=start.day,
        month=words[f"MONTH_{start.month}"][0],
        time=f"{start:%H:%M}",
        zone=zone_name(str(start.tzinfo)).rpartition("/")[2],
    )
