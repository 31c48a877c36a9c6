"""Storing receipts, most of them in transactions that are being made anyway."""

import asyncio
from contextlib import suppress

from bot.tasks import Tasks
from data import receipts
from data.database import Database, Session, StorageFailure
from data.ids import TableId
from data.receipts import Receipt

LONGEST_WAIT = 10


class Receipts:
    def __init__(self, db: Database, tasks: Tasks) -> None:
        self.db = db
        self._tasks = tasks
        self._waiting: dict[TableId, Receipt] = {}
        self._timer: asyncio.TimerHandle | None = None

    async def load(self) -> dict[TableId, Receipt]:
        async with self.db.read() as session:
            return await receipts.load(session)

    async def store(self, table_id: TableId, old: Receipt, new: Receipt) -> None:
        """Only a new message or a failure is worth a write of its own. A crash may lose anything else."""
        if new == old:
            return
        if new.version and new.same_messages(old):
            self._waiting[table_id] = new
            # No move need follow a reminder, and one whose id was lost would never be tidied away.
            if new.reminder != old.reminder and self._timer is None:
                self._timer = self._tasks.later(LONGEST_WAIT, self.flush)
        else:
            async with self.db.write() as session:
                self._waiting.pop(table_id, None)
                await receipts.save(session, table_id, new)

    async def forget_news(self, table_id: TableId, version: int) -> None:
        async with self.db.write() as session:
            await receipts.forget_news(session, table_id, version)

    async def add_to(self, session: Session) -> None:
        waiting, self._waiting = self._waiting, {}
        for table_id, receipt in waiting.items():
            await receipts.save(session, table_id, receipt)

    async def flush(self) -> None:
        self._timer = None
        if self._waiting:
            with suppress(StorageFailure):
                async with self.db.write() as session:
                    await self.add_to(session)
