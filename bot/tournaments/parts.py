"""What the running of a tournament uses."""

from dataclasses import dataclass

from bot.discord_io.api import DiscordApi
from bot.tables.outages import Outages
from bot.tables.service import TableService
from bot.tasks import Tasks
from data.database import Database
from data.tournaments import store
from data.tournaments.model import Progress, TournamentId

DEAF_SECONDS = 15
"""How often to see whether an outage has ended."""


@dataclass(frozen=True)
class Parts:
    db: Database
    tables: TableService
    api: DiscordApi
    outages: Outages
    tasks: Tasks

    async def progress(self, tournament_id: TournamentId) -> Progress | None:
        async with self.db.read() as session:
            return await store.progress(session, tournament_id)

    async def note(self, tournament_id: TournamentId, **columns: object) -> None:
        async with self.db.write() as session:
            await store.change(session, tournament_id, **columns)
