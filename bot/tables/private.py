"""Private games, which are stored for months and in memory only while they are being played."""

import asyncio
import logging

from bot.discord_io.request import Request
from bot.now import now
from bot.tables.live import AnyTable, LiveTable
from bot.tables.service import TableService
from bot.ui.refusals import BotReason
from data import players, tables
from data.database import Database
from data.ids import NO_CHANNEL, NO_SERVER, TableId, UserId
from data.records import personal
from data.table_record import Frozen, TableOptions
from engine.game import Closing, State, Status
from engine.refusal import Refusal
from engine.values import PlayerId

log = logging.getLogger(__name__)

IDLE_SECONDS = 15 * 60
"""By then its message can no longer be edited, and every request to it has long been answered."""
ALONE = TableOptions(hints=True, wallets=False, recorded=False, rated=False, private=True)


async def owner(request: Request) -> PlayerId:
    """The caller's player in private games, which belong to no server."""
    async with request.db.write() as session:
        name = request.interaction.user.display_name
        return (await players.register(session, NO_SERVER, request.user_id, name)).id


class PrivateGames:
    def __init__(self, db: Database, service: TableService) -> None:
        self._db = db
        self._service = service
        self._lock = asyncio.Lock()
        self._used_at: dict[TableId, float] = {}
        """Longest ago first."""
        self._set_aside: set[TableId] = set()
        service.on_retire += [lambda table_id: self._used_at.pop(table_id, None), self._set_aside.discard]

    def recent(self, discord_id: UserId, game: str) -> AnyTable | None:
        """Their game, if they have been playing it lately."""
        self._put_down_the_idle()
        for table_id in self._service.roster.tables_of(discord_id):
            if table_id in self._used_at:
                live = self._service.get(table_id)
                if live.record.game == game and live.table.status is not Status.CLOSED:
                    return live
        return None

    def in_front(self, discord_id: UserId, game: str) -> AnyTable | None:
        """The same, unless they have since turned to a public table."""
        live = self.recent(discord_id, game)
        return live if live and live.id not in self._set_aside else None

    def used(self, live: AnyTable) -> None:
        self._used_at.pop(live.id, None)
        self._used_at[live.id] = now()
        self._set_aside.discard(live.id)

    def set_aside(self, discord_id: UserId, game: str) -> None:
        if live := self.recent(discord_id, game):
            self._set_aside.add(live.id)

    async def of(self, discord_id: UserId, game: str) -> AnyTable | None:
        async with self._lock:
            return self.recent(discord_id, game) or await self._load(discord_id, game)

    async def begin(
        self, discord_id: UserId, game: str, options: TableOptions, table: State
    ) -> LiveTable[State]:
        """In place of any that they have."""
        async with self._lock:
            if old := self.recent(discord_id, game) or await self._load(discord_id, game):
                await self._service.void(old.id, Closing.STOPPED)
            else:
                self._check_room()
            live = await self._service.open(NO_SERVER, NO_CHANNEL, game, options, table)
            self.used(live)
            return live

    async def _load(self, discord_id: UserId, game: str) -> AnyTable | None:
        # A write, so that no erasure or sweep can delete the game between reading it and running it.
        async with self._db.write() as session:
            record = await tables.private_game(session, discord_id, game)
            if isinstance(record, Frozen):
                log.error(
                    "Table %d cannot be read. It was private and held no money, so it is closed", record.id
                )
                await tables.void_frozen(session, record, now())
            if record is None or isinstance(record, Frozen):
                return None
            self._check_room()
            owner = await players.by_ids(session, [record.table.host])
            so_far = await personal.of(session, record.table.host, game)
        live = self._service.take_up(record, owner.values())
        live.personal = so_far
        self.used(live)
        return live

    def _check_room(self) -> None:
        limit = self._service.settings.private_games
        if len(self._used_at) >= limit:
            raise Refusal(BotReason.TOO_MANY_PRIVATE_GAMES, count=limit)

    def _put_down_the_idle(self) -> None:
        while self._used_at and now() - self._used_at[oldest := next(iter(self._used_at))] >= IDLE_SECONDS:
            self._service.put_down(oldest)
