"""`/cmo prefs`: how a player likes to be reached."""

from enum import StrEnum, auto
from functools import partial
from itertools import product

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables.deadlines import MINUTES_IN_A_DAY, MOST_QUIET_HOURS, minutes_of
from bot.tables.roster import Roster
from bot.ui.controls import Control, control, unknown_control
from bot.ui.screens import Button, Field, Form, Screen, lines, rows, screen
from bot.ui.text import say
from bot.ui.times import meanings, parts_in, time_of_day, times_of_day
from bot.ui.zones import read_zone, zone_name
from data import players
from data.players import Preferences, QuietHours
from engine.refusal import Refusal

DEAD_OF_NIGHT = 4 * 60


class PreferenceReason(StrEnum):
    BAD_TIME_OF_DAY = auto()
    QUIET_TOO_LONG = auto()


def _panel(chosen: Preferences) -> Screen:
    states = {"by_dm": chosen.gets_dms, "text_only": chosen.text_only, "reminders": chosen.reminders}
    keys = {name: f"prefs.{name}.{'on' if on else 'off'}" for name, on in states.items()}
    return screen(
        lines(say("prefs.heading"), *(say(f"{key}.state") for key in keys.values()), _quiet(chosen.quiet)),
        say("prefs.dms_closed") if chosen.by_dm and chosen.dms_closed else None,
        *rows(
            Button(say(f"{keys[name]}.change"), control("pref", name, int(not on)))
            for name, on in states.items()
        ),
        *rows(
            [
                Button(
                    say("prefs.hours.change" if chosen.quiet else "prefs.hours.set"), control("ask-quiet")
                ),
                Button(say("prefs.hours.clear"), control("no-quiet")) if chosen.quiet else None,
            ]
        ),
    )


def _quiet(quiet: QuietHours | None) -> str:
    return say("prefs.hours.on", **_as_typed(quiet)) if quiet else say("prefs.hours.off")


def _as_typed(quiet: QuietHours) -> dict[str, str]:
    return {"start": time_of_day(quiet.start), "end": time_of_day(quiet.end), "zone": zone_name(quiet.zone)}


async def show(request: Request) -> None:
    async with request.db.read() as session:
        chosen = await players.preferences(session, request.user_id)
    await request.reply(_panel(chosen))


async def change(roster: Roster, request: Request, pressed: Control) -> None:
    name, on = pressed.text(0), bool(pressed.number(1))
    if name not in ("by_dm", "text_only", "reminders"):
        raise unknown_control()
    await _change(roster, request, **({name: on, "dms_closed": False} if name == "by_dm" else {name: on}))


async def ask_quiet_hours(request: Request, _: Control) -> None:
    async with request.db.read() as session:
        quiet = (await players.preferences(session, request.user_id)).quiet
    old = _as_typed(quiet) if quiet else {}
    fields = (
        Field(key, say(f"prefs.field.{key}.label"), say(f"prefs.field.{key}.hint"), old.get(key, ""))
        for key in ("start", "end", "zone")
    )
    await request.ask(Form(say("prefs.hours.form", count=MOST_QUIET_HOURS), control("quiet"), tuple(fields)))


async def set_quiet_hours(roster: Roster, request: Request, _: Control) -> None:
    typed = request.fields
    starts, ends = (_times(typed.get(key, ""), say(f"prefs.field.{key}.label")) for key in ("start", "end"))
    readings = [QuietHours(*one) for one in product(starts, ends, _zones(typed.get("zone", "")))]
    likely = list(filter(_allowed, readings))
    # Hours that make a night's sleep just as they stand, such as 1 to 9, are not in doubt.
    likely = [
        one for one in likely if (one.start, one.end) == (starts[0], ends[0]) and _at_night(one)
    ] or likely
    if not likely:
        nearest = min(readings, key=lambda one: minutes_of(one) or MINUTES_IN_A_DAY)
        span = f"{time_of_day(nearest.start)}–{time_of_day(nearest.end)}"
        raise Refusal(PreferenceReason.QUIET_TOO_LONG, count=MOST_QUIET_HOURS, name=span)
    if len(likely) == 1:
        await _change(roster, request, quiet=likely[0])
        return
    buttons = (
        Button(
            say("prefs.hours.reading", **_as_typed(one)), control("quiet-is", one.start, one.end, one.zone)
        )
        for one in likely
    )
    await request.update(screen(say("prefs.hours.which"), *rows(buttons)))


async def choose_quiet_hours(roster: Roster, request: Request, pressed: Control) -> None:
    start, end = (pressed.number(place) % MINUTES_IN_A_DAY for place in (0, 1))
    quiet = QuietHours(start, end, read_zone(pressed.text(2)))
    if not _allowed(quiet):
        raise unknown_control()
    await _change(roster, request, quiet=quiet)


def _times(text: str, field: str) -> list[int]:
    if times := times_of_day(text):
        return times
    raise Refusal(PreferenceReason.BAD_TIME_OF_DAY, name=field)


def _zones(text: str) -> list[str]:
    parts = parts_in(meanings(text))
    return parts["zones"].split(",") if parts.keys() == {"zones"} else [read_zone(text)]


def _allowed(quiet: QuietHours) -> bool:
    return 0 < minutes_of(quiet) <= 60 * MOST_QUIET_HOURS


def _at_night(quiet: QuietHours) -> bool:
    return (DEAD_OF_NIGHT - quiet.start) % MINUTES_IN_A_DAY < minutes_of(quiet)


async def _change(roster: Roster, request: Request, **changes: object) -> None:
    async with request.db.write() as session:
        chosen = await players.change_preferences(session, request.user_id, **changes)
    await roster.reload(request.user_id)
    await request.update(_panel(chosen))


def handlers(roster: Roster) -> Handlers:
    return {
        "pref": partial(change, roster),
        "ask-quiet": ask_quiet_hours,
        "quiet": partial(set_quiet_hours, roster),
        "quiet-is": partial(choose_quiet_hours, roster),
        "no-quiet": lambda request, _: _change(roster, request, quiet=None),
    }
