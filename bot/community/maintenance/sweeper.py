"""Keeps track of which servers the bot is in, and deletes old data every few hours."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bot.discord_io.api import DiscordApi
from bot.now import now
from bot.tasks import Tasks
from data.database import Database, StorageFailure
from data.ids import ServerId
from data.privacy import retention

SWEEP_SECONDS = 6 * 3600


class Sweeper:
    """Whatever cannot be saved is left for the next sweep, which works it out again."""

    def __init__(self, db: Database, api: DiscordApi, tasks: Tasks, scrub: Callable[[], None]) -> None:
        self._scrub = scrub
        self._db = db
        self._api = api
        self._tasks = tasks
        self._lock = asyncio.Lock()
        self._next: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._tasks.start(self._sweep())

    async def note_server(self, server_id: ServerId, removed_at: float | None) -> None:
        with suppress(StorageFailure), self._tasks.counted():
            async with self._db.write() as session:
                await retention.note_server(session, server_id, removed_at)

    async def _sweep(self) -> None:
        if self._next:
            self._next.cancel()
        self._next = self._tasks.later(SWEEP_SECONDS, self._sweep)
        async with self._lock:
            with suppress(StorageFailure):
                async with self._db.write(brief=False) as session:
                    await retention.note_servers(session, self._api.servers, now())
                await retention.sweep(self._db, now())
            self._scrub()
