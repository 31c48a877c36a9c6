"""Keeps track of which servers the bot is in, and deletes old data every few hours."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.call import now
from data.privacy import retention, scrubbing
from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.client import OnionBot

SWEEP_SECONDS = 6 * 3600


class Sweeper:
    """Whatever cannot be saved is left for the next sweep, which works it out again."""

    def __init__(self, bot: "OnionBot") -> None:
        self._bot = bot
        self._lock = asyncio.Lock()
        self._next: asyncio.TimerHandle | None = None

    async def start(self) -> None:
        self._bot.tasks.start(self._sweep())

    async def removed(self, guild: discord.Guild) -> None:
        await self._note(guild.id, now())

    async def joined(self, guild: discord.Guild) -> None:
        await self._note(guild.id, None)

    async def _note(self, server_id: int, removed_at: float | None) -> None:
        with suppress(Refusal), self._bot.tasks.counted():
            async with self._bot.db.write() as session:
                await retention.note_server(session, server_id, removed_at)

    async def _sweep(self) -> None:
        if self._next:
            self._next.cancel()
        self._next = self._bot.tasks.later(SWEEP_SECONDS, self._sweep)
        async with self._lock:
            with suppress(Refusal):
                async with self._bot.db.write() as session:
                    # A server that is down is still among these.
                    await retention.note_servers(session, (guild.id for guild in self._bot.guilds), now())
                await retention.sweep(self._bot.db, now())
                await scrubbing.empty_the_log(self._bot.db)
