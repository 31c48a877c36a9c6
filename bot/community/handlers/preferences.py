"""`/cmo prefs`: how a player likes to be reached."""

from functools import partial

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables.roster import Roster
from bot.ui.controls import Control, control, unknown_control
from bot.ui.screens import Button, Screen, lines, rows, screen
from bot.ui.text import say
from data import players
from data.players import Preferences


def _panel(chosen: Preferences) -> Screen:
    states = {"by_dm": chosen.gets_dms, "text_only": chosen.text_only, "reminders": chosen.reminders}
    keys = {name: f"prefs.{name}.{'on' if on else 'off'}" for name, on in states.items()}
    return screen(
        lines(say("prefs.heading"), *(say(f"{key}.state") for key in keys.values())),
        say("prefs.dms_closed") if chosen.by_dm and chosen.dms_closed else None,
        *rows(
            Button(say(f"{keys[name]}.change"), control("pref", name, int(not on)))
            for name, on in states.items()
        ),
    )


async def show(request: Request) -> None:
    async with request.db.read() as session:
        chosen = await players.preferences(session, request.user_id)
    await request.reply(_panel(chosen))


async def change(roster: Roster, request: Request, pressed: Control) -> None:
    name, on = pressed.text(0), bool(pressed.number(1))
    if name not in ("by_dm", "text_only", "reminders"):
        raise unknown_control()
    changes = {name: on, "dms_closed": False} if name == "by_dm" else {name: on}
    async with request.db.write() as session:
        chosen = await players.change_preferences(session, request.user_id, **changes)
    await roster.reload(request.user_id)
    await request.update(_panel(chosen))


def handlers(roster: Roster) -> Handlers:
    return {"pref": partial(change, roster)}
