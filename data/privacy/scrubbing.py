"""Getting deleted rows out of the file itself.

`secure_delete` zeroes a row where it lies, but not the copies that SQLite leaves in a page's free space
when it moves rows between pages. It does zero every page that it frees. So each table that holds Discord
ids is copied, a batch at a time, while triggers keep the copy current. The copy then takes its name, and
the original is emptied and dropped.

The tables are whole at every commit. A scrub that is cut short is still due, and the next clears up after
it.
"""

import asyncio
import logging
import secrets
import shutil
from collections.abc import Awaitable, Callable
from functools import partial

from data import batches
from data.database import Database, Reader, Session, StorageFailure, recall, remember

log = logging.getLogger(__name__)

IDENTITIES = ("players", "preferences", "dm_tables")
"""Renaming would not carry over a named index or a trigger on one of these, or a foreign key to it."""
KEPT_FREE = 12 * 2**20
"""Bytes of the disk that are left to the games."""
BYTES_A_ROW = 200
"""With its indexes, and a long name."""
READER_WAIT = 1.0
READER_TRIES = 60

_DUE = "scrub_due"
_EVENTS = ("INSERT", "UPDATE", "DELETE")


async def call_for(session: Session) -> None:
    # A new mark each time, since a scrub that is under way may have copied the rows already.
    await remember(session, _DUE, secrets.token_hex(8))


async def is_due(db: Database) -> bool:
    async with db.read() as session:
        return await recall(session, _DUE) is not None


async def scrub(db: Database) -> None:
    """Raises `StorageFailure` for want of room, or if another program's reading keeps the log in use."""
    async with db.read() as session:
        mark = await recall(session, _DUE)
    for table in IDENTITIES:
        await _discard_copies(db, table)
        await _rebuild(db, table)
        await _discard_copies(db, table)
    await _empty_the_log(db)
    async with db.write() as session:
        await session.run("DELETE FROM meta WHERE key = ? AND value = ?", _DUE, mark)


async def _rebuild(db: Database, table: str) -> None:
    async with db.read(Reader.LONG) as session:
        rows = await session.value(f"SELECT count(*) FROM {table}")
    await _check_room(db, rows * BYTES_A_ROW)
    async with db.write() as session:
        await _begin_copy(session, table)
    copied_to = -1

    async def copy_some(session: Session) -> bool:
        nonlocal copied_to
        batch = f"FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {batches.ROWS}"
        await session.run(f"INSERT OR IGNORE INTO fresh_{table} SELECT * {batch}", copied_to)
        count, copied_to = await session.row(
            f"SELECT count(*), max(n) FROM (SELECT rowid AS n {batch})", copied_to
        )
        return bool(count == batches.ROWS)

    await _while_there_is_room(db, copy_some)
    async with db.write() as session:
        await _swap(session, table)


async def _begin_copy(session: Session, table: str) -> None:
    script = await session.value("SELECT sql FROM sqlite_schema WHERE name = ?", table)
    await session.run(f"CREATE TABLE fresh_{table} {script[script.index('(') :]}")
    columns = await session.value("SELECT group_concat(name) FROM pragma_table_info(?)", table)
    for event in _EVENTS:
        row = "OLD" if event == "DELETE" else "NEW"
        await session.run(
            f"""CREATE TRIGGER copy_{table}_{event} AFTER {event} ON {table} BEGIN
                    DELETE FROM fresh_{table} WHERE rowid = {row}.rowid;
                    INSERT INTO fresh_{table} SELECT {columns} FROM {table} WHERE rowid = {row}.rowid;
                END"""
        )


async def _stop_copying(session: Session, table: str) -> None:
    for event in _EVENTS:
        await session.run(f"DROP TRIGGER IF EXISTS copy_{table}_{event}")


async def _swap(session: Session, table: str) -> None:
    await _stop_copying(session, table)
    # Ids are never used twice, even those of rows long deleted.
    await session.run("DELETE FROM sqlite_sequence WHERE name = ?", f"fresh_{table}")
    await session.run("UPDATE sqlite_sequence SET name = ? WHERE name = ?", f"fresh_{table}", table)
    await session.run(f"ALTER TABLE {table} RENAME TO stale_{table}")
    await session.run(f"ALTER TABLE fresh_{table} RENAME TO {table}")


async def _discard_copies(db: Database, table: str) -> None:
    async def delete_some(copy: str, session: Session) -> bool:
        await _stop_copying(session, table)
        more = await batches.delete(session, copy, "true")
        if not more:
            await session.run(f"DROP TABLE {copy}")
        return more

    async with db.read() as session:
        copies = await session.rows(
            "SELECT name FROM sqlite_schema WHERE name IN (?, ?)", f"fresh_{table}", f"stale_{table}"
        )
    for (copy,) in copies:
        await _while_there_is_room(db, partial(delete_some, copy))


async def _while_there_is_room(db: Database, step: Callable[[Session], Awaitable[bool]]) -> None:
    more = True
    while more:
        if db.log_is_long:
            await _empty_the_log(db)
        await _check_room(db)
        more = await batches.take(db, step)


async def _check_room(db: Database, needed: int = 0) -> None:
    needed += KEPT_FREE
    if shutil.disk_usage(db.path).free < needed:
        await db.empty_log()
        if (free := shutil.disk_usage(db.path).free) < needed:
            log.warning(
                "Erased data cannot be overwritten until the disk has %d MB free. It has %d MB",
                needed / 1e6 + 1,
                free / 1e6,
            )
            raise StorageFailure


async def _empty_the_log(db: Database) -> None:
    for _ in range(READER_TRIES):
        if await db.empty_log():
            return
        await asyncio.sleep(READER_WAIT)
    log.warning("Erased data cannot be overwritten while another program is reading the database")
    raise StorageFailure
