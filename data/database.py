"""The SQLite file: one connection that writes, a transaction at a time, and one that reads."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Self

import aiosqlite

from data import schema

log = logging.getLogger(__name__)

BUSY_SECONDS = 1.0
_ROWS_AT_ONCE = 64
_UNAVAILABLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


class StorageFailure(Exception):
    """The disk is full, say, or the file locked. That transaction changed nothing, and may be tried again."""


class Commits:
    """Whether a piece of work has changed anything on disk, in whichever part of the program it did so."""

    changed = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        token = _watcher.set(self)
        try:
            yield
        finally:
            _watcher.reset(token)


_watcher: ContextVar[Commits | None] = ContextVar("watcher", default=None)


class Session:
    """Statements inside one transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def row(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return next(iter(await self.rows(sql, *values)), None)

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = await self.row(sql, *values)
        return None if row is None else row[0]

    async def run(self, sql: str, *values: object) -> None:
        await self.rows(sql, *values)

    async def run_many(self, sql: str, values: Iterable[Sequence[object]]) -> None:
        await self._connection.executemany(sql, values)


class _DirectSession(Session):
    """Runs its statements at once, while the connection's own thread is idle."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._direct = connection

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return self._direct.execute(sql, values).fetchall()

    async def run_many(self, sql: str, values: Iterable[Sequence[Any]]) -> None:
        self._direct.executemany(sql, values)

    def begin_if_free(self) -> bool:
        """False if that would mean waiting for another program, which is the thread's work."""
        self._direct.execute("PRAGMA busy_timeout = 0")
        try:
            self._direct.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
        finally:
            self._direct.execute(f"PRAGMA busy_timeout = {int(1000 * BUSY_SECONDS)}")
        return True


class Database:
    def __init__(self, path: Path, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self.path = path
        self._writer = aiosqlite.Connection(lambda: writer, _ROWS_AT_ONCE)
        self._reader = aiosqlite.Connection(lambda: reader, _ROWS_AT_ONCE)
        self._direct = _DirectSession(writer)
        self._writing = asyncio.Lock()
        self._reading = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Create or upgrade the file as needed. Raises `UnusableDatabase` if it cannot be used."""
        await asyncio.to_thread(schema.prepare, path)
        database = cls(path, _connect(path), _connect(path, "query_only = ON"))
        await database._writer
        await database._reader
        return database

    async def close(self) -> None:
        async with self._writing, self._reading:
            await self._reader.close()
            await self._writer.close()

    @asynccontextmanager
    async def write(self, *, brief: bool = False) -> AsyncIterator[Session]:
        """All of it is on disk when the block ends, or none of it if the block raises.

        `brief` is for statements that touch a few rows by key. They run on the event loop, since a trip to
        the thread and back takes far longer than they do, and every other table waits for it. Waiting for
        the file's lock and syncing it always happen in the thread.
        """
        async with self._writing:
            before = self._writer.total_changes
            begun = brief and self._direct.begin_if_free()
            async with _transaction(self._writer, None if begun else "BEGIN IMMEDIATE") as session:
                yield self._direct if brief else session
            if self._writer.total_changes != before and (watcher := _watcher.get()):
                watcher.changed = True

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Session]:
        async with self._reading, _transaction(self._reader, "BEGIN") as session:
            yield session

    async def checkpoint(self, *, forgetting: str) -> bool:
        """Empty the write-ahead log, and then drop that key from `meta`. False if it could not be emptied."""
        async with self._writing, self._reading:
            try:
                session = Session(self._writer)
                if await session.value("PRAGMA wal_checkpoint(TRUNCATE)"):
                    return False
                await session.run("DELETE FROM meta WHERE key = ?", forgetting)
            except sqlite3.OperationalError as error:
                log.warning("The write-ahead log could not be emptied: %s", error)
                return False
        return True


def _connect(path: Path, *pragmas: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", *pragmas):
        connection.execute(f"PRAGMA {pragma}")
    return connection


@asynccontextmanager
async def _transaction(connection: aiosqlite.Connection, begin: str | None) -> AsyncIterator[Session]:
    try:
        if begin:
            await connection.execute_fetchall(begin)
        yield Session(connection)
        await connection.commit()
    except BaseException as error:
        await connection.rollback()
        if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode & 0xFF in _UNAVAILABLE:
            log.warning("The database refused a transaction: %s", error)
            raise StorageFailure from error
        raise


async def recall(session: Session, key: str) -> str | None:
    value: str | None = await session.value("SELECT value FROM meta WHERE key = ?", key)
    return value


async def remember(session: Session, key: str, value: str) -> None:
    await session.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)
