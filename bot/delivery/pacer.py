"""Keeps the whole bot under Discord's global request limit, which discord.py does not do."""

import asyncio
from collections import deque


class Pacer:
    def __init__(self, per_second: int) -> None:
        """0 lifts the limit."""
        self._free = per_second
        self._lifted = not per_second
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._patient: deque[asyncio.Future[None]] = deque()

    async def turn(self, *, urgent: bool) -> None:
        """Wait for leave to make one request. Prompts are urgent, and go first."""
        if self._lifted:
            return
        if self._free:
            self._free -= 1
            self._lend()
            return
        waiter = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._patient).append(waiter)
        await waiter

    def _lend(self) -> None:
        # Each place comes back a second after it was taken, so no second anywhere holds too many.
        asyncio.get_running_loop().call_later(1, self._returned)

    def _returned(self) -> None:
        while queue := self._urgent or self._patient:
            waiter = queue.popleft()
            if not waiter.done():
                waiter.set_result(None)
                self._lend()
                return
        self._free += 1
