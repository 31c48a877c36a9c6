"""Noticing that a player has left the server or been shut out of the channel, which no event tells us."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bot.discord_io.api import DiscordApi
from bot.now import now
from bot.tables.live import AnyTable
from bot.tables.service import TableService
from bot.tables.turn_time import SLOW_TURN
from bot.tasks import Tasks
from data.database import StorageFailure
from engine.game import Status
from engine.refusal import Refusal
from engine.values import PlayerId

EVERYONE_EVERY = 600
"""Someone who is banned could otherwise play on by DM."""
HOST_EVERY = 30


class MembershipCheck:
    def __init__(self, live: AnyTable, service: TableService, api: DiscordApi, tasks: Tasks) -> None:
        self._live = live
        self._service = service
        self._api = api
        self._tasks = tasks
        self._everyone_checked_at = now()
        self._host_checked_at = 0.0

    def doubt_everyone(self) -> None:
        """Anything may have changed while the bot was down."""
        self._everyone_checked_at = 0

    def follow(self, before: Any) -> None:
        """Ask after anyone who has just missed a turn and, in a pause now and then, after everyone."""
        table, rules = self._live.table, self._live.rules
        earlier = rules.missed(before)
        missing = [one for one, missed in rules.missed(table).items() if missed > earlier.get(one, 0)]
        # With slow turns, the next pause may be weeks away.
        unhurried = table.status is Status.BETWEEN or self._live.record.options.turn_seconds >= SLOW_TURN
        if doubted := (self._everyone_if_due() if unhurried else []) or missing:
            self._tasks.start(self._check(doubted))

    async def before_a_press(self) -> None:
        """A lobby has no pauses, and may wait for days."""
        if self._live.table.status is Status.LOBBY:
            await self._check(self._everyone_if_due())

    async def host_has_gone(self) -> bool:
        """For when someone else needs them."""
        if now() - self._host_checked_at < HOST_EVERY:
            return False
        self._host_checked_at = now()
        return await self.has_left(self._live.table.host)

    async def has_left(self, player: PlayerId) -> bool:
        """Ask Discord. Someone who can no longer use the channel leaves the table too."""
        live, record, known = self._live, self._live.record, self._live.players.get(player)
        if known is None or known.discord_id is None:
            return False
        if not await self._api.is_shut_out(record.server_id, record.channel_id, known.discord_id):
            return False
        with suppress(Refusal, StorageFailure):
            await self._service.change(live, lambda table: live.rules.leave(table, player))
        return True

    def _everyone_if_due(self) -> list[PlayerId]:
        if now() - self._everyone_checked_at < EVERYONE_EVERY:
            return []
        self._everyone_checked_at = now()
        return list(self._live.rules.seated(self._live.table))

    async def _check(self, players: Iterable[PlayerId]) -> None:
        await asyncio.gather(*map(self.has_left, players))
