"""The parts of the bot that tournaments use."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.discord_io.api import DiscordApi
from bot.tables.live import LiveTable
from bot.tables.outages import Outages
from bot.tables.service import TableService
from bot.tasks import Tasks
from data.database import Database
from data.tournaments import store
from data.tournaments.model import Progress, StageTable, TournamentId
from engine.table.state import Table

RECHECK_SECONDS = 15
"""How often to see whether an outage has ended, or a table has somewhere to play."""
REQUESTS_AT_ONCE = 7

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class TournamentParts:
    db: Database
    tables: TableService
    api: DiscordApi
    outages: Outages
    tasks: Tasks

    async def progress(self, tournament_id: TournamentId) -> Progress | None:
        async with self.db.read() as session:
            return await store.progress(session, tournament_id)

    def live(self, table: StageTable) -> LiveTable[Table] | None:
        return self.tables.find(table.table_id) if table.table_id and not table.closed else None

    async def save(self, tournament_id: TournamentId, **columns: object) -> None:
        async with self.db.write() as session:
            await store.change(session, tournament_id, **columns)


async def a_few_at_a_time(
    ask: Callable[[_Item], Awaitable[_Result]], items: Iterable[_Item]
) -> list[_Result]:
    """For a request about each of many entrants, which all at once would hold up other tables' messages."""
    room = asyncio.Semaphore(REQUESTS_AT_ONCE)

    async def in_turn(item: _Item) -> _Result:
        async with room:
            return await ask(item)

    return await asyncio.gather(*map(in_turn, items))
