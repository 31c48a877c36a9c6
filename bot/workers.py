"""Where slow work is done: in other processes, so that the event loop never waits for it.

A job is a function of a view and a seed. It runs in the language of whoever asked for it.
"""

import asyncio
import atexit
import heapq
import logging
import multiprocessing
import pickle
import signal
import socket
import sys
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from enum import IntEnum, StrEnum, auto
from itertools import count
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, Self, TypeVar, cast

from bot import worker_process
from bot.ui.text import language
from bot.worker_process import LENGTH_BYTES, with_length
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


class JobUrgency(IntEnum):
    TABLE = auto()
    PRIVATE_GAME = auto()
    HINT = auto()
    UNAWAITED = auto()
    """No one is waiting for it."""


class Worker(Protocol):
    async def think(self, job: Callable[[Any, int], Any], view: Any, seed: int, seconds: float) -> Any:
        """Raises `BrokenExecutor` or `TimeoutError` if it is dead or stuck, and then replaces itself."""

    def stop(self) -> None:
        """At once. Its next job starts it again."""


class ThreadWorker:
    async def think(self, job: Callable[[Any, int], Any], view: Any, seed: int, seconds: float) -> Any:
        return await asyncio.to_thread(job, view, seed)

    def stop(self) -> None:
        """A thread ends with its job."""


class ProcessWorker:
    """A process and a socket to it. An executor's threads would slow the event loop at every job."""

    def __init__(self, *, background: bool = False) -> None:
        self._background = background
        self._process: _Process | None = None
        self._starting = asyncio.Lock()

    async def think(self, job: Callable[[Any, int], Any], view: Any, seed: int, seconds: float) -> Any:
        question, process = pickle.dumps((language(), job, view, seed)), await self._running()
        try:
            async with asyncio.timeout(seconds * (PATIENCE if self._background else 1)):
                answer = await process.ask(question)
        except TimeoutError:
            process.kill()
            raise
        result, failure = pickle.loads(answer)
        if failure is not None:
            raise failure
        return result

    def stop(self) -> None:
        if self._process:
            self._process.kill()

    async def _running(self) -> "_Process":
        async with self._starting:
            if self._process is None or self._process.killed:
                try:
                    self._process = await _Process.start(self._background)
                except OSError as error:
                    raise BrokenExecutor from error
            return self._process


class _Process(asyncio.Protocol):
    """It answers in the order that it was asked."""

    def __init__(self, process: BaseProcess) -> None:
        self.killed = False
        self._process = process
        self._asked: deque[asyncio.Future[bytes]] = deque()
        self._unread = b""

    @classmethod
    async def start(cls, background: bool) -> Self:
        ours, theirs = socket.socketpair()
        # Forking would copy the database's threads mid-step.
        spawn = multiprocessing.get_context("spawn")
        process = spawn.Process(target=worker_process.serve, args=(theirs, background))
        try:
            with theirs, _stop_signals_blocked():
                process.start()
        except OSError:
            ours.close()
            raise
        # Python would otherwise wait for it on the way out.
        atexit.register(process.kill)
        _, started = await asyncio.get_running_loop().create_connection(lambda: cls(process), sock=ours)
        return started

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def ask(self, question: bytes) -> asyncio.Future[bytes]:
        self._asked.append(answer := asyncio.get_running_loop().create_future())
        if self._transport.is_closing():
            self.kill()
        else:
            self._transport.write(with_length(question))
        return answer

    def data_received(self, data: bytes) -> None:
        self._unread += data
        while len(self._unread) >= (end := LENGTH_BYTES + int.from_bytes(self._unread[:LENGTH_BYTES])):
            if not (answer := self._asked.popleft()).cancelled():
                answer.set_result(self._unread[LENGTH_BYTES:end])
            self._unread = self._unread[end:]

    def connection_lost(self, exc: Exception | None) -> None:
        # With a job under way, the pool says so.
        if not (self.killed or self._asked):
            log.warning("A worker was dead, and is replaced")
        self.kill()

    def kill(self) -> None:
        """One that is stuck would never hear a request to finish."""
        self.killed = True
        self._process.kill()
        atexit.unregister(self._process.kill)
        self._transport.abort()
        while self._asked:
            if not (answer := self._asked.popleft()).cancelled():
                answer.set_exception(BrokenExecutor())


class WorkerPool:
    def __init__(self, workers: Sequence[Worker], *, jobs_each: int = 1) -> None:
        """Given several jobs at once, a worker need not wait for the event loop between them."""
        self._workers = workers
        self._idle = list(workers) * jobs_each
        self._waiting: list[tuple[JobUrgency, int, asyncio.Future[Worker]]] = []
        self._arrivals = count()
        self._hints: dict[Hashable, asyncio.Task[Any]] = {}
        """Those that are waiting, or being worked out."""

    @classmethod
    def of(cls, processes: int, *, background: bool = False) -> "WorkerPool":
        """With none, it thinks in a thread. In the background, it has only what CPU the others leave."""
        return cls([ProcessWorker(background=background) for _ in range(processes)] or [ThreadWorker()])

    async def run(
        self,
        job: Callable[[_View, int], _Answer],
        view: _View,
        seed: int,
        urgency: JobUrgency = JobUrgency.TABLE,
    ) -> _Answer:
        """A worker that is dead or stuck is replaced, and the job done again."""
        worker, limits = await self._take(urgency), list(TIME_LIMITS)
        try:
            while True:
                try:
                    answer: _Answer = await worker.think(job, view, seed, limits.pop(0))
                    return answer
                except (BrokenExecutor, TimeoutError) as error:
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
            task = self._hints[key] = asyncio.create_task(self.run(job, view, seed, JobUrgency.HINT))
            task.add_done_callback(lambda _: self._hints.pop(key))
        answer: _Answer = await asyncio.shield(task)
        return answer

    def close(self) -> None:
        for task in self._hints.values():
            task.cancel()
        for worker in self._workers:
            worker.stop()

    async def _take(self, urgency: JobUrgency) -> Worker:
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
        resource_tracker.ensure_running()  # The first process would start it, and that unblocks them.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
