"""In words, on a lobby or a challenge of any game, and on a notice about a table."""

from functools import partial

from msgspec import structs

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables.requests import table_named
from bot.tables.running import RunningTables
from bot.ui.controls import Control, unknown_control
from bot.ui.copies import COPY_TABLE, Stop, copy_of
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import rows, screen
from data.ids import TableId
from engine.refusal import Refusal

_ANSWERS = ("join", "agree", "accept", "call-off", "call_off")
"""How the verbs end that answer an invitation. They refuse if its terms have changed since."""


async def _show_copy(tables: RunningTables, request: Request, pressed: Control) -> None:
    stop = [pressed.named(1, Stop).button()] if pressed.args[1:] else []
    try:
        record = tables.service.get(TableId(pressed.number(0))).record
    except Refusal as gone:
        if not stop:
            raise
        # A notice outlasts its table, and so must the way to stop such notices.
        await request.turn_to(screen(request.explain(gone), *rows([menu_button(WayOn.FIND), *stop])))
        return
    if record.private:
        raise unknown_control()
    running = tables.of(await table_named(request, tables, record.game, pressed))
    shared = running.game.table(structs.replace(running.updates.snapshot, pictures=False))
    answers = (
        one
        for one in shared.controls
        if isinstance(one.target, Control) and one.target.verb.endswith(_ANSWERS)
    )
    await request.turn_to(copy_of(shared, pressed, [*answers, *stop]))


def handlers(tables: RunningTables) -> Handlers:
    return {COPY_TABLE: partial(_show_copy, tables)}
