"""Numbered migrations, recorded in `user_version`."""

import logging
import sqlite3
from functools import cache
from importlib.resources import files
from pathlib import Path

from data import backups
from data.files import OWNER_ONLY, UnusableDatabase, connected, explained, read_only_part, require_sqlite

log = logging.getLogger(__name__)


@cache
def migrations() -> tuple[str, ...]:
    folder = files("data") / "migrations"
    scripts = sorted(folder.iterdir(), key=lambda script: script.name)
    return tuple(script.read_text("utf-8") for script in scripts)


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Refuses one that this version of the bot must not touch."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(migrations()):
        raise UnusableDatabase(f"{path} was written by a newer version of the bot. Upgrade to open it.")
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
    if names and not (version and "meta" in names):
        raise UnusableDatabase(f"{path} is some other program's database.")
    return version


def prepare(path: Path, *, upgrading: bool = True) -> None:
    """Create the file, or back it up and bring it up to date. Unless `upgrading`, only check one."""
    require_sqlite()
    if part := read_only_part(path):
        raise UnusableDatabase(f"Cannot use the database at {path}: {part} is read-only.")
    with explained(f"Cannot use the database at {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(OWNER_ONLY)
    with connected(path) as connection:
        version = version_of(connection, path)
        if version and not upgrading:
            return
        connection.execute("PRAGMA journal_mode = WAL")
        if 0 < version < len(migrations()):
            log.info(
                "Upgrading the database. It is kept as it was in %s", backups.before_upgrade(path, version)
            )
        upgrade(connection, version)


def upgrade(connection: sqlite3.Connection, version: int) -> None:
    for number, script in enumerate(migrations()[version:], version + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
