"""When the bot can hear its players, and giving their clocks back the time when it could not."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.call import now
from bot.tables.live import LiveTable
from data.database import recall, remember
from data.servers import NO_SERVER
from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.client import OnionBot

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 300
BRIEF_OUTAGE = 2
LEAST_TIME_LEFT = 60
TABLES_WOKEN_A_SECOND = 10
_ALIVE = "alive_at"


class Presence:
    def __init__(self, bot: "OnionBot") -> None:
        self._bot = bot
        self._started = False
        self._down_since: float | None = None
        self._shards_down: set[int] = set()
        self._servers_down: dict[int, float] = {}

    def can_hear(self, server_id: int) -> bool:
        """Whether a press in that server would reach the bot now."""
        guild = self._bot.get_guild(server_id)
        return self._down_since is None and (server_id == NO_SERVER or guild is None or not guild.unavailable)

    async def restore(self) -> None:
        async with self._bot.db.read() as session:
            self._down_since = float(await recall(session, _ALIVE) or 0)

    async def ready(self) -> None:
        first, self._started = not self._started, True
        await self._back_online(always=first)
        if first:
            await self._beat()
            log.info("Ready, with %d tables open", len(self._bot.tables.open_tables()))

    def shard_down(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        if self._down_since is None:
            self._down_since = now()

    async def shard_up(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if self._started and not self._shards_down:
            await self._back_online()

    def server_down(self, server_id: int) -> None:
        self._servers_down.setdefault(server_id, now())

    async def server_up(self, server_id: int) -> None:
        down_since = self._servers_down.pop(server_id, now())
        if self._started and self._down_since is None:
            await _resume(self._bot, down_since, server_id)

    async def _back_online(self, *, always: bool = False) -> None:
        down_since, self._down_since = self._down_since, None
        if down_since is not None and (always or now() - down_since > BRIEF_OUTAGE):
            await _resume(self._bot, down_since)

    async def _beat(self) -> None:
        """Leave a mark, so that the next start knows how long the bot was down."""
        self._bot.tasks.later(HEARTBEAT_SECONDS, self._beat)
        if self._down_since is None:
            with suppress(Refusal):
                async with self._bot.db.write() as session:
                    await remember(session, _ALIVE, str(now()))


async def _resume(bot: "OnionBot", down_since: float, server_id: int | None = None) -> None:
    """Give back the time that was lost, and carry on. A table whose messages are current sends nothing."""
    tables = [live for live in bot.tables.all() if server_id in (None, live.record.server_id)]
    if not tables:
        return
    for live in tables:
        live.clock.stop()
    deadlines = [
        # Spread out, so that a thousand warnings do not fall due together.
        (live, _extended(live, live.record.deadline, now() - down_since) + place / TABLES_WOKEN_A_SECOND)
        for place, live in enumerate(tables)
        if live.record.deadline is not None
    ]
    stored = True
    try:
        await bot.tables.move_deadlines(deadlines)
    except Refusal:
        stored = False
    for live in tables:
        try:
            # Delivery starts a clock too, and renews a deadline that has grown short.
            if stored and live.courier.current and (live.record.deadline is not None) == bot.settings.clocks:
                live.clock.start(mention=False)
                live.computers.follow()
            else:
                bot.tables.follow(live)
        except Exception:
            log.exception("Table %d could not be resumed", live.id)


def _extended(live: LiveTable, deadline: float, downtime: float) -> float:
    whole = live.clock.allowance
    return now() + min(whole, max(deadline + downtime - now(), LEAST_TIME_LEFT))
