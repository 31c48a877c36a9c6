"""Storing what each table's messages show, so that a restart sends only what is out of date."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from data import tables
from data.database import Session
from data.tables import Delivered
from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.client import OnionBot

LONGEST_WAIT = 10


class Receipts:
    def __init__(self, bot: "OnionBot") -> None:
        self._bot = bot
        self._waiting: dict[int, Delivered] = {}
        self._timer: asyncio.TimerHandle | None = None

    async def store(self, table_id: int, delivered: Delivered) -> None:
        async with self._bot.db.write(brief=True) as session:
            self._waiting.pop(table_id, None)
            await tables.note_delivery(session, table_id, delivered)

    def store_later(self, table_id: int, delivered: Delivered) -> None:
        """For one that a crash may lose at little cost. It rides with any move that comes soon."""
        self._waiting[table_id] = delivered
        # Only a mention's id is worth a timer. The demo has no clocks, and its simulator stalls on timers.
        if self._bot.settings.clocks and self._timer is None:
            self._timer = self._bot.tasks.later(LONGEST_WAIT, self.flush)

    async def add_to(self, session: Session) -> None:
        waiting, self._waiting = self._waiting, {}
        for table_id, delivered in waiting.items():
            await tables.note_delivery(session, table_id, delivered)

    async def flush(self) -> None:
        self._timer = None
        if self._waiting:
            with suppress(Refusal):
                async with self._bot.db.write(brief=True) as session:
                    await self.add_to(session)
