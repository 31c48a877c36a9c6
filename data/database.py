"""The SQLite file: one connection that writes, a transaction at a time, and one that reads."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, Self

import aiosqlite

from data import schema
from engine.refusal import Refusal

log = logging.getLogger(__name__)

BUSY_SECONDS = 1.0
_UNAVAILABLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


class StoreReason(StrEnum):
    STORAGE_UNAVAILABLE = auto()
    NOT_ENOUGH_MONEY = auto()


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


class Database:
    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self.path = path
        self._writer = writer
        self._reader = reader
        self._writing = asyncio.Lock()
        self._reading = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Create or upgrade the file as needed. Raises `UnusableDatabase` if it cannot be used."""
        await asyncio.to_thread(schema.prepare, path)
        return cls(path, await _connect(path), await _connect(path, "query_only = ON"))

    async def close(self) -> None:
        async with self._writing, self._reading:
            await self._reader.close()
            await self._writer.close()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Session]:
        """All of it is on disk when the block ends, or none of it if the block raises."""
        async with self._writing, _transaction(self._writer, "BEGIN IMMEDIATE") as session:
            yield session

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


async def _connect(path: Path, *pragmas: str) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
    connection.row_factory = sqlite3.Row
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", *pragmas):
        await connection.execute_fetchall(f"PRAGMA {pragma}")
    return connection


@asynccontextmanager
async def _transaction(connection: aiosqlite.Connection, begin: str) -> AsyncIterator[Session]:
    try:
        await connection.execute_fetchall(begin)
        yield Session(connection)
        await connection.commit()
    except BaseException as error:
        await connection.rollback()
        if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode & 0xFF in _UNAVAILABLE:
            log.warning("The database refused a transaction: %s", error)
            raise Refusal(StoreReason.STORAGE_UNAVAILABLE) from error
        raise


async def recall(session: Session, key: str) -> str | None:
    value: str | None = await session.value("SELECT value FROM meta WHERE key = ?", key)
    return value


async def remember(session: Session, key: str, value: str) -> None:
    await session.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)
