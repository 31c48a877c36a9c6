"""Where pictures are drawn: in a worker of their own, so that none waits behind a computer's thinking."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import copy_context

from bot.ui.drawing.draw import Picture, draw
from bot.workers import ProcessWorker, WorkerLost, WorkerPool

_QUEUED = 16
"""Few enough that the last in line is drawn long before its worker would be taken to be stuck."""


class Painter:
    def __init__(self) -> None:
        # One thread: FreeType's faces and Pillow's palette lookup change as they are used, and the allocator
        # keeps a few megabytes for every thread that has ever drawn.
        self._thread = ThreadPoolExecutor(1, "painter")
        self._pool: WorkerPool | None = None

    async def draw(self, picture: Picture) -> bytes:
        """Without a process it draws in a thread, which slows the event loop."""
        if self._pool:
            with suppress(WorkerLost):
                return await self._pool.run(draw, picture, 0)
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, copy_context().run, draw, picture
        )

    @contextmanager
    def with_a_process(self) -> Iterator[None]:
        self._pool = pool = WorkerPool([ProcessWorker()], jobs_each=_QUEUED)
        try:
            yield
        finally:
            self._pool = None
            pool.close()


painter = Painter()
