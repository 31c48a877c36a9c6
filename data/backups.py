"""Copies of the database, safe to take while the bot runs, and the folder that keeps the recent ones."""

import os
import re
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from data.files import OWNER_ONLY, connected, explained

USUALLY_KEPT = 7
DAILY = "daily"
_STAMP = "%Y%m%dT%H%M%SZ"
_PARTIAL = ".partial"


@dataclass(frozen=True, order=True)
class Backup:
    taken: datetime
    reason: str
    path: Path


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def name_for(database: Path, reason: str, now: datetime) -> str:
    return f"{database.stem}-{now.astimezone(UTC):{_STAMP}}-{reason}.db"


def stored(database: Path) -> list[Backup]:
    """Oldest first."""
    return [backup for backup in _ours(database) if backup.path.suffix != _PARTIAL]


def copy(database: Path, target: Path) -> Path:
    """One instant of the database. The target appears whole and checked, or not at all."""
    partial = target.with_name(target.name + _PARTIAL)
    with connected(database) as source, explained(f"Cannot write the backup {target}"):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(OWNER_ONLY)
        try:
            source.execute("VACUUM INTO ?", (str(partial.resolve()),))
            _check(partial)
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    return target


def take(database: Path, reason: str, now: datetime) -> Path:
    return copy(database, folder_of(database) / name_for(database, reason, now))


def before_upgrade(database: Path, version: int) -> Path:
    reason = f"schema-{version}"
    taken = take(database, reason, datetime.now(UTC))
    # An upgrade that fails at every restart must not fill the disk.
    for earlier in stored(database):
        if earlier.reason == reason and earlier.path != taken:
            earlier.path.unlink()
    return taken


def keep_up(database: Path, kept: int, now: datetime) -> Path | None:
    """Take the day's backup if it is due, and delete those that have had their time."""
    due = kept and not any(b.reason == DAILY and b.taken.date() == now.date() for b in stored(database))
    taken = take(database, DAILY, now) if due else None
    dailies = [backup for backup in stored(database) if backup.reason == DAILY]
    newest = dailies[-kept:] if kept else []
    # The others go by age. None may stay for ever: they hold the data of people since erased.
    too_old = now - timedelta(days=kept or USUALLY_KEPT)
    with explained("Cannot delete an old backup"):
        for backup in _ours(database):
            if backup not in newest and (backup.taken < too_old or (kept and backup in dailies)):
                backup.path.unlink(missing_ok=True)
    return taken


def _ours(database: Path) -> list[Backup]:
    """Only files named as we name them, so that nothing else in the folder is ever deleted."""
    named = re.compile(rf"{re.escape(database.stem)}-(\d{{8}}T\d{{6}}Z)-([a-z0-9-]+)\.db(\{_PARTIAL})?")
    return sorted(
        Backup(datetime.fromisoformat(match[1]), match[2], path)
        for path in folder_of(database).glob("*")
        if (match := named.fullmatch(path.name))
    )


def _check(path: Path) -> None:
    with connected(path) as connection:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("the copy is damaged")
