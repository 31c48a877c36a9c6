"""Where pictures are drawn: in a process of their own if there is one, and otherwise in a thread.

A thread takes the interpreter from the event loop at every card that it lays. So do the threads of a
`ProcessPoolExecutor`, which is why this process has a plain pipe.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import cast

from bot.ui.drawing import draw
from bot.ui.drawing.draw import LENGTH_BYTES, Picture

log = logging.getLogger(__name__)

STUCK_AFTER = 5
"""Seconds with work in hand and no answer."""
REPLACED_AFTER = 10
"""So that a process which cannot start is not tried without rest."""


class _Process(asyncio.SubprocessProtocol):
    """It answers in the order that it was asked. An answer is empty if it could not draw, or has ended."""

    def __init__(self) -> None:
        self.ended = asyncio.Event()
        self._asked: deque[asyncio.Future[bytes]] = deque()
        self._unread = b""
        self._answers = 0
        self._watch: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self._pipe = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))

    async def draw(self, picture: Picture) -> bytes:
        if self._pipe.is_closing():
            return b""
        self._pipe.write(pickle.dumps(picture))
        answer = asyncio.Future[bytes]()
        self._asked.append(answer)
        if self._watch is None:
            self._look_later()
        return await answer

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._unread += data
        while self._asked and len(self._unread) >= (
            end := LENGTH_BYTES + int.from_bytes(self._unread[:LENGTH_BYTES])
        ):
            self._answer(self._unread[LENGTH_BYTES:end])
            self._unread = self._unread[end:]

    def process_exited(self) -> None:
        self.stop()
        self.ended.set()

    def stop(self) -> None:
        self._transport.close()
        while self._asked:
            self._answer(b"")

    def _answer(self, png: bytes) -> None:
        self._answers += 1
        if not (answer := self._asked.popleft()).done():
            answer.set_result(png)

    def _look_later(self) -> None:
        self._watch = asyncio.get_running_loop().call_later(STUCK_AFTER, self._look, self._answers)

    def _look(self, answers_then: int) -> None:
        self._watch = None
        if self._answers == answers_then:
            self.stop()
        elif self._asked:
            self._look_later()


class Painter:
    def __init__(self) -> None:
        # One thread: FreeType's faces and Pillow's palette lookup change as they are used, and the allocator
        # keeps a few megabytes for every thread that has ever drawn.
        self._thread = ThreadPoolExecutor(1, "painter")
        self._process: _Process | None = None

    async def draw(self, picture: Picture) -> bytes:
        if self._process and (png := await self._process.draw(picture)):
            return png
        return await asyncio.get_running_loop().run_in_executor(self._thread, draw.draw, picture)

    @asynccontextmanager
    async def with_a_process(self) -> AsyncIterator[None]:
        await self._start()
        replacing = asyncio.create_task(self._keep_replacing())
        try:
            yield
        finally:
            replacing.cancel()
            await asyncio.wait([replacing])
            if process := self._process:
                self._process = None
                process.stop()
                await process.ended.wait()

    async def _start(self) -> None:
        try:
            _, self._process = await asyncio.get_running_loop().subprocess_exec(
                _Process,
                *(sys.executable, "-P", "-m", draw.__name__),
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                stderr=subprocess.DEVNULL,
                # A signal to the bot's process group is for the bot to act on.
                start_new_session=True,
            )
        except OSError as error:
            log.warning("The process that draws pictures could not start: %s", error)

    async def _keep_replacing(self) -> None:
        while True:
            if self._process:
                await self._process.ended.wait()
                self._process = None
                log.warning("The process that draws pictures was dead or stuck, and will be replaced")
            await asyncio.sleep(REPLACED_AFTER)
            await self._start()


painter = Painter()
