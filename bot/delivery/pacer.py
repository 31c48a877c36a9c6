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
        await self.place(urgent=urgent)

    def place(self, *, urgent: bool) -> asyncio.Future[None]:
        """A place in the queue, done when its turn has come."""
        waiter = asyncio.get_running_loop().create_future()
        if self._lifted:
            waiter.set_result(None)
        elif self._free:
            self._free -= 1
            self._lend()
            waiter.set_result(None)
        else:
            (self._urgent if urgent else self._patient).append(waiter)
        return waiter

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


class GaveWay(Exception):
    """A request that could wait was not made, because its table has something newer to send."""


class Lane:
    """One table's turns with the pacer. What can wait must not hold up the table's next prompt."""

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._patient: set[asyncio.Future[None]] = set()
        self._giving_way = False

    async def turn(self, *, urgent: bool) -> None:
        waiter = self._pacer.place(urgent=urgent)
        if not urgent:
            self._patient.add(waiter)
        if self._giving_way:
            self.give_way()
        try:
            await waiter
        finally:
            self._patient.discard(waiter)

    def give_way(self) -> None:
        """Until `reopen`, a turn that is not urgent raises `GaveWay` instead of waiting."""
        self._giving_way = True
        for waiter in self._patient:
            if not waiter.done():
                waiter.set_exception(GaveWay())

    def reopen(self) -> None:
        self._giving_way = False
