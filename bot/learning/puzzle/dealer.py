"""Where hands come from."""

from datetime import date
from random import Random

from bot.workers import WorkerPool
from data.database import Database
from data.ids import ServerId
from data.puzzles import hands
from engine.puzzle.choosing import choose
from engine.puzzle.hand import Puzzle


class PuzzleDealer:
    def __init__(self, db: Database, workers: WorkerPool, rng: Random) -> None:
        self._db = db
        self._workers = workers
        self._rng = rng

    async def daily(self, server_id: ServerId, day: date) -> Puzzle:
        """Stored when first asked for. All who ask meanwhile have one seed, and so wait for one job."""
        async with self._db.read() as session:
            if stored := await hands.find(session, server_id, day):
                return stored
            seed = await hands.seed(session, server_id, day)
        chosen = await self._workers.hint(choose, day.weekday(), seed)
        async with self._db.write() as session:
            return await hands.keep(session, server_id, day, chosen)

    async def practice(self, level: int) -> Puzzle:
        return await self._workers.hint(choose, level, self._rng.getrandbits(64))
