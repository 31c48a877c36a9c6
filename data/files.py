"""The database as a file: opening it outside the bot, and keeping a second bot off it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

OWNER_ONLY = 0o600
"""The database holds every hidden card."""


class UnusableDatabase(Exception):
    """Its text is one line for the operator."""


class DatabaseInUse(UnusableDatabase):
    pass


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{failure}: {error}") from error


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """A plain connection to a database that must exist already. Safe while the bot runs."""
    with explained(f"Cannot use the database at {path}"):
        if not path.is_file():
            raise UnusableDatabase(
                f"{path} is a folder, not a database."
                if path.is_dir()
                else f"There is no database at {path}."
            )
        address = f"{path.resolve().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection:
            yield connection


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """The system drops the lock when its process dies, so it is never stale."""
    with explained(f"Cannot use the database at {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise DatabaseInUse(f"Another copy of the bot is using {path}. Stop that one first.") from None
    try:
        yield
    finally:
        lock.release()
