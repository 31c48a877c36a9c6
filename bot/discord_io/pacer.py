"""Keeps the whole bot under Discord's global request limit, which discord.py does not do."""

import asyncio
from collections import deque
from enum import IntEnum, auto

from bot.now import now

SHARE_KEPT_FOR_PROMPTS = 1 / 8
"""Otherwise a backlog takes each place as it comes back, and every prompt has to wait for the next."""
THREAD_COOLDOWN = 60


class Priority(IntEnum):
    PROMPT = auto()
    """Play is waiting for it."""
    UPKEEP = auto()
    NUDGE = auto()
    """Below upkeep, so that a busy bot sends no more reminders than it can tidy away."""


class Cooldowns:
    """Ids that something is not to be tried for, each until a while after Discord last refused it."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._until: dict[int, float] = {}

    def __contains__(self, place: int) -> bool:
        return place in self._until and now() < self._until[place]

    def start(self, place: int) -> None:
        self._until = {one: until for one, until in self._until.items() if one in self}
        self._until[place] = now() + self._seconds

    def end(self, place: int) -> None:
        self._until.pop(place, None)


class Pacer:
    def __init__(self, per_second: int) -> None:
        """0 lifts the limit."""
        self._free = per_second
        self._lifted = not per_second
        self._kept = int(per_second * SHARE_KEPT_FOR_PROMPTS)
        self._queues = {priority: deque[asyncio.Future[bool]]() for priority in Priority}
        self.no_threads = Cooldowns(THREAD_COOLDOWN)
        """Servers where Discord has kept the making of a thread waiting."""

    def turn(self, priority: Priority) -> asyncio.Future[bool]:
        """True when one request may be made. Whoever gives up their place sets it False."""
        waiter = asyncio.get_running_loop().create_future()
        if self._lifted:
            waiter.set_result(True)
        else:
            self._queues[priority].append(waiter)
            self._serve()
        return waiter

    def _serve(self) -> None:
        for priority, queue in self._queues.items():
            while queue and self._free > (0 if priority is Priority.PROMPT else self._kept):
                waiter = queue.popleft()
                if not waiter.done():
                    waiter.set_result(True)
                    self._free -= 1
                    # Each place comes back a second after it was taken, so no second holds too many.
                    asyncio.get_running_loop().call_later(1, self._returned)

    def _returned(self) -> None:
        self._free += 1
        self._serve()


class GaveWay(Exception):
    """A request that could wait was not made, because its table has something newer to send."""


class TablePacer:
    """One table's turns with the pacer. What can wait must not hold up the table's next prompt."""

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._patient: set[asyncio.Future[bool]] = set()
        self._giving_way = False

    async def turn(self, priority: Priority) -> None:
        waiter = self._pacer.turn(priority)
        if priority is not Priority.PROMPT:
            self._patient.add(waiter)
        if self._giving_way:
            self.give_way()
        try:
            if not await waiter:
                raise GaveWay
        finally:
            self._patient.discard(waiter)

    def give_way(self) -> None:
        """Until `reopen`, any turn but a prompt's raises `GaveWay` instead of waiting."""
        self._giving_way = True
        for waiter in self._patient:
            if not waiter.done():
                waiter.set_result(False)

    def reopen(self) -> None:
        self._giving_way = False
