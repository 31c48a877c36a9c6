"""Doing like work together. Each step of a move is much cheaper straight after the same step of another,
while its code is still in the processor's cache."""

import asyncio
import time

QUIET = 0.0002
"""A turn of the event loop that takes less than this had next to nothing to do."""
LONGEST_WAIT = 0.02


class Lull:
    def __init__(self) -> None:
        self._waiting: list[asyncio.Future[None]] = []

    def wait(self) -> asyncio.Future[None]:
        """All who wait go on together, in order, once the event loop has nothing else to do."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            begun = time.monotonic()
            loop.call_soon(self._look, begun, begun)
        self._waiting.append(loop.create_future())
        return self._waiting[-1]

    def _look(self, begun: float, looked: float) -> None:
        at = time.monotonic()
        if at - looked > QUIET and at - begun < LONGEST_WAIT:
            asyncio.get_running_loop().call_soon(self._look, begun, at)
            return
        waiting, self._waiting = self._waiting, []
        for one in waiting:
            if not one.done():
                one.set_result(None)
