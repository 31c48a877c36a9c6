"""Deletes data that is too old or has been erased, and then gets it out of the file."""

from contextlib import suppress

from bot.discord_io.api import DiscordApi
from bot.now import now
from bot.scheduler import RETRY_SECONDS, Job
from bot.tasks import Tasks
from data import batches
from data.database import Database, StorageFailure
from data.ids import ServerId
from data.privacy import erasure, retention, scrubbing

SWEEP_SECONDS = 3600
SCRUB_EVERY = 3600
"""A scrub's cost grows with the number of members, so erasures within this time share one."""
PROMISED_HOURS = 2


class Retention:
    def __init__(self, db: Database, api: DiscordApi, tasks: Tasks) -> None:
        self._db = db
        self._api = api
        self._tasks = tasks
        self._scrubbed_at: float | None = None
        self.sweep = Job(tasks, self._sweep)
        self.scrub = Job(tasks, self._scrub)

    async def note_server(self, server_id: ServerId, removed_at: float | None) -> None:
        """If this cannot be saved, the next sweep works it out again."""
        with suppress(StorageFailure), self._tasks.counted():
            async with self._db.write() as session:
                await retention.note_server(session, server_id, removed_at)

    async def _sweep(self) -> float:
        try:
            async with self._db.write(brief=False) as session:
                await retention.note_servers(session, self._api.servers, now())
            await retention.sweep(self._db, now())
        finally:
            self.scrub.wake()
        return now() + SWEEP_SECONDS

    async def _scrub(self) -> float | None:
        if not await scrubbing.is_due(self._db):
            return None
        await batches.repeat(self._db, erasure.clear_up)
        if self._scrubbed_at is not None and 0 <= now() - self._scrubbed_at < SCRUB_EVERY:
            return self._scrubbed_at + SCRUB_EVERY
        await scrubbing.scrub(self._db)
        self._scrubbed_at = now()
        return now() + RETRY_SECONDS if await scrubbing.is_due(self._db) else None
