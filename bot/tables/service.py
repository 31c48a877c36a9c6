"""Every change to a table: under its lock, into one transaction, and only then out to Discord."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from bot.call import now
from bot.refusals import BotReason
from bot.tables.clock import deadline_for
from bot.tables.live import LiveTable, everyone_at
from data import players, tables, wallets
from data.database import Session
from data.players import Player
from data.servers import NO_SERVER
from data.tables import Delivered, Frozen, TableOptions, TableRecord
from engine.refusal import Reason, Refusal
from engine.table import rounds
from engine.table.rounds import Funds
from engine.table.state import Closing, Status, Table
from engine.table.turns import wait_of

if TYPE_CHECKING:
    from bot.client import OnionBot

log = logging.getLogger(__name__)


class TableService:
    def __init__(self, bot: "OnionBot") -> None:
        self._bot = bot
        self._live: dict[int, LiveTable] = {}
        self._by_channel: dict[int, LiveTable] = {}
        self.frozen: dict[int, Frozen] = {}
        self.on_round_end: list[Callable[[], Awaitable[None]]] = []
        """Called whenever a round has ended or been voided."""

    async def restore(self) -> None:
        async with self._bot.db.read() as session:
            stored = await tables.unfinished(session)
            readable = [
                (record, delivered) for record, delivered in stored if isinstance(record, TableRecord)
            ]
            known = await players.by_ids(
                session, {p for record, _ in readable for p in everyone_at(record.table)}
            )
        for record, delivered in readable:
            seated = {player: known[player] for player in everyone_at(record.table) if player in known}
            self._add(LiveTable(self._bot, record, seated, delivered))
        for frozen in (record for record, _ in stored if isinstance(record, Frozen)):
            log.error("Table %d cannot be read, and is frozen until a moderator voids it", frozen.id)
            self.frozen[frozen.id] = frozen

    def all(self) -> list[LiveTable]:
        return list(self._live.values())

    def get(self, table_id: int) -> LiveTable:
        if table_id in self.frozen:
            raise Refusal(BotReason.TABLE_FROZEN)
        if table_id not in self._live:
            raise Refusal(Reason.TABLE_CLOSED)
        return self._live[table_id]

    def in_channel(self, channel_id: int) -> LiveTable | None:
        return self._by_channel.get(channel_id)

    def open_tables(self) -> list[TableRecord | Frozen]:
        return [*(live.record for live in self._by_channel.values()), *self.frozen.values()]

    def table_id_in(self, channel_id: int) -> int:
        """The channel's open table, frozen or not."""
        if live := self.in_channel(channel_id):
            return live.id
        for frozen in self.frozen.values():
            if frozen.channel_id == channel_id:
                return frozen.id
        raise Refusal(BotReason.NO_TABLE)

    def seats_of(self, discord_id: int) -> list[LiveTable]:
        """The open tables, in any server, at which a Discord user has a seat."""
        return [
            live
            for live in self._by_channel.values()
            if (player := live.player_of(discord_id)) and live.table.member(player.id)
        ]

    def check_room_for(self, discord_id: int) -> None:
        limit = self._bot.settings.tables_per_member
        if len(self.seats_of(discord_id)) >= limit:
            raise Refusal(BotReason.TOO_MANY_SEATS, count=limit)

    async def open(
        self, server_id: int, channel_id: int, options: TableOptions, table: Table, host: Player
    ) -> LiveTable:
        async with self._bot.db.write() as session:
            self._check_vacancy(server_id, channel_id)
            self.check_room_for(host.discord_id or 0)
            deadline = deadline_for(table, options, self._bot.settings)
            record = await tables.create(session, server_id, channel_id, options, table, deadline)
        live = LiveTable(self._bot, record, {host.id: host}, Delivered(0, {}))
        self._add(live)
        log.info("Table %d opened", live.id)
        self.follow(live)
        return live

    async def change(
        self,
        live: LiveTable,
        step: Callable[[Table], Table],
        *,
        options: TableOptions | None = None,
        restart_clock: bool = False,
    ) -> None:
        async with live.lock:
            table = step(live.table)
            if table == live.table and options is None and not restart_clock:
                return
            async with self._bot.db.write(brief=True) as session:
                record = await self._save(session, live.record, table, options, restart_clock)
            self._committed(live, record)

    async def deal(self, live: LiveTable, step: Callable[[Table, Funds, Random], Table]) -> None:
        """A change that reads wallets, in the transaction that takes the purses from them."""
        async with live.lock:
            before = live.record
            purse, seated = before.table.rules.purse, [member.player for member in before.table.members]
            async with self._bot.db.write(brief=True) as session:
                if before.options.practice or not before.table.rules.gambling:
                    funds = dict.fromkeys(seated, purse)
                else:
                    funds = await wallets.funds(session, before.server_id, seated, purse, now())
                record = await self._save(session, before, step(before.table, funds, self._bot.rng))
                live.players.update(await players.by_ids(session, live.players))
            self._committed(live, record)

    async def void(self, table_id: int, closing: Closing) -> None:
        """Close a table at once, and give everyone back what they have paid towards an unfinished round."""
        if frozen := self.frozen.get(table_id):
            async with self._bot.db.write() as session:
                await tables.void_frozen(session, frozen, now())
            self.frozen.pop(table_id, None)
            log.info("Table %d voided", table_id)
            self._round_ended()
        else:
            await self.change(self.get(table_id), lambda table: rounds.close(table, closing))

    async def reload_players(self, discord_id: int) -> None:
        """Take up a change to someone's name or preferences, or their erasure."""
        for live in self.all():
            if player := live.player_of(discord_id):
                async with self._bot.db.read() as session:
                    live.players.update(await players.by_ids(session, [player.id]))
                live.courier.wake()

    async def move_deadlines(self, deadlines: Iterable[tuple[LiveTable, float]]) -> None:
        """Put clocks back without editing any message."""
        moved = [(live, live.record.version, deadline) for live, deadline in deadlines]
        async with self._bot.db.write() as session:
            moved = [
                (live, version, deadline)
                for live, version, deadline in moved
                if live.record.version == version
            ]
            await tables.set_deadlines(session, [(live.id, deadline) for live, _, deadline in moved])
        for live, _, deadline in moved:
            live.record = replace(live.record, deadline=deadline)

    def follow(self, live: LiveTable) -> None:
        """Set going whatever the table's state calls for."""
        live.clock.follow()
        live.courier.wake()
        live.computers.follow()

    async def retire(self, live: LiveTable) -> None:
        """Forget a closed table once its closing has been posted, or never can be."""
        async with self._bot.db.write() as session:
            await tables.forget_delivery(session, live.id)
        self._live.pop(live.id, None)

    def _add(self, live: LiveTable) -> None:
        self._live[live.id] = live
        if live.table.status is not Status.CLOSED:
            self._by_channel[live.record.channel_id] = live

    def _check_vacancy(self, server_id: int, channel_id: int) -> None:
        neighbours = [record for record in self.open_tables() if record.server_id == server_id]
        for record in neighbours:
            if record.channel_id == channel_id:
                raise Refusal(
                    BotReason.TABLE_FROZEN if isinstance(record, Frozen) else BotReason.CHANNEL_TAKEN
                )
        limit = self._bot.settings.tables_per_server
        if server_id != NO_SERVER and len(neighbours) >= limit:
            raise Refusal(BotReason.TOO_MANY_TABLES_HERE, count=limit)

    async def _save(
        self,
        session: Session,
        before: TableRecord,
        table: Table,
        options: TableOptions | None = None,
        restart_clock: bool = False,
    ) -> TableRecord:
        if before.table.status is Status.CLOSED:
            raise Refusal(Reason.TABLE_CLOSED)
        after = replace(before, table=table, options=options or before.options, version=before.version + 1)
        retimed = after.options.turn_seconds != before.options.turn_seconds
        if restart_clock or retimed or wait_of(table) != wait_of(before.table):
            after = replace(after, deadline=deadline_for(table, after.options, self._bot.settings))
        await tables.save(session, before, after, now())
        await self._bot.receipts.add_to(session)
        return after

    def _committed(self, live: LiveTable, record: TableRecord) -> None:
        before = live.table
        live.record = record
        table = record.table
        if table.status is Status.CLOSED:
            del self._by_channel[record.channel_id]
            log.info("Table %d closed: %s", live.id, table.closing)
        if before.live_round and table.live_round is None:
            self._round_ended()
        self.follow(live)
        live.roll_call.follow(before)

    def _round_ended(self) -> None:
        async def tell() -> None:
            for listener in self.on_round_end:
                await listener()

        self._bot.tasks.start(tell())
