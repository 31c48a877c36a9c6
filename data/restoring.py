"""Putting a backup in the database's place."""

import sqlite3
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from data import backups
from data.audit import audit
from data.database import Session, recall
from data.files import UnusableDatabase, connected, explained, sole_use

_COMPANIONS = ("-wal", "-shm", "-journal")
_LAST_RESTORE = "last_restore"
NUMBERED = ("tables", "rounds", "players")
"""The SQL tables whose ids a control may carry."""


def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Returns where the database that was replaced has been kept, if there was one."""
    if backup.resolve() == database.resolve():
        raise UnusableDatabase(f"{backup} is the database itself, not a backup of it.")
    if faults := audit(backup).faults:
        raise UnusableDatabase(f"{backup} fails its audit, so nothing was changed. {faults[0]}")
    database = database.resolve()
    with sole_use(database), explained(f"Cannot restore to {database}"):
        staged = backups.copy(backup, database.with_name(f"{database.name}.restoring"))
        with connected(staged) as connection:
            # Discord has moved on since the backup: post every table afresh, and register the commands.
            connection.execute("UPDATE deliveries SET version = 0, posts = '{}'")
            connection.execute("DELETE FROM meta WHERE key LIKE 'commands:%'")
            _skip_used_ids(connection, database, now)
        replaced = _set_aside(database, now) if database.exists() else None
        # SQLite would replay the old file's log into the new one.
        for suffix in _COMPANIONS:
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        staged.replace(database)
    return replaced


async def last_restore(session: Session) -> str:
    """A mark that differs after each restore. Empty if there has been none."""
    return await recall(session, _LAST_RESTORE) or ""


def _skip_used_ids(staged: sqlite3.Connection, database: Path, now: datetime) -> None:
    """Controls posted since the backup are still on Discord, and must not come to mean something else.

    The database that gave out their ids may be lost, so numbering goes on from the time in milliseconds,
    which grows faster than any of them. If it can be read, that guards against a clock that is behind.
    """
    last = max(int(1000 * now.timestamp()), _last_id(staged))
    with suppress(UnusableDatabase), connected(database) as replaced:
        last = max(last, _last_id(replaced))
    for name in NUMBERED:
        staged.execute("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
        staged.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last + 1))
    staged.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (_LAST_RESTORE, str(last + 1)))


def _last_id(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0])


def _set_aside(database: Path, now: datetime) -> Path:
    try:
        return backups.take(database, "replaced", now)
    except UnusableDatabase:
        # Too damaged to copy, which may be why it is being replaced.
        target = backups.folder_of(database) / backups.name_for(database, "damaged", now)
        target.parent.mkdir(exist_ok=True)
        return database.replace(target)
