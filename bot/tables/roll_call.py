"""Noticing that a player has left the server, which Discord tells only to bots with privileged intents."""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.call import now
from bot.delivery import codes
from bot.delivery.pacer import Priority
from bot.serving import DISCORD_FAILURES
from engine.refusal import Refusal
from engine.table import seating
from engine.table.state import Status, Table
from engine.values import PlayerId

if TYPE_CHECKING:
    from bot.client import OnionBot
    from bot.tables.live import LiveTable

EVERYONE_EVERY = 600
"""Someone who is banned could otherwise play on by DM."""


class RollCall:
    def __init__(self, bot: "OnionBot", live: "LiveTable") -> None:
        self._bot = bot
        self._live = live
        self._everyone_called_at = now()

    def follow(self, before: Table) -> None:
        """Ask after anyone who has just missed a turn and, between rounds now and then, after everyone."""
        table = self._live.table
        if table.status is Status.BETWEEN and now() - self._everyone_called_at >= EVERYONE_EVERY:
            self._everyone_called_at, called = now(), list(table.people)
        else:
            missed = {member.player: member.missed for member in before.members}
            called = [
                member.player for member in table.members if member.missed > missed.get(member.player, 0)
            ]
        if called:
            self._bot.tasks.start(self._call(called))

    async def has_left(self, player: PlayerId) -> bool:
        """Ask Discord. Someone who has left the server leaves the table too."""
        guild = self._bot.get_guild(self._live.record.server_id)
        discord_id = self._live.players[player].discord_id
        if guild is None or discord_id is None:
            return False
        await self._bot.pacer.turn(Priority.UPKEEP)
        try:
            await guild.fetch_member(discord_id)
        except DISCORD_FAILURES as error:
            if isinstance(error, discord.NotFound) and error.code == codes.MEMBER_GONE:
                with suppress(Refusal):
                    await self._bot.tables.change(self._live, lambda table: seating.leave(table, player))
                return True
        return False

    async def _call(self, players: list[PlayerId]) -> None:
        for player in players:
            await self.has_left(player)
