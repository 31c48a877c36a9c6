"""Carries out requests to be erased, as soon as no table holds anything of their askers'."""

import logging
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from bot.community.maintenance.chore import Chore
from bot.now import now
from bot.tables.live import AnyTable
from bot.tables.service import TableService
from bot.tasks import Tasks
from data import batches, players
from data.database import Database, Session
from data.ids import NO_SERVER, UserId
from data.privacy import erasure
from engine.game import Closing, Status
from engine.values import PlayerId

log = logging.getLogger(__name__)


class Eraser:
    def __init__(self, db: Database, tables: TableService, tasks: Tasks, scrub: Callable[[], None]) -> None:
        self._db = db
        self._tables = tables
        self._scrub = scrub
        # Retried, since held money can go back, or a full disk be cleared, with no play ending.
        self._chore = Chore(tasks, self._erase_all)
        self.start = self._chore.start
        self.on_erased: list[Callable[[], None]] = []

    async def request(self, discord_id: UserId) -> bool:
        """True if it is done already."""
        async with self._db.write() as session:
            await erasure.request(session, discord_id)
        await self._chore.run()
        async with self._db.read() as session:
            return discord_id not in await erasure.pending(session)

    async def _erase_all(self) -> bool:
        async with self._db.read() as session:
            waiting = await erasure.pending(session)
        for discord_id, theirs in waiting.items():
            await self._unseat(discord_id, theirs)
        return all([await self._erase(discord_id) for discord_id in waiting])

    async def _unseat(self, discord_id: UserId, theirs: Collection[PlayerId]) -> None:
        """Exactly as if they had left, so what they have paid stays paid."""
        tables = self._tables
        for live in tables.seats_of(discord_id):
            await tables.change(live, partial(_without, live, theirs))
        async with self._db.read() as session:
            dm_channel_id = (await players.preferences(session, discord_id)).dm_channel_id
        for frozen in list(tables.frozen.values()):
            # No moderator can reach a DM.
            if frozen.channel_id == dm_channel_id:
                await tables.void(frozen.id, Closing.EMPTY)

    async def _erase(self, discord_id: UserId) -> bool:
        held = False

        async def step(session: Session) -> bool:
            nonlocal held
            # No table can be dealt while this transaction is open, so the check holds until it commits.
            theirs = (await erasure.pending(session)).get(discord_id, set())
            named_at = [
                (live, player) for live in self._tables.all() for player in theirs & live.players.keys()
            ]
            held = any(live.rules.holds(live.table, player) for live, player in named_at)
            in_dms = [live.id for live, _ in named_at if live.record.server_id == NO_SERVER]
            return not held and await erasure.erase(session, discord_id, in_dms, now())

        await batches.repeat(self._db, step)
        if not held:
            await self._tables.roster.reload(discord_id)
            log.info("Erased someone, at their request")
            for listener in (self._scrub, *self.on_erased):
                listener()
        return not held


def _without(live: AnyTable, theirs: Collection[PlayerId], table: Any) -> Any:
    for player in theirs:
        if table.status is not Status.CLOSED and player in live.rules.seated(table):
            table = live.rules.leave(table, player)
    return table
