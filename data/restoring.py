"""Putting a backup in the database's place."""

from datetime import datetime
from pathlib import Path

from data import backups
from data.audit import audit
from data.files import UnusableDatabase, connected, explained, sole_use

_COMPANIONS = ("-wal", "-shm", "-journal")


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
        replaced = _set_aside(database, now) if database.exists() else None
        # SQLite would replay the old file's log into the new one.
        for suffix in _COMPANIONS:
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        staged.replace(database)
    return replaced


def _set_aside(database: Path, now: datetime) -> Path:
    try:
        return backups.take(database, "replaced", now)
    except UnusableDatabase:
        # Too damaged to copy, which may be why it is being replaced.
        target = backups.folder_of(database) / backups.name_for(database, "damaged", now)
        target.parent.mkdir(exist_ok=True)
        return database.replace(target)
