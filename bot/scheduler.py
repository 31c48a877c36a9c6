"""Background work that finds what is due in the database, so that a restart or a failure only delays it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.now import now
from bot.tasks import Tasks
from data.database import StorageFailure

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
LONGEST_SLEEP = 3600
"""A timer stands still while the machine sleeps, so a job that is waiting for a time runs hourly anyway."""


class Job:
    def __init__(self, tasks: Tasks, work: Callable[[], Awaitable[float | None]]) -> None:
        """`work` does all that is due. It returns when to run again, or None to wait until it is woken.

        It never runs twice at once, and if it raises an error it is tried again in a minute.
        """
        self._tasks = tasks
        self._work = work
        self._lock = asyncio.Lock()
        self._woken = False
        self._timer: asyncio.TimerHandle | None = None
        self._running: asyncio.Task[None] | None = None

    def wake(self) -> None:
        """Run soon. However often it is woken during a run, it runs once more."""
        if not self._woken:
            self._woken = True
            self._tasks.start(self.run())

    def cancel(self) -> None:
        """Cut short the run that is under way, for work too long to wait for when the bot stops."""
        if self._running:
            self._running.cancel()

    def retire(self) -> None:
        """Let go of its work, whose owner would otherwise be freed only by a full garbage collection."""
        self._work = _nothing
        if self._timer:
            self._timer.cancel()

    async def run(self) -> None:
        """Run now, or straight after the run that is under way."""
        async with self._lock:
            self._woken = False
            if self._timer:
                self._timer.cancel()
            self._running = asyncio.current_task()
            try:
                next_at = await self._work()
            except Exception as error:
                # The database has logged its own failure.
                if not isinstance(error, StorageFailure):
                    log.exception("Scheduled work failed, and will be tried again")
                next_at = now() + RETRY_SECONDS
            finally:
                self._running = None
            if next_at is not None:
                seconds = min(next_at - now(), LONGEST_SLEEP)
                self._timer = asyncio.get_running_loop().call_later(seconds, self.wake)


async def _nothing() -> None:
    pass
