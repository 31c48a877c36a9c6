"""Background work and timers, kept so that they can be finished or cancelled on the way out."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

log = logging.getLogger(__name__)

Work = Coroutine[Any, Any, None]
BEGUN_AT_ONCE = 3
"""A restart, or one start time in many servers, wakes thousands. Presses are heard between each few."""


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._beginning = asyncio.Semaphore(BEGUN_AT_ONCE)
        self.closing = False

    def start(self, work: Work) -> None:
        if self.closing:
            work.close()
            return
        task = asyncio.create_task(self._in_turn(work))
        self._running.add(task)
        task.add_done_callback(partial(self._finished, work))

    def later(self, seconds: float, work: Callable[[], Work]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(max(seconds, 0), self._start_unless_closing, work)

    @contextmanager
    def counted(self) -> Iterator[None]:
        """Have closing wait for the current task too."""
        task = asyncio.current_task()
        assert task is not None
        self._running.add(task)
        try:
            yield
        finally:
            self._running.discard(task)

    async def wait_until_idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def close(self, grace: float) -> None:
        self.closing = True
        if self._running:
            _, late = await asyncio.wait(self._running, timeout=grace)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _start_unless_closing(self, work: Callable[[], Work]) -> None:
        if not self.closing:
            self.start(work())

    async def _in_turn(self, work: Work) -> None:
        await self._beginning.acquire()
        asyncio.get_running_loop().call_soon(self._beginning.release)
        await work

    def _finished(self, work: Work, task: asyncio.Task[None]) -> None:
        # If it was cancelled before its turn, Python would warn that it was never awaited.
        work.close()
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)
