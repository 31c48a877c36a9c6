"""Asking for someone's quiet hours, by menus or in a form. Each control carries the hours so far."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum, auto
from functools import partial
from itertools import product

from bot.discord_io.request import Request
from bot.now import now
from bot.tables.deadlines import MINUTES_IN_A_DAY, MOST_QUIET_HOURS, minutes_of
from bot.tables.opening import server_settings
from bot.ui import menu
from bot.ui.controls import Control, control, read_number, unknown_control
from bot.ui.screens import Button, Choice, Field, Form, Menu, Screen, Tone, rows, screen
from bot.ui.text import say
from bot.ui.times import meanings, parts_in, time_of_day, times_of_day
from bot.ui.zone_menus import ELSEWHERE, world_menus, zone_menu
from bot.ui.zones import read_zone, zone_name
from data import players
from data.players import QuietHours
from engine.refusal import Refusal

USUAL_NIGHT = 23 * 60, 7 * 60
DEAD_OF_NIGHT = 4 * 60


class PreferenceReason(StrEnum):
    BAD_TIME_OF_DAY = auto()
    QUIET_TOO_LONG = auto()


def as_typed(quiet: QuietHours) -> dict[str, str]:
    return {"start": time_of_day(quiet.start), "end": time_of_day(quiet.end), "zone": zone_name(quiet.zone)}


def carried_by(pressed: Control) -> QuietHours:
    start, end = (pressed.number(place) % MINUTES_IN_A_DAY for place in (0, 1))
    quiet = QuietHours(start, end, read_zone(pressed.text(2)))
    if not _allowed(quiet):
        raise unknown_control()
    return quiet


async def pick(request: Request, pressed: Control) -> None:
    """A menu's last argument says what it chooses."""
    value = "".join(request.values)
    quiet = carried_by(pressed) if pressed.args else await _to_begin_with(request)
    match pressed.args[3:]:
        case ():
            pass
        case ("start",):
            start = read_number(value) % MINUTES_IN_A_DAY
            quiet = replace(quiet, start=start, end=(start + minutes_of(quiet)) % MINUTES_IN_A_DAY)
        case ("end",):
            quiet = carried_by(control(pressed.verb, quiet.start, value, quiet.zone))
        case _ if value != ELSEWHERE:
            quiet = replace(quiet, zone=read_zone(value))
    await request.turn_to(_zones_screen(quiet) if value == ELSEWHERE else _menus(quiet))


async def _to_begin_with(request: Request) -> QuietHours:
    return await _stored(request) or QuietHours(*USUAL_NIGHT, (await server_settings(request)).zone)


async def _stored(request: Request) -> QuietHours | None:
    async with request.db.read() as session:
        return (await players.preferences(session, request.user_id)).quiet


def _carrying(verb: str, quiet: QuietHours, *more: str) -> Control:
    return control(verb, quiet.start, quiet.end, quiet.zone, *more)


def _menus(quiet: QuietHours) -> Screen:
    target = partial(_carrying, "quiet-pick", quiet)
    starts = sorted({*range(0, MINUTES_IN_A_DAY, 60), quiet.start})
    lengths = sorted({*range(60, 60 * MOST_QUIET_HOURS + 1, 60), minutes_of(quiet)})
    ends = [(quiet.start + length) % MINUTES_IN_A_DAY for length in lengths]

    def choices(key: str, times: Iterable[int], chosen: int) -> tuple[Choice, ...]:
        return tuple(Choice(say(key, time=time_of_day(one)), str(one), chosen=one == chosen) for one in times)

    return screen(
        say("prefs.hours.pick", count=MOST_QUIET_HOURS),
        Menu(
            say("prefs.field.start.label"), target("start"), choices("prefs.hours.from", starts, quiet.start)
        ),
        Menu(say("prefs.field.end.label"), target("end"), choices("prefs.hours.until", ends, quiet.end)),
        zone_menu(target("zone"), quiet.zone, now()),
        *rows(
            [
                Button(say("prefs.hours.save"), _carrying("quiet-is", quiet), Tone.MAIN),
                Button(say("prefs.hours.type"), control("ask-quiet")),
                Button(say("zones.back"), control(menu.WayOn.PREFERENCES)),
            ]
        ),
    )


def _zones_screen(quiet: QuietHours) -> Screen:
    target = partial(_carrying, "quiet-pick", quiet)
    return screen(
        say("zones.heading"), *world_menus(target, now()), *rows([Button(say("zones.back"), target())])
    )


async def ask(request: Request, _: Control) -> None:
    quiet = await _stored(request)
    old = as_typed(quiet) if quiet else {}
    fields = (
        Field(key, say(f"prefs.field.{key}.label"), say(f"prefs.field.{key}.hint"), old.get(key, ""))
        for key in ("start", "end", "zone")
    )
    await request.ask(Form(say("prefs.hours.form", count=MOST_QUIET_HOURS), control("quiet"), tuple(fields)))


def read_form(typed: Mapping[str, str]) -> list[QuietHours]:
    """What may have been meant, of which there is at least one."""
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
    return likely


def which(likely: Iterable[QuietHours]) -> Screen:
    buttons = (
        Button(say("prefs.hours.reading", **as_typed(one)), _carrying("quiet-is", one)) for one in likely
    )
    return screen(say("prefs.hours.which"), *rows(buttons))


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
