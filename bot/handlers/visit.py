"""A call that concerns one table."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from bot.call import Call
from bot.controls import Control, unknown_control
from bot.refusals import BotReason, refusal_text
from bot.screens.card_errors import card_error_text
from bot.screens.names import inert
from bot.screens.tables import notices
from bot.screens.tables.scene import Scene
from bot.serving import Handlers
from bot.tables.live import LiveTable
from bot.text import say
from data.players import Player
from data.servers import NO_SERVER
from engine.reading import CardError
from engine.refusal import Reason, Refusal
from engine.table.state import Table


@dataclass(frozen=True)
class Visit:
    call: Call
    live: LiveTable
    player: Player

    @property
    def scene(self) -> Scene:
        return self.live.scene(self.player.id)

    async def change(self, step: Callable[[Table], Table]) -> None:
        await self.call.bot.tables.change(self.live, step)

    async def answer(self, done: str | None = None) -> None:
        """Bring the pressed message up to date. Failing that, say `done`, or else show the player's hand."""
        if await self.live.courier.answer(self.call, self.player.id):
            return
        if self.call.on_private_message:
            await self.call.update(say(done or "lobby.done.done"))
        elif done:
            await self.call.reply(say(done))
        else:
            await self.show_hand()

    async def show_hand(self) -> None:
        await self.live.courier.panels.open(self.call, self.player.id)

    def require_host(self) -> None:
        moderator = self.call.is_moderator and self.call.server_id == self.live.record.server_id
        host = self.live.table.host
        if self.player.id != host and not moderator:
            raise Refusal(BotReason.HOST_ONLY, name=self.scene.names(host))


async def visit(call: Call, live: LiveTable, handle: Callable[[Visit], Awaitable[None]]) -> None:
    """Run a handler. If it is refused, the answer says how the table stands and what is possible."""
    call.table_id = live.id
    here = Visit(call, live, await _caller(call, live))
    try:
        await handle(here)
    except Refusal as refusal:
        await call.reply(notices.refused(here.scene, refusal_text(refusal)))
    except CardError as error:
        await call.reply(notices.refused(here.scene, inert(card_error_text(error))))


async def _caller(call: Call, live: LiveTable) -> Player:
    known = live.player_of(call.user_id)
    if call.server_id == NO_SERVER:
        if known is None:
            raise Refusal(Reason.NOT_SEATED)
        return known
    if call.server_id != live.record.server_id:
        raise unknown_control()
    if known is not None and known.name == call.interaction.user.display_name:
        return known
    player = await call.player()
    if known is not None:
        live.players[player.id] = player
    return player


def table_for(call: Call) -> LiveTable:
    """The table that a command means: this channel's or, in a DM, the caller's only one."""
    tables = call.bot.tables
    if call.server_id == NO_SERVER and tables.in_channel(call.channel_id) is None:
        seats = tables.seats_of(call.user_id)
        if len(seats) > 1:
            raise Refusal(BotReason.WHICH_TABLE)
        if seats:
            return seats[0]
    return tables.get(tables.table_id_in(call.channel_id))


async def visit_here(call: Call, handle: Callable[[Visit], Awaitable[None]]) -> None:
    await visit(call, table_for(call), handle)


def table_controls(handlers: Mapping[str, Callable[[Visit, Control], Awaitable[None]]]) -> Handlers:
    """Handlers for controls whose first argument is a table's id."""

    async def handle(
        handler: Callable[[Visit, Control], Awaitable[None]], call: Call, pressed: Control
    ) -> None:
        await visit(call, call.bot.tables.get(pressed.number(0)), lambda here: handler(here, pressed))

    return {verb: partial(handle, handler) for verb, handler in handlers.items()}
