"""The database as a file: opening it outside the bot, and keeping a second bot off it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

OWNER_ONLY = 0o600
"""The database holds every hidden card."""
OLDEST_SQLITE = (3, 37)
"""For STRICT tables."""
COMPANIONS = ("-wal", "-shm", "-journal")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class UnusableDatabase(Exception):
    """Its text is one line for the operator."""


class DatabaseInUse(UnusableDatabase):
    pass


class LostDatabase(UnusableDatabase):
    """Gone, emptied or damaged, which no restart will cure."""


def is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def real(path: Path) -> Path:
    """`Path.resolve` raises an error of its own on a loop of links, where the system's would say more."""
    return Path(os.path.realpath(path))


def log_of(path: Path) -> Path:
    return Path(f"{real(path)}-wal")


def move(path: Path, target: Path) -> None:
    """With its log, which holds its latest changes."""
    for suffix in ("", *COMPANIONS):
        if os.path.exists(f"{path}{suffix}"):
            os.replace(f"{path}{suffix}", f"{target}{suffix}")


def delete(path: Path) -> None:
    for suffix in (*COMPANIONS, ""):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def is_blank(path: Path) -> bool:
    """Missing, or of no length."""
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def read_only_part(path: Path) -> Path | None:
    """SQLite writes to the file, to its log, and to their folder."""
    parts = (real(path).parent, real(path), log_of(path))
    return next((part for part in parts if os.path.exists(part) and not os.access(part, os.W_OK)), None)


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableDatabase(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Use a newer Python or system."
        )
    # They were optional before 3.38.
    with (
        explained("This Python's SQLite has no JSON functions"),
        closing(sqlite3.connect(":memory:")) as trial,
    ):
        trial.execute("SELECT json_valid('{}')")


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{failure}: {error}") from error


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """A plain connection to a database that must exist already. Safe while the bot runs."""
    require_sqlite()
    with explained(f"Cannot use the database at {path}"):
        if not path.is_file():
            raise UnusableDatabase(
                f"{path} is a folder, not a database."
                if path.is_dir()
                else f"There is no database at {path}."
            )
        # Even a reader makes a log, unless told that nothing can change. A running bot has made one already.
        frozen = read_only_part(path) and not log_of(path).exists()
        address = f"{real(path).as_uri()}?{'mode=ro&immutable=1' if frozen else 'mode=rw'}"
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection:
            yield connection


def read_meta(connection: sqlite3.Connection, key: str) -> str | None:
    row = connection.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return None if row is None else str(row[0])


def write_meta(connection: sqlite3.Connection, key: str, value: str | int) -> None:
    connection.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, str(value)))


def damage_in(path: Path) -> str | None:
    """The first thing that a reading of every page finds wrong."""
    with connected(path) as connection:
        try:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            return str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """The system drops the lock when its process dies, so it is never stale."""
    with explained(f"Cannot use the database at {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{real(path)}.lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise DatabaseInUse(f"Another copy of the bot is using {path}. Stop that one first.") from None
    try:
        yield
    finally:
        lock.release()
