"""`/cmo prefs`: how a player likes to be reached."""

from enum import StrEnum, auto
from functools import partial

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables.quiet_hours import MOST_QUIET_HOURS, minutes_of
from bot.tables.roster import Roster
from bot.ui.controls import Control, control, unknown_control
from bot.ui.screens import Button, Field, Form, Screen, lines, rows, screen
from bot.ui.text import say
from bot.ui.times import read_time_of_day, read_zone, time_of_day, zone_name
from data import players
from data.players import Preferences, QuietHours
from engine.refusal import Refusal


class PreferenceReason(StrEnum):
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
    start, end = (
        read_time_of_day(typed.get(key, ""), say(f"prefs.field.{key}.label")) for key in ("start", "end")
    )
    quiet = QuietHours(start, end, read_zone(typed.get("zone", "")))
    if not 0 < minutes_of(quiet) <= 60 * MOST_QUIET_HOURS:
        span = f"{time_of_day(start)}–{time_of_day(end)}"
        raise Refusal(PreferenceReason.QUIET_TOO_LONG, count=MOST_QUIET_HOURS, name=span)
    await _change(roster, request, quiet=quiet)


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
        "no-quiet": lambda request, _: _change(roster, request, quiet=None),
    }
