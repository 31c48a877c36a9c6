"""Noticing that an older copy of the database has been put in its place by hand.

The running bot raises a count in the database now and then, and notes it in a file beside it. An older copy
has a lower count than the file.
"""

import asyncio
import sqlite3
from contextlib import suppress
from pathlib import Path

from data.database import Database, StorageFailure, recall, remember
from data.files import read_meta, write_meta

_COUNT = "run_count"


async def count(db: Database) -> None:
    """The database goes first, so a failure leaves the file behind it, which does no harm."""
    with suppress(StorageFailure, OSError):
        async with db.write() as session:
            reached = str(int(await recall(session, _COUNT) or 0) + 1)
            await remember(session, _COUNT, reached)
        await asyncio.to_thread(_file_of(db.path).write_text, reached)


def is_behind(connection: sqlite3.Connection, database: Path) -> bool:
    return int(read_meta(connection, _COUNT) or 0) < _noted(database)


def catch_up(connection: sqlite3.Connection, database: Path) -> None:
    if is_behind(connection, database):
        write_meta(connection, _COUNT, _noted(database))


def _noted(database: Path) -> int:
    with suppress(OSError, ValueError):
        return int(_file_of(database).read_text())
    return 0


def _file_of(database: Path) -> Path:
    return database.with_name(f"{database.stem}-runs.txt")
