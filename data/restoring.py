"""Putting a backup, or a new database, in the database's place."""

import sqlite3
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from data import backups, schema
from data.audit import audit
from data.database import Session, recall
from data.files import UnusableDatabase, connected, damage_in, explained, is_blank, real, sole_use
from data.ids import NUMBERED

_COMPANIONS = ("-wal", "-shm", "-journal")
_LAST_RESTORE = "last_restore"


def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Returns where the database that was replaced has been kept, if there was one."""
    if real(backup) == real(database):
        raise UnusableDatabase(f"{backup} is the database itself, not a backup of it.")
    if faults := audit(backup).faults:
        raise UnusableDatabase(f"{backup} fails its audit, so nothing was changed. {faults[0]}")
    database = real(database)
    with sole_use(database), explained(f"Cannot restore to {database}"):
        staged = backups.copy(backup, _staging(database))
        with connected(staged) as connection:
            # Discord has moved on since the backup: post every table afresh, and register the commands.
            connection.execute("UPDATE deliveries SET version = 0, posts = '{}'")
            connection.execute("DELETE FROM meta WHERE key LIKE 'commands:%'")
            _skip_used_ids(connection, database, now)
        replaced = None if is_blank(database) else _keep_replaced(database, now)
        _put_in_place(staged, database)
    return replaced


def start_afresh(database: Path, now: datetime) -> date | None:
    """Returns the last day of the backups that this sets aside, if there are any."""
    with sole_use(database), explained(f"Cannot start afresh at {database}"):
        if not is_blank(database):
            _require_unplayed(database)
        staged = _staging(real(database))
        staged.unlink(missing_ok=True)
        schema.prepare(staged)
        with connected(staged) as connection:
            _skip_used_ids(connection, database, now)
        current = [backup for backup in backups.stored(database) if not backup.until]
        until = backups.set_aside(current, now) if current else None
        _put_in_place(staged, real(database))
    return until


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


def _staging(database: Path) -> Path:
    return database.with_name(f"{database.name}.restoring")


def _put_in_place(staged: Path, database: Path) -> None:
    # SQLite would replay the old file's log into the new one.
    for suffix in _COMPANIONS:
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    staged.replace(database)


def _require_unplayed(database: Path) -> None:
    if damage_in(database) or backups.progress(database):
        raise UnusableDatabase(f"{database} is not empty, so nothing was changed. Move it away first.")
    with connected(database) as connection:
        schema.version_of(connection, database)


def _keep_replaced(database: Path, now: datetime) -> Path:
    try:
        return backups.take(database, "replaced", now)
    except UnusableDatabase:
        # Too damaged to copy, which may be why it is being replaced.
        target = backups.folder_of(database) / backups.name_for(database, backups.DAMAGED, now)
        target.parent.mkdir(exist_ok=True)
        return database.replace(target)
