"""Work that finds what is to be done in the database, so that it can be run at any time, and again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.tasks import Tasks
from data.database import StorageFailure
from engine.refusal import Refusal

RETRY_SECONDS = 60


class Chore:
    def __init__(self, tasks: Tasks, work: Callable[[], Awaitable[bool | None]]) -> None:
        """`work` is tried again later if it fails or returns False."""
        self._tasks = tasks
        self._work = work
        self._lock = asyncio.Lock()
        self._retry: asyncio.TimerHandle | None = None
        self._queued = False

    def start(self) -> None:
        if not self._queued:
            self._queued = True
            self._tasks.start(self.run())

    async def run(self) -> None:
        async with self._lock:
            self._queued = False
            if self._retry:
                self._retry.cancel()
            finished = False
            try:
                with suppress(Refusal, StorageFailure):
                    finished = await self._work() is not False
            finally:
                if not finished:
                    self._retry = self._tasks.later(RETRY_SECONDS, self.run)
