"""The SQLite file: one connection that writes, a transaction at a time, and a few that read."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite

from data import backups, schema
from data.files import is_damage
from data.watch import FileWatch

log = logging.getLogger(__name__)

BUSY_SECONDS = 1.0
LONG_LOG = 8 * 2**20
"""SQLite starts its log again at half of this, unless readers are always in the way."""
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


class StorageLost(StorageFailure):
    """The file has gone or is damaged, so no later transaction will do better."""


class Reader(Enum):
    """Each has its own connection, so that a press never waits behind a long query."""

    LONG = auto()
    """For whatever reads a whole server, or a long past."""
    EXPORTS = auto()
    QUICK = auto()
    """For a few rows by key. It runs on the event loop, or every press would queue for its thread."""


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


def note_change() -> None:
    """Tell whichever `Commits` is watching."""
    if watcher := _watcher.get():
        watcher.changed = True


class Session:
    """Statements inside one transaction."""

    def __init__(self, connection: aiosqlite.Connection, *, writes: bool = True) -> None:
        self._connection = connection
        self.writes = writes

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

    def __init__(self, connection: sqlite3.Connection, *, writes: bool = True) -> None:
        self._direct = connection
        self.writes = writes

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return self._direct.execute(sql, values).fetchall()

    async def run_many(self, sql: str, values: Iterable[Sequence[Any]]) -> None:
        self._direct.executemany(sql, values)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        self._direct.execute("BEGIN")
        try:
            yield
        finally:
            self._direct.rollback()

    def begin_if_free(self) -> bool:
        """False if that would mean waiting for another program, which is the thread's work."""
        self._direct.execute("PRAGMA busy_timeout = 0")
        try:
            self._direct.execute("BEGIN IMMEDIATE")
        except sqlite3.DatabaseError:
            return False
        finally:
            self._direct.execute(f"PRAGMA busy_timeout = {int(1000 * BUSY_SECONDS)}")
        return True


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        writer = _connect(path)
        self._writer = _threaded(writer)
        readers = {reader: _connect(path, "query_only = ON") for reader in Reader}
        self._readers = {reader: _threaded(connection) for reader, connection in readers.items()}
        self._quick = _DirectSession(readers[Reader.QUICK], writes=False)
        self._direct = _DirectSession(writer)
        self._copy_to = partial(backups.copy_from, writer)
        self.watch = FileWatch(path)
        self._writing = asyncio.Lock()
        self._reading = {reader: asyncio.Lock() for reader in Reader}

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Create or upgrade the file as needed. Raises `UnusableDatabase` if it cannot be used."""
        await asyncio.to_thread(schema.prepare, path)
        return await cls.open_prepared(path)

    @classmethod
    async def open_prepared(cls, path: Path) -> Self:
        database = cls(path)
        for connection in (database._writer, *database._readers.values()):
            await connection
        return database

    async def close(self) -> None:
        async with self._alone():
            if self.watch.look() and self.watch.moved:
                # SQLite would leave its log behind, to be replayed into whatever has taken the file's name.
                with suppress(sqlite3.Error):
                    await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            for connection in (*self._readers.values(), self._writer):
                await connection.close()
            self.watch.close()

    async def copy_to(self, target: Path) -> Path:
        """Through the open connection, which can read a file that has been deleted."""
        async with self._writing:
            return await asyncio.to_thread(self._copy_to, target)

    @asynccontextmanager
    async def write(self, *, brief: bool = True) -> AsyncIterator[Session]:
        """All of it is on disk when the block ends, or none of it if the block raises.

        Statements run on the event loop, since a trip to the thread and back takes far longer than they do,
        and every other table waits for it. One that is not `brief`, and so may touch thousands of rows, goes
        to the thread. Waiting for the file's lock and syncing it always happen there.
        """
        async with self._writing:
            if self.watch.look():
                raise StorageLost
            before = self._writer.total_changes
            begun = brief and self._direct.begin_if_free()
            async with _transaction(
                self._writer, None if begun else "BEGIN IMMEDIATE", self.watch
            ) as session:
                yield self._direct if brief else session
            if self._writer.total_changes != before:
                note_change()

    @asynccontextmanager
    async def read(self, reader: Reader = Reader.QUICK) -> AsyncIterator[Session]:
        connection = self._readers[reader]
        async with self._reading[reader]:
            if reader is Reader.QUICK:
                with _failures_named(self.watch), self._quick.snapshot():
                    yield self._quick
            else:
                async with _transaction(connection, "BEGIN", self.watch):
                    yield Session(connection, writes=False)
        if reader is Reader.LONG and self.log_is_long:
            await self.empty_log()

    @property
    def log_is_long(self) -> bool:
        return self.watch.log.exists() and self.watch.log.stat().st_size > LONG_LOG

    async def copy_log(self) -> None:
        """Copy the write-ahead log into the file, while others go on writing.

        SQLite would do so inside whichever commit filled the log, and so under the write lock. It still does
        if this fails.
        """
        async with self._reading[Reader.EXPORTS]:
            if not self.watch.look():
                with suppress(sqlite3.DatabaseError):
                    await self._readers[Reader.EXPORTS].execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")

    async def empty_log(self) -> bool:
        """Move the write-ahead log into the file, and truncate it. False if another program is reading."""
        await self.copy_log()
        async with self._alone():
            session = Session(self._writer)
            await session.run("PRAGMA busy_timeout = 0")
            try:
                return not await session.value("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.OperationalError as error:
                log.warning("The write-ahead log could not be emptied: %s", error)
                return False
            finally:
                await session.run(f"PRAGMA busy_timeout = {int(1000 * BUSY_SECONDS)}")

    @asynccontextmanager
    async def _alone(self) -> AsyncIterator[None]:
        """The slow readers are waited for first, so that no move waits for them too."""
        *slow, quick = self._reading.values()
        async with AsyncExitStack() as held:
            for lock in (*slow, self._writing, quick):
                await held.enter_async_context(lock)
            yield


def _threaded(connection: sqlite3.Connection) -> aiosqlite.Connection:
    return aiosqlite.Connection(lambda: connection, _ROWS_AT_ONCE)


def _connect(path: Path, *pragmas: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    # Sorting a large leaderboard would otherwise write many times its size to a temporary file.
    usual = "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"
    for pragma in (*usual, *pragmas):
        connection.execute(f"PRAGMA {pragma}")
    return connection


@asynccontextmanager
async def _transaction(
    connection: aiosqlite.Connection, begin: str | None, watch: FileWatch
) -> AsyncIterator[Session]:
    with _failures_named(watch):
        try:
            if begin:
                await connection.execute_fetchall(begin)
            yield Session(connection)
            await connection.commit()
        except BaseException:
            await connection.rollback()
            raise


@contextmanager
def _failures_named(watch: FileWatch) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if is_damage(error):
            watch.note_damage(error)
            raise StorageLost from error
        if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode & 0xFF in _UNAVAILABLE:
            log.warning("Cannot use %s (%s), so moves are refused until it can be", watch.path, error)
            raise StorageFailure from error
        raise


async def recall(session: Session, key: str) -> str | None:
    value: str | None = await session.value("SELECT value FROM meta WHERE key = ?", key)
    return value


async def remember(session: Session, key: str, value: str) -> None:
    await session.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)
