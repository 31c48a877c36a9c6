"""Watching for how long the write lock and the event loop are held.

`python -m benchmarks.holds run` is `cmo run`, and prints the longest of each once a second.
"""

import asyncio
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from bot.cli import main as cmo
from data.database import Database

TICK = 0.002


@dataclass
class Hold:
    """The longest of several, in milliseconds."""

    wall: float = 0
    cpu: float = 0
    """What the bot itself spent. The rest is the disk's, or a busy machine's."""

    def note(self, wall: float, cpu: float) -> None:
        self.wall, self.cpu = max(self.wall, wall), max(self.cpu, cpu)


class Holds(asyncio.Lock):
    """Takes the place of a database's write lock."""

    def __init__(self, db: Database) -> None:
        super().__init__()
        db._writing = self
        self._lock, self._event_loop = Hold(), Hold()
        self._taken = 0.0, 0.0
        self._watching = asyncio.create_task(self._watch_the_loop())

    async def __aenter__(self) -> None:
        await self.acquire()
        self._taken = time.perf_counter(), time.process_time()

    async def __aexit__(self, *_: object) -> None:
        wall, cpu = self._taken
        self._lock.note(1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu))
        self.release()

    def longest(self) -> tuple[Hold, Hold]:
        """Of the lock and of the loop, since this was last asked."""
        found = self._lock, self._event_loop
        self._lock, self._event_loop = Hold(), Hold()
        return found

    async def _watch_the_loop(self) -> None:
        while True:
            due, cpu = time.perf_counter() + TICK, time.thread_time()
            await asyncio.sleep(TICK)
            self._event_loop.note(1000 * (time.perf_counter() - due), 1000 * (time.thread_time() - cpu))


def main() -> None:
    open_database = Database.open_prepared

    def report(holds: Holds) -> None:
        print("held", *(hold.wall for hold in holds.longest()), flush=True)
        asyncio.get_running_loop().call_later(1, report, holds)

    async def watched(path: Path) -> Database:
        db = await open_database(path)
        report(Holds(db))
        return db

    with patch.object(Database, "open_prepared", watched):
        sys.exit(cmo())


if __name__ == "__main__":
    main()
