"""`/cmo prefs`: how a player likes to be reached."""

from bot.call import Call
from bot.controls import Control, control, unknown_control
from bot.screens.model import Button, Screen, lines, rows, screen
from bot.serving import Handlers
from bot.text import say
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


async def show(call: Call) -> None:
    async with call.bot.db.read() as session:
        chosen = await players.preferences(session, call.user_id)
    await call.reply(_panel(chosen))


async def change(call: Call, pressed: Control) -> None:
    name, on = pressed.text(0), bool(pressed.number(1))
    if name not in ("by_dm", "text_only", "reminders"):
        raise unknown_control()
    changes = {name: on, "dms_closed": False} if name == "by_dm" else {name: on}
    async with call.bot.db.write() as session:
        chosen = await players.change_preferences(session, call.user_id, **changes)
    await call.bot.tables.reload_players(call.user_id)
    await call.update(_panel(chosen))


HANDLERS: Handlers = {"pref": change}
