"""Carries out requests to be erased, as soon as no table holds anything of their askers'."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from bot.now import now
from bot.tables.live import AnyTable
from bot.tables.service import TableService
from bot.tasks import Tasks
from data import players
from data.database import Database, StorageFailure
from data.ids import NO_SERVER, UserId
from data.privacy import erasure, scrubbing
from engine.game import Closing, Status
from engine.refusal import Refusal
from engine.values import PlayerId

log = logging.getLogger(__name__)

RETRY_SECONDS = 60


class Eraser:
    def __init__(self, db: Database, tables: TableService, tasks: Tasks) -> None:
        self._db = db
        self._tables = tables
        self._tasks = tasks
        self._lock = asyncio.Lock()
        self._retry: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._tasks.start(self.carry_on())

    async def request(self, discord_id: UserId) -> bool:
        """True if it is done already."""
        async with self._db.write() as session:
            await erasure.request(session, discord_id)
        await self.carry_on()
        async with self._db.read() as session:
            return discord_id not in await erasure.pending(session)

    async def carry_on(self) -> None:
        async with self._lock:
            if self._retry:
                self._retry.cancel()
            finished = False
            try:
                with suppress(Refusal, StorageFailure):
                    finished = await self._erase_all()
            finally:
                # Held money can go back, or a full disk be cleared, with no play ending.
                if not finished:
                    self._retry = self._tasks.later(RETRY_SECONDS, self.carry_on)

    async def _erase_all(self) -> bool:
        async with self._db.read() as session:
            waiting = await erasure.pending(session)
        for discord_id, theirs in waiting.items():
            await self._unseat(discord_id, theirs)
        erased = [await self._erase(discord_id) for discord_id in waiting]
        return await scrubbing.empty_the_log(self._db) and all(erased)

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
        async with self._db.write() as session:
            # No table can be dealt while this transaction is open, so the check holds until it commits.
            theirs = (await erasure.pending(session)).get(discord_id, set())
            everywhere = self._tables.all()
            if any(live.rules.holds(live.table, player) for live in everywhere for player in theirs):
                return False
            in_dms = [
                live.id
                for live in everywhere
                if live.record.server_id == NO_SERVER and not theirs.isdisjoint(live.players)
            ]
            await erasure.erase(session, discord_id, in_dms, now())
        await self._tables.roster.reload(discord_id)
        log.info("Erased someone, at their request")
        return True


def _without(live: AnyTable, theirs: Collection[PlayerId], table: Any) -> Any:
    for player in theirs:
        if table.status is not Status.CLOSED and player in live.rules.seated(table):
            table = live.rules.leave(table, player)
    return table
