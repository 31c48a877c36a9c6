"""Where computer players think: in other processes, so that the event loop never waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

_View = TypeVar("_View")
_Answer = TypeVar("_Answer")


def _serve_parent_only() -> None:
    """Leave Ctrl-C to the bot, and do not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


class WorkerPool:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, think: Callable[[_View, int], _Answer], view: _View, seed: int) -> _Answer:
        if not self._workers:
            return await asyncio.to_thread(think, view, seed)
        if self._pool is None:
            # Forking would copy the database's threads mid-step.
            self._pool = ProcessPoolExecutor(
                self._workers, multiprocessing.get_context("spawn"), _serve_parent_only
            )
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(think, view, seed))
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
