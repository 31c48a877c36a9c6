"""`/cmo prefs`: how a player likes to be reached."""

from functools import partial

from bot.community.handlers import quiet_hours
from bot.discord_io import languages
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables.challenges import decline_all
from bot.tables.roster import Roster
from bot.tables.service import TableService
from bot.ui.controls import Control, control, read_among
from bot.ui.language_menu import FOLLOW, member_menu
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Button, Screen, lines, rows, screen
from bot.ui.text import ENGLISH, LANGUAGES, say, use_language
from data import players
from data.players import Preferences, QuietHours

SWITCHES = ("by_dm", "text_only", "reminders", "challenges")


def _panel(chosen: Preferences) -> Screen:
    states = {name: getattr(chosen, name) for name in SWITCHES} | {"by_dm": chosen.gets_dms}
    keys = {name: f"prefs.{name}.{'on' if on else 'off'}" for name, on in states.items()}
    return screen(
        lines(say("prefs.heading"), *(say(f"{key}.state") for key in keys.values()), _quiet(chosen.quiet)),
        say("prefs.dms_closed") if chosen.by_dm and chosen.dms_closed else None,
        None if chosen.gets_dms or chosen.reminders else say("prefs.untold"),
        *rows(
            Button(say(f"{keys[name]}.change"), control("pref", name, int(not on)))
            for name, on in states.items()
        ),
        member_menu(
            control("my-language"), (chosen.language or ENGLISH) if chosen.language_chosen else FOLLOW
        ),
        *rows(
            [
                Button(
                    say("prefs.hours.change" if chosen.quiet else "prefs.hours.set"), control("quiet-pick")
                ),
                Button(say("prefs.hours.clear"), control("no-quiet")) if chosen.quiet else None,
                Button(say("finding.button.calls"), control("calls")),
                menu_button(WayOn.ME),
            ]
        ),
    )


def _quiet(quiet: QuietHours | None) -> str:
    return say("prefs.hours.on", **quiet_hours.as_typed(quiet)) if quiet else say("prefs.hours.off")


async def show(request: Request) -> None:
    async with request.db.read() as session:
        chosen = await players.preferences(session, request.user_id)
    await request.turn_to(_panel(chosen))


async def change(service: TableService, request: Request, pressed: Control) -> None:
    name, on = read_among(pressed.text(0), SWITCHES), bool(pressed.number(1))
    changes = {name: on, "dms_closed": False} if name == "by_dm" else {name: on}
    try:
        await _change(service.roster, request, **changes)
    finally:
        # The choice may be saved although its answer fails.
        if name == "challenges" and not on and request.commits.changed:
            await decline_all(service, request.user_id)


async def choose_language(roster: Roster, request: Request, _: Control) -> None:
    picked = read_among("".join(request.values), (FOLLOW, *LANGUAGES))
    request.language = languages.of_member(request.interaction) if picked == FOLLOW else picked
    use_language(request.language)
    stored = languages.as_stored(request.language)
    await _change(roster, request, language=stored, language_chosen=picked != FOLLOW)


async def set_typed_hours(roster: Roster, request: Request, _: Control) -> None:
    likely = quiet_hours.read_form(request.fields)
    if len(likely) == 1:
        await _change(roster, request, quiet=likely[0])
    else:
        await request.update(quiet_hours.which(likely))


async def set_chosen_hours(roster: Roster, request: Request, pressed: Control) -> None:
    await _change(roster, request, quiet=quiet_hours.carried_by(pressed))


async def _change(roster: Roster, request: Request, **changes: object) -> None:
    async with request.db.write() as session:
        chosen = await players.change_preferences(session, request.user_id, **changes)
    await roster.reload(request.user_id)
    await request.turn_to(_panel(chosen))


def handlers(service: TableService) -> Handlers:
    roster = service.roster
    return {
        WayOn.PREFERENCES: lambda request, _: show(request),
        "pref": partial(change, service),
        "my-language": partial(choose_language, roster),
        "quiet-pick": quiet_hours.pick,
        "ask-quiet": quiet_hours.ask,
        "quiet": partial(set_typed_hours, roster),
        "quiet-is": partial(set_chosen_hours, roster),
        "no-quiet": lambda request, _: _change(roster, request, quiet=None),
    }
