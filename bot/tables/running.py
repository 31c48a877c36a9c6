"""Gives each table the parts that keep it going, and sets them going after a change or an outage."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.delivery.receipts import Receipts
from bot.discord_io.api import DiscordApi
from bot.discord_io.request import Request
from bot.now import now
from bot.tables.clock import Clock
from bot.tables.computers import ComputerTurns
from bot.tables.game import Game, Games, Snapshot
from bot.tables.live import AnyTable
from bot.tables.membership import MembershipCheck
from bot.tables.outages import Outages
from bot.tables.private import PrivateGames
from bot.tables.service import TableService
from bot.tables.updates import Updates
from bot.tasks import Tasks
from bot.ui.refusals import GameCommands
from bot.workers import WorkerPool
from data.database import Session, StorageFailure
from data.games import GAMES
from data.ids import ChannelId, ServerId, TableId, UserId
from data.players import Player
from data.receipts import Receipt, note_news
from data.table_record import TableRecord

log = logging.getLogger(__name__)

TABLES_WOKEN_A_SECOND = 10


@dataclass(frozen=True)
class RunningTable:
    live: AnyTable
    game: Game[Any]
    clock: Clock
    updates: Updates
    computers: ComputerTurns
    membership: MembershipCheck

    def follow(self) -> None:
        """Set going whatever the table's state calls for."""
        self.clock.follow()
        self.updates.wake()
        self.computers.follow()


class RunningTables:
    def __init__(
        self,
        service: TableService,
        private: PrivateGames,
        games: Games,
        *,
        api: DiscordApi,
        outages: Outages,
        receipts: Receipts,
        workers: Mapping[str, WorkerPool],
        tasks: Tasks,
    ) -> None:
        self.service = service
        self.private = private
        self.games = games
        self.api = api
        self._outages = outages
        self._receipts = receipts
        self._workers = workers
        self._tasks = tasks
        self._running: dict[TableId, RunningTable] = {}
        service.on_save.append(self._saving)
        service.on_change.append(self._changed)
        service.on_retire.append(self._retire)
        service.roster.on_change.append(self._redraw)
        outages.on_end.append(self._resume)
        api.dms.on_opened.append(self._dm_opened)

    async def restore(self) -> None:
        """Clocks and messages wait until the bot has connected, as they do after any outage."""
        await self.service.restore()
        stored = await self._receipts.load()
        for live in self.service.all():
            self._add(live, stored[live.id])
            self.of(live).membership.doubt_everyone()
            if live.record.version == 1 and not stored[live.id].version:
                self.of(live).updates.announce(None, 1)
        for live, version, before in await self.service.unposted_news():
            self.of(live).updates.announce(before, version)

    def of(self, live: AnyTable) -> RunningTable:
        return self._running[self.service.get(live.id).id]

    def name_of(self, record: TableRecord[Any]) -> str:
        return self.games[record.game].name(record)

    def commands_of(self, game: str) -> GameCommands:
        return self.games[game].commands(game)

    async def show_private(self, request: Request, live: AnyTable) -> None:
        """A private game, in place of the ephemeral message that was pressed or else in a new one."""
        self.private.turned_to(request, live)
        updates, me = self.of(live).updates, live.table.host
        # Two quick taps on one page can have put another page where the game was.
        updates.messages.ephemeral.forget_what_it_shows(me)
        if not (request.on_ephemeral_message and await updates.answer(request, me)):
            await updates.messages.ephemeral.open(request, me)

    def _add(self, live: AnyTable, receipt: Receipt) -> None:
        service, game, tasks = self.service, self.games[live.record.game], self._tasks
        membership = MembershipCheck(live, service, self.api, tasks)
        clock = Clock(live, service, membership, self._outages, tasks)
        if receipt.reminder and receipt.version == live.record.version:
            clock.reminded_of = live.wait.name
        updates = Updates(
            live,
            game,
            receipt,
            clock=clock,
            membership=membership,
            service=service,
            api=self.api,
            outages=self._outages,
            receipts=self._receipts,
            tasks=tasks,
        )
        computers = ComputerTurns(live, game, service, self._workers[live.record.game], tasks)
        self._running[live.id] = RunningTable(live, game, clock, updates, computers, membership)

    def _retire(self, table_id: TableId) -> None:
        if running := self._running.pop(table_id, None):
            running.updates.retire()

    async def _saving(self, session: Session, live: AnyTable, after: TableRecord[Any]) -> None:
        """A change's notices are stored with it, so that a restart cannot lose them."""
        game = after.game
        if not after.private and any(self.games[game].news(live.table, Snapshot(after, live.players, ""))):
            await note_news(session, live.id, after.version, GAMES[game].encode(live.table))

    def _changed(self, live: AnyTable, before: TableRecord[Any] | None) -> None:
        if before is None:
            self._add(live, Receipt())
        if not live.record.private:
            self._running[live.id].updates.announce(before and before.table, live.record.version)
        self._running[live.id].follow()
        if before is not None:
            self._running[live.id].membership.follow(before.table)

    def _redraw(self, table_id: TableId) -> None:
        if running := self._running.get(table_id):
            running.updates.wake()

    async def _dm_opened(self, player: Player, channel_id: ChannelId) -> None:
        await self.service.roster.note(player.id, dm_channel_id=channel_id)
        for table_id in self.service.roster.tables_of(player.discord_id or UserId(0)):
            self._redraw(table_id)

    async def _resume(self, down_since: float, server_id: ServerId | None) -> None:
        """Give back the time that was lost, and redraw each table, a few a second."""
        affected = self.service.all() if server_id is None else self.service.in_server(server_id)
        tables = [self._running[live.id] for live in affected]
        if not tables:
            return
        for one in tables:
            one.clock.stop()
        deadlines = [
            # Spread out, so that a thousand reminders do not fall due together.
            (one.live, allowed.resumed(deadline, down_since, now()) + place / TABLES_WOKEN_A_SECOND)
            for place, one in enumerate(tables)
            if (deadline := one.live.record.deadline) is not None and (allowed := one.clock.allowance)
        ]
        shown, stored = [one.live.record for one in tables], True
        try:
            await self.service.move_deadlines(deadlines)
        except StorageFailure:
            stored = False
        for place, (one, before) in enumerate(zip(tables, shown, strict=True)):
            timed_as_set = (one.live.record.deadline is not None) == (one.clock.allowance is not None)
            try:
                # Delivery starts a clock too, and renews a deadline that has grown short.
                if stored and one.updates.current and timed_as_set:
                    one.clock.start()
                    one.computers.follow()
                    one.updates.redraw(before, place / TABLES_WOKEN_A_SECOND)
                else:
                    one.updates.messages.channel.table.doubt()
                    one.follow()
            except Exception:
                log.exception("Table %d could not be resumed", one.live.id)
