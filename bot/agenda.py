"""Work that falls due at times kept in the database, so that a restart or a failure only delays it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.now import now
from bot.tasks import Tasks
from data.database import StorageFailure

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
LONGEST_SLEEP = 3600
"""A timer stands still while the machine sleeps."""


class Agenda:
    def __init__(self, tasks: Tasks, work: Callable[[], Awaitable[float | None]]) -> None:
        """`work` does all that is due, and returns when more will be. It never runs twice at once."""
        self._tasks = tasks
        self._work = work
        self._due = self._busy = False
        self._timer: asyncio.TimerHandle | None = None

    def wake(self) -> None:
        self._due = True
        if not self._busy:
            self._busy = True
            self._tasks.start(self._run())

    async def _run(self) -> None:
        next_at = None
        while self._due:
            self._due = False
            try:
                next_at = await self._work()
            except Exception as error:
                if not isinstance(error, StorageFailure):
                    log.exception("Scheduled work failed, and will be tried again")
                next_at = now() + RETRY_SECONDS
        self._busy = False
        if self._timer:
            self._timer.cancel()
        if next_at is not None:
            self._timer = asyncio.get_running_loop().call_later(
                min(next_at - now(), LONGEST_SLEEP), self.wake
            )
