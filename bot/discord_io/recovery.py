"""Noticing that Discord answers requests again. Heartbeats go on through an outage, so no event says so."""

from collections.abc import Awaitable, Callable

from bot.now import now
from bot.scheduler import Job
from bot.tasks import Tasks
from data.ids import ChannelId

ASK_EVERY = 10


class Recovery:
    """Asks on behalf of all who are waiting, so that each can keep to its own ever slower retries."""

    def __init__(self, tasks: Tasks, answers: Callable[[ChannelId], Awaitable[bool]]) -> None:
        self._answers = answers
        self._job = Job(tasks, self._ask)
        self._waiting: dict[Callable[[], None], ChannelId] = {}
        self._ask_at = 0.0
        self._down = False

    def wake_when_back(self, channel_id: ChannelId, wake: Callable[[], None]) -> None:
        """For whoever has just met an outage in that channel. They must still try again by themselves."""
        if not self._waiting:
            self._ask_at = now() + ASK_EVERY
            self._job.wake()
        self._waiting.pop(wake, None)
        self._waiting[wake] = channel_id

    async def _ask(self) -> float | None:
        if not self._waiting:
            return None
        if now() < self._ask_at:
            return self._ask_at
        # The latest to fail, so that one broken channel cannot hide a recovery for good.
        if not await self._answers(next(reversed(self._waiting.values()))):
            self._down, self._ask_at = True, now() + ASK_EVERY
            return self._ask_at
        # If Discord answered all along, the trouble is narrower, and waking would only hurry the retries.
        woken = list(self._waiting) if self._down else []
        self._waiting, self._down = {}, False
        for wake in woken:
            wake()
        return None
