"""Watching for how long the write lock and the event loop are held.

`python -m benchmarks.holds run` is `cmo run`, and prints the longest of each once a second.
"""

import asyncio
import sys
import time
from pathlib import Path
from unittest.mock import patch

from bot.cli import main as cmo
from data.database import Database

TICK = 0.002


class Holds(asyncio.Lock):
    """Takes the place of a database's write lock. Times are in milliseconds."""

    def __init__(self, db: Database) -> None:
        super().__init__()
        db._writing = self
        self._since = self._held = self._late = 0.0
        self._worked_since = self._worked = 0.0
        self._watching = asyncio.create_task(self._watch_the_loop())

    async def __aenter__(self) -> None:
        await self.acquire()
        self._since, self._worked_since = time.perf_counter(), time.process_time()

    async def __aexit__(self, *_: object) -> None:
        self._held = max(self._held, time.perf_counter() - self._since)
        self._worked = max(self._worked, time.process_time() - self._worked_since)
        self.release()

    def most_work(self) -> float:
        """The most CPU time in one hold, since this was last asked. The rest of a hold is the machine's."""
        found, self._worked = 1000 * self._worked, 0
        return found

    def longest(self) -> tuple[float, float]:
        """Of the lock and of the loop, since this was last asked."""
        found, self._held, self._late = (1000 * self._held, 1000 * self._late), 0, 0
        return found

    def stop(self) -> None:
        self._watching.cancel()

    async def _watch_the_loop(self) -> None:
        while True:
            due = time.perf_counter() + TICK
            await asyncio.sleep(TICK)
            self._late = max(self._late, time.perf_counter() - due)


def main() -> None:
    open_database = Database.open

    def report(holds: Holds) -> None:
        print("held", *holds.longest(), flush=True)
        asyncio.get_running_loop().call_later(1, report, holds)

    async def watched(path: Path) -> Database:
        db = await open_database(path)
        report(Holds(db))
        return db

    with patch.object(Database, "open", watched):
        sys.exit(cmo())


if __name__ == "__main__":
    main()
