"""Whether Discord is working. Its gateway and its requests can each fail without the other."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from bot.discord_io.internals import heartbeat_answered, socket_of
from bot.now import now
from bot.scheduler import Job
from bot.tasks import Tasks
from data.ids import ChannelId, ServerId

ANSWER_SECONDS = 3
BETWEEN_CHECKS = 1
"""Discord allows a shard two messages a second."""
ASK_EVERY = 10


class Heartbeat:
    """Checks the gateway, whose connection can die without closing, and just after a regular heartbeat."""

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._next: dict[int, asyncio.Task[bool]] = {}
        """By shard: the check that has yet to be sent, which all who ask meanwhile share."""
        self._free_at: dict[int, float] = {}

    async def is_alive(self, server_id: ServerId) -> bool:
        """Whether a new heartbeat is answered on that server's shard, and on shard 0, which has the DMs."""
        guild = self._client.get_guild(server_id)
        shards = {one for one in (0, guild.shard_id if guild else 0) if socket_of(self._client, one)}
        for shard in shards - self._next.keys():
            self._next[shard] = asyncio.create_task(self._check(shard))
        return all(await asyncio.gather(*(asyncio.shield(self._next[shard]) for shard in shards)))

    async def _check(self, shard: int) -> bool:
        clock = asyncio.get_running_loop().time
        await asyncio.sleep(max(self._free_at.get(shard, 0) - clock(), 0))
        del self._next[shard]
        self._free_at[shard] = clock() + BETWEEN_CHECKS
        socket = socket_of(self._client, shard)
        return socket is not None and await heartbeat_answered(socket, ANSWER_SECONDS)


class Recovery:
    """Notices that requests work again, which no event says. It asks once for all who are waiting."""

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
