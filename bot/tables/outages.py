"""When the bot can hear its players, and since when it could not."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.discord_io.api import DiscordApi
from bot.now import now
from bot.scheduler import Job
from bot.tasks import Tasks
from data.database import Database, StorageFailure, recall, remember
from data.ids import ChannelId, ServerId

log = logging.getLogger(__name__)

TOO_LATE = 5
"""If a timer fires later than this, the bot must have stood still."""
HEARTBEAT_SECONDS = 300
BRIEF_OUTAGE = 2
_ALIVE = "alive_at"


class Pauses:
    """Notices when the process has stood still. Only `cmo run` starts it, since a simulator's time leaps."""

    def __init__(self) -> None:
        self._awake_at: float | None = None
        self._woke_at = 0.0

    def note_awake(self) -> None:
        """Call it every second or two."""
        before, self._awake_at = self._awake_at, now()
        if before is not None and self._awake_at - before > TOO_LATE:
            self._woke_at = self._awake_at
            log.warning("The bot stood still for %.0f s, as if paused or asleep", self._awake_at - before)

    def ended_since(self, moment: float) -> bool:
        # The caller may be the first thing to run after a pause.
        if self._awake_at is not None:
            self.note_awake()
        return self._woke_at > moment


class Outages:
    def __init__(self, db: Database, api: DiscordApi, tasks: Tasks) -> None:
        self._db = db
        self._api = api
        self._tasks = tasks
        self._down_since: float | None = None
        self._shards_down: set[int] = set()
        self._servers_down: dict[ServerId, float] = {}
        self._silent = False
        self.started = False
        self.pauses = Pauses()
        self.on_end: list[Callable[[float, ServerId | None], Awaitable[None]]] = []
        """Told when an outage began, and in which server. None is everywhere."""

    def can_hear(self, server_id: ServerId) -> bool:
        """Whether a press in that server would reach the bot now."""
        return self._down_since is None and not self._api.is_down(server_id)

    async def heard_everything(self, server_id: ServerId) -> bool:
        """Whether every press made until now has arrived, so that silence is the player's and not ours."""
        if not self.can_hear(server_id):
            return False
        alive = await self._api.heartbeat.is_alive(server_id)
        if not alive and not self._silent:
            log.warning("Discord's gateway is not answering. No turn will run out until it does")
        self._silent = not alive
        return alive and self.can_hear(server_id)

    async def all_is_well(self, server_id: ServerId, channel_id: ChannelId) -> bool:
        """The same, and that Discord is answering requests too."""
        answering = self.can_hear(server_id) and await self._api.answers_requests(channel_id)
        return answering and await self.heard_everything(server_id)

    async def restore(self) -> None:
        async with self._db.read() as session:
            self._down_since = float(await recall(session, _ALIVE) or 0)

    async def ready(self) -> None:
        first, self.started = not self.started, True
        await self._back_online(always=first)
        if first:
            await Job(self._tasks, self._beat).run()

    def shard_down(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        if self._down_since is None:
            self._down_since = now()

    async def shard_up(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if self.started and not self._shards_down:
            await self._back_online()

    def server_down(self, server_id: ServerId) -> None:
        self._servers_down.setdefault(server_id, now())

    async def server_up(self, server_id: ServerId) -> None:
        down_since = self._servers_down.pop(server_id, now())
        if self.started and self._down_since is None:
            await self._ended(down_since, server_id)

    async def _back_online(self, *, always: bool = False) -> None:
        down_since, self._down_since = self._down_since, None
        if down_since is not None and (always or now() - down_since > BRIEF_OUTAGE):
            await self._ended(down_since, None)

    async def _ended(self, down_since: float, server_id: ServerId | None) -> None:
        for listener in self.on_end:
            await listener(down_since, server_id)

    async def _beat(self) -> float:
        """Leave a mark, so that the next start knows how long the bot was down."""
        if self._down_since is None:
            with suppress(StorageFailure):
                async with self._db.write() as session:
                    await remember(session, _ALIVE, str(now()))
        return now() + HEARTBEAT_SECONDS
