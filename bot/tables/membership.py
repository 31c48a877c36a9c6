"""Noticing that a player has left the server, which Discord tells only to bots with privileged intents."""

from contextlib import suppress
from typing import Any

from bot.discord_io.api import DiscordApi
from bot.now import now
from bot.tables.live import AnyTable
from bot.tables.service import TableService
from bot.tasks import Tasks
from data.database import StorageFailure
from engine.game import Status
from engine.refusal import Refusal
from engine.values import PlayerId

EVERYONE_EVERY = 600
"""Someone who is banned could otherwise play on by DM."""


class MembershipCheck:
    def __init__(self, live: AnyTable, service: TableService, api: DiscordApi, tasks: Tasks) -> None:
        self._live = live
        self._service = service
        self._api = api
        self._tasks = tasks
        self._everyone_checked_at = now()

    def follow(self, before: Any) -> None:
        """Ask after anyone who has just missed a turn and, in a pause now and then, after everyone."""
        table, rules = self._live.table, self._live.rules
        if table.status is Status.BETWEEN and now() - self._everyone_checked_at >= EVERYONE_EVERY:
            self._everyone_checked_at, doubted = now(), list(rules.seated(table))
        else:
            earlier = rules.missed(before)
            doubted = [
                player for player, missed in rules.missed(table).items() if missed > earlier.get(player, 0)
            ]
        if doubted:
            self._tasks.start(self._check(doubted))

    async def has_left(self, player: PlayerId) -> bool:
        """Ask Discord. Someone who has left the server leaves the table too."""
        live, known = self._live, self._live.players.get(player)
        if not (
            known and known.discord_id and await self._api.has_left(live.record.server_id, known.discord_id)
        ):
            return False
        with suppress(Refusal, StorageFailure):
            await self._service.change(live, lambda table: live.rules.leave(table, player))
        return True

    async def _check(self, players: list[PlayerId]) -> None:
        for player in players:
            await self.has_left(player)
