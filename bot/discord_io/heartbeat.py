"""Whether the gateway still answers. A line can die without closing, and just after a heartbeat."""

import asyncio

import discord

from bot.discord_io.internals import heartbeat_answered, socket_of
from data.ids import ServerId

ANSWER_SECONDS = 3
BETWEEN_CHECKS = 1
"""Discord allows a shard two messages a second."""


class Heartbeat:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._next: dict[int, asyncio.Task[bool]] = {}
        """By shard: the check that has yet to be sent, which all who ask meanwhile share."""
        self._free_at: dict[int, float] = {}

    async def is_alive(self, server_id: ServerId) -> bool:
        """From now on, for that server's presses and for those in DMs, which come on shard 0."""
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
