"""Carries out requests to be erased, as soon as the rounds that their askers are in have ended."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from bot.call import now
from data import players
from data.privacy import erasure, scrubbing
from data.servers import NO_SERVER
from engine.refusal import Refusal
from engine.table import seating
from engine.table.state import Closing, Status, Table
from engine.values import PlayerId

if TYPE_CHECKING:
    from bot.client import OnionBot

log = logging.getLogger(__name__)

RETRY_SECONDS = 60


class Eraser:
    def __init__(self, bot: "OnionBot") -> None:
        self._bot = bot
        self._lock = asyncio.Lock()
        self._retry: asyncio.TimerHandle | None = None

    async def start(self) -> None:
        self._bot.tasks.start(self.carry_on())

    async def request(self, discord_id: int) -> bool:
        """True if it is done already."""
        async with self._bot.db.write() as session:
            await erasure.request(session, discord_id)
        await self.carry_on()
        async with self._bot.db.read() as session:
            return discord_id not in await erasure.pending(session)

    async def carry_on(self) -> None:
        async with self._lock:
            if self._retry:
                self._retry.cancel()
            finished = False
            try:
                with suppress(Refusal):
                    finished = await self._erase_all()
            finally:
                # A carried Pot can go back, or a full disk be cleared, with no round ending.
                if not finished:
                    self._retry = self._bot.tasks.later(RETRY_SECONDS, self.carry_on)

    async def _erase_all(self) -> bool:
        async with self._bot.db.read() as session:
            waiting = await erasure.pending(session)
        for discord_id, theirs in waiting.items():
            await self._unseat(discord_id, theirs)
        erased = [await self._erase(discord_id) for discord_id in waiting]
        return await scrubbing.empty_the_log(self._bot.db) and all(erased)

    async def _unseat(self, discord_id: int, theirs: Collection[PlayerId]) -> None:
        """Exactly as if they had left: in mid-round that is a fold, and what they have paid stays paid."""
        tables = self._bot.tables
        for live in tables.all():
            if any(map(live.table.member, theirs)):
                await tables.change(live, partial(_without, theirs))
        async with self._bot.db.read() as session:
            dm_channel_id = (await players.preferences(session, discord_id)).dm_channel_id
        for frozen in list(tables.frozen.values()):
            # No moderator can reach a DM.
            if frozen.channel_id == dm_channel_id:
                await tables.void(frozen.id, Closing.EMPTY)

    async def _erase(self, discord_id: int) -> bool:
        async with self._bot.db.write() as session:
            # No table can be dealt while this transaction is open, so the check holds until it commits.
            theirs = (await erasure.pending(session)).get(discord_id, set())
            everywhere = self._bot.tables.all()
            if any(_holds(live.table, player) for live in everywhere for player in theirs):
                return False
            in_dms = [
                live.id
                for live in everywhere
                if live.record.server_id == NO_SERVER and not theirs.isdisjoint(live.players)
            ]
            await erasure.erase(session, discord_id, in_dms, now())
        await self._bot.tables.reload_players(discord_id)
        log.info("Erased someone, at their request")
        return True


def _without(theirs: Collection[PlayerId], table: Table) -> Table:
    for player in theirs:
        if table.status is not Status.CLOSED and table.member(player):
            table = seating.leave(table, player)
    return table


def _holds(table: Table, player: PlayerId) -> bool:
    """Whether the table has their seat, their cards or their money."""
    if table.status is Status.CLOSED:
        return False
    in_round = table.live_round is not None and table.live_round.has(player)
    in_carried_pot = table.carry is not None and player in dict(table.carry.shares)
    return in_round or in_carried_pot or table.member(player) is not None
