"""Another table, in a thread, for whoever finds the channel taken or its table full."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial

import discord

from bot.discord_io import threads
from bot.discord_io.pacer import Pacer
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.onion.handlers import admission
from bot.onion.screens.terms import game_name, terms_summary
from bot.onion.terms import Terms
from bot.tables.live import LiveTable
from bot.tables.opening import check_listed, link_to, open_in_thread, server_settings
from bot.tables.service import TableService
from bot.ui.controls import Control, control
from bot.ui.refusals import refusal_text
from bot.ui.screens import Button, Divider, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from data.database import StorageFailure
from data.ids import ChannelId, ServerId, TableId
from data.servers import ServerSettings
from engine.game import Status
from engine.refusal import Refusal
from engine.table import seating
from engine.table.game import ONION
from engine.table.state import Table
from engine.values import PlayerId

NO_TABLE = TableId(0)


async def offer(
    request: Request,
    service: TableService,
    why: str,
    terms: Terms,
    *,
    full: TableId = NO_TABLE,
    otherwise: Button | None = None,
) -> Screen:
    """Why there is no room here, and then the thread or why there can be none."""
    settings = await server_settings(request)
    try:
        _parent(request, service, settings)
    except Refusal as refusal:
        return screen(why, refusal_text(refusal), *rows([otherwise]))
    terms = terms.allowed_by(settings)
    thread = Button(say("lobby.button.thread"), control("thread", full, *terms.as_args()), Tone.MAIN)
    return screen(
        why, Divider(), lines(say("lobby.thread.offer"), terms_summary(terms)), *rows([thread, otherwise])
    )


class ThreadTables:
    def __init__(self, service: TableService, pacer: Pacer) -> None:
        self._service = service
        self._pacer = pacer
        self._locks: defaultdict[ServerId, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._origins: dict[TableId, tuple[ChannelId, TableId]] = {}
        """For each table opened here since the start: where it was asked for, and which table was full."""
        service.on_retire.append(lambda table_id: self._origins.pop(table_id, None))

    @property
    def handlers(self) -> Handlers:
        return {"thread": self.take_offer}

    async def take_offer(self, request: Request, pressed: Control) -> None:
        request.require_server()
        settings, full = await server_settings(request), TableId(pressed.number(0))
        terms = Terms.read(pressed, 1).allowed_by(settings)
        player = await admission.new_host(request, terms.rules, terms.options)
        # One at a time, so that presses made together share a thread and see the limits as they stand.
        async with self._locks[request.server_id]:
            live = await self._share(request, terms, player, full) or await self._open(
                request, settings, terms, player, full
            )
        with suppress(Refusal, StorageFailure):
            await self._service.change(
                self._service.get(full),
                lambda table: seating.leave(table, player) if player in table.queue else table,
            )
        thread = live.record.channel_id
        key = "lobby.thread.opened" if live.table.host == player else "lobby.thread.seated"
        await request.turn_to(screen(say(key, thread=thread), *rows([link_to(live)])))
        await threads.add_member(self._pacer, request, thread)

    async def _share(
        self, request: Request, terms: Terms, player: PlayerId, full: TableId
    ) -> LiveTable[Table] | None:
        """A lobby that they have just opened, or one opened by someone who found the same table full."""
        for table_id, (channel_id, was_full) in list(self._origins.items()):
            if channel_id != request.channel_id:
                continue
            with suppress(Refusal):
                live: LiveTable[Table] = self._service.get(table_id)
                if live.table.status is not Status.LOBBY or Terms.of(live.record) != terms:
                    continue
                if live.table.member(player):
                    return live
                if full == was_full != NO_TABLE:
                    self._service.check_room_for(request.user_id)
                    seen = live.table.terms
                    await self._service.change(live, partial(seating.join, player=player, terms=seen))
                    return live
        return None

    async def _open(
        self, request: Request, settings: ServerSettings, terms: Terms, host: PlayerId, full: TableId
    ) -> LiveTable[Table]:
        """Whatever could refuse is asked before the thread is made."""
        parent, table = _parent(request, self._service, settings), terms.table(host)
        name = say("lobby.thread.name", game=game_name(terms.rules))
        live = await open_in_thread(self._service, self._pacer, parent, name, ONION, terms.options, table)
        self._origins[live.id] = request.channel_id, full
        return live


def _parent(request: Request, service: TableService, settings: ServerSettings) -> discord.TextChannel:
    check_listed(request, settings)
    parent = threads.parent_for(request)
    service.check_room_in(request.server_id)
    service.check_room_for(request.user_id)
    return parent
