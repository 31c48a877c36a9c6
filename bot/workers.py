"""Where slow work is done: in other processes, so that the event loop never waits for it.

A job is a function of a view and a seed. It runs in the language of whoever asked for it.
"""

import asyncio
import heapq
import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from enum import IntEnum, StrEnum, auto
from itertools import count
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar

from bot import worker_process
from bot.ui.text import language
from engine.refusal import Refusal

log = logging.getLogger(__name__)

TIME_LIMITS = (5, 15, 60)
"""Seconds for each try, after which the worker is taken to be stuck. Any job takes well under one."""
PATIENCE = 3
"""How many times as long a worker in the background is given, since its jobs are long and wait for a core."""
MOST_HINTS_WAITING = 20

_View = TypeVar("_View")
_Answer = TypeVar("_Answer")


class WorkerReason(StrEnum):
    TOO_MANY_HINTS = auto()


class WorkerLost(Exception):
    """Every try failed, through no fault of the job's."""


class Urgency(IntEnum):
    TABLE = auto()
    PRIVATE_GAME = auto()
    HINT = auto()


class Worker(Protocol):
    async def think(self, job: Callable[[Any, int], Any], view: Any, seed: int, seconds: float) -> Any:
        """Raises `BrokenExecutor` or `TimeoutError` if it is dead or stuck."""

    def stop(self) -> None:
        """At once. Its next job starts it again."""


class ThreadWorker:
    async def think(self, job: Callable[[Any, int], Any], view: Any, seed: int, seconds: float) -> Any:
        return await asyncio.to_thread(job, view, seed)

    def stop(self) -> None:
        """A thread ends with its job."""


class ProcessWorker:
    def __init__(self, *, background: bool = False) -> None:
        self._background = background
        self._executor: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()

    async def think(self, job: Callable[[Any, int], Any], view: Any, seed: int, seconds: float) -> Any:
        if self._executor is None:
            others = set(multiprocessing.active_children())
            # Forking would copy the database's threads mid-step.
            spawn = multiprocessing.get_context("spawn")
            try:
                self._executor = ProcessPoolExecutor(1, spawn, worker_process.prepare, (self._background,))
                with _stop_signals_blocked():
                    self._executor.submit(os.getpid)
            except OSError as error:
                raise BrokenExecutor from error
            self._processes = set(multiprocessing.active_children()) - others
        seconds *= PATIENCE if self._background else 1
        async with asyncio.timeout(seconds):
            return await asyncio.wrap_future(
                self._executor.submit(worker_process.work, language(), job, view, seed)
            )

    def stop(self) -> None:
        # One that is stuck would never hear a request to finish, and Python would wait for it on the way out.
        for process in self._processes:
            process.kill()
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor, self._processes = None, set()


class WorkerPool:
    def __init__(self, workers: Sequence[Worker]) -> None:
        self._workers = workers
        self._idle = list(workers)
        self._waiting: list[tuple[Urgency, int, asyncio.Future[Worker]]] = []
        self._arrivals = count()
        self._hints: dict[Hashable, asyncio.Task[Any]] = {}
        """Those that are waiting, or being worked out."""

    @classmethod
    def of(cls, processes: int, *, background: bool = False) -> "WorkerPool":
        """With none, it thinks in a thread. In the background, it has only what CPU the others leave."""
        return cls([ProcessWorker(background=background) for _ in range(processes)] or [ThreadWorker()])

    async def run(
        self, job: Callable[[_View, int], _Answer], view: _View, seed: int, urgency: Urgency = Urgency.TABLE
    ) -> _Answer:
        """A worker that is dead or stuck is replaced, and the job done again."""
        worker, limits = await self._take(urgency), list(TIME_LIMITS)
        try:
            while True:
                try:
                    answer: _Answer = await worker.think(job, view, seed, limits.pop(0))
                    return answer
                except (BrokenExecutor, TimeoutError) as error:
                    worker.stop()
                    log.warning(
                        "A worker was %s, and is replaced",
                        "stuck" if isinstance(error, TimeoutError) else "dead",
                    )
                    if not limits:
                        raise WorkerLost from error
        finally:
            self._give_back(worker)

    async def hint(self, job: Callable[[_View, int], _Answer], view: _View, seed: int = 0) -> _Answer:
        """For what a member asks. It waits for every computer's move, and those who ask together share it."""
        key = job, view, seed, language()
        if (task := self._hints.get(key)) is None:
            if len(self._hints) >= MOST_HINTS_WAITING:
                raise Refusal(WorkerReason.TOO_MANY_HINTS)
            task = self._hints[key] = asyncio.create_task(self.run(job, view, seed, Urgency.HINT))
            task.add_done_callback(lambda _: self._hints.pop(key))
        answer: _Answer = await asyncio.shield(task)
        return answer

    def close(self) -> None:
        for task in self._hints.values():
            task.cancel()
        for worker in self._workers:
            worker.stop()

    async def _take(self, urgency: Urgency) -> Worker:
        if self._idle:
            return self._idle.pop()
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency, next(self._arrivals), turn))
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._give_back(turn.result())
            raise

    def _give_back(self, worker: Worker) -> None:
        while self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.done():
                turn.set_result(worker)
                return
        self._idle.append(worker)


@contextmanager
def _stop_signals_blocked() -> Iterator[None]:
    """A process started meanwhile inherits that, so a signal to the bot's whole group never ends it."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
