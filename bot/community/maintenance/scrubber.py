"""Deletes what erasing leaves for later, and gets it out of the file."""

from bot.community.maintenance.chore import Chore
from bot.now import now
from bot.tasks import Tasks
from data import batches
from data.database import Database
from data.privacy import erasure, scrubbing

SCRUB_EVERY = 3600
"""Its cost grows with the number of members, so erasures within this time share one."""
PROMISED_HOURS = 2


class Scrubber:
    def __init__(self, db: Database, tasks: Tasks) -> None:
        self._db = db
        self._last: float | None = None
        self.start = Chore(tasks, self._scrub).start

    async def _scrub(self) -> bool:
        if not await scrubbing.is_due(self._db):
            return True
        await batches.repeat(self._db, erasure.clear_up)
        if self._last is not None and 0 <= now() - self._last < SCRUB_EVERY:
            return False
        await scrubbing.scrub(self._db)
        self._last = now()
        return not await scrubbing.is_due(self._db)
