"""Copies of the database, safe to take while the bot runs, and the folder that holds them."""

import os
import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from data import files
from data.files import OWNER_ONLY, UnusableDatabase, connected, damage_in, explained, is_blank, real
from data.ids import NUMBERED

USUALLY_KEPT = 7
SET_ASIDE_DAYS = 30
DAILY, FAULTY, DAMAGED, RESCUED, REPLACED = "daily", "faulty", "damaged", "rescued", "replaced"
COPY = "is_copy"
"""A key in every backup's `meta`, by which the bot knows one that has been put in the database's place."""
REPLACED_BY = "replaced_by"
"""A key in the `meta` of a database that a restore has replaced: the name of the backup restored."""
_STAMP = "%Y%m%dT%H%M%SZ"
_PARTIAL = ".partial"


@dataclass(frozen=True, order=True)
class Backup:
    taken: datetime
    reason: str
    path: Path
    until: date | None = None
    """The last day of one that has been set aside, which no newer backup displaces."""


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def name_for(database: Path, reason: str, now: datetime) -> str:
    return f"{database.stem}-{now.astimezone(UTC):{_STAMP}}-{reason}.db"


def free_path(database: Path, reason: str, now: datetime) -> Path:
    """In the backups folder. A second backup in one second is named for the next."""
    while os.path.exists(path := folder_of(database) / name_for(database, reason, now)):
        now += timedelta(seconds=1)
    return path


def stored(database: Path, folder: Path | None = None) -> list[Backup]:
    """Oldest first."""
    return [backup for backup in _ours(database, folder) if backup.path.suffix != _PARTIAL]


def unfinished(database: Path) -> list[Backup]:
    return [backup for backup in _ours(database) if backup.path.suffix == _PARTIAL]


def copy(database: Path, target: Path) -> Path:
    """One instant of the database. The target appears whole and checked, or not at all."""
    with connected(database) as source:
        if is_blank(database):
            raise UnusableDatabase(f"{database} is empty.")
        return copy_from(source, target)


def copy_from(source: sqlite3.Connection, target: Path) -> Path:
    partial = target.with_name(target.name + _PARTIAL)
    with explained(f"Cannot write the backup {target}"):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(OWNER_ONLY)
        try:
            # As bytes, since a folder's name need not be UTF-8.
            source.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(real(partial)),))
            if damage_in(partial):
                raise sqlite3.DatabaseError("the copy is damaged")
            with closing(sqlite3.connect(partial, isolation_level=None)) as made:
                made.execute("PRAGMA journal_mode = OFF")
                files.write_meta(made, COPY, 1)
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    return target


def take(database: Path, reason: str, now: datetime) -> Path:
    return copy(database, free_path(database, reason, now))


def before_upgrade(database: Path, version: int) -> Path:
    reason = f"schema-{version}"
    taken = take(database, reason, datetime.now(UTC))
    # An upgrade that fails or is stopped at every restart must not fill the disk.
    for earlier in _ours(database):
        if earlier.reason == reason and earlier.path != taken and earlier.until is None:
            earlier.path.unlink()
    return taken


def set_aside(chosen: list[Backup], now: datetime) -> date:
    """Keep them out of the rotation, by a last day in their names. One that has a last day keeps it."""
    until = now.astimezone(UTC).date() + timedelta(days=SET_ASIDE_DAYS)
    for backup in chosen:
        if backup.until is None:
            with explained(f"Cannot set {backup.path} aside"):
                files.move(backup.path, backup.path.with_stem(f"{backup.path.stem}-until-{until:%Y%m%d}"))
    return until


def progress(path: Path) -> int:
    """How many ids it has given out, which no erasure, expiry or restore lowers. 0 if it cannot be read."""
    with suppress(UnusableDatabase), connected(path) as connection:
        last_ids = dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))
        return sum(last_ids.get(name, 0) for name in NUMBERED)
    return 0


def was_replaced_by(replaced: Backup, restored: Backup) -> bool:
    with suppress(UnusableDatabase), connected(replaced.path) as connection:
        return files.read_meta(connection, REPLACED_BY) == ascii(restored.path.name)
    return False


def best_first(database: Path) -> list[Backup]:
    """Those not known to be unsound. The newest may not hold the most."""
    usable = [one for one in stored(database) if one.reason not in (FAULTY, DAMAGED)]
    return sorted(
        usable, key=lambda one: (progress(one.path), one.taken, one.reason == RESCUED), reverse=True
    )


def _ours(database: Path, folder: Path | None = None) -> list[Backup]:
    """Only files named as we name them, so that nothing else in the folder is ever deleted."""
    named = re.compile(
        rf"{re.escape(database.stem)}-(\d{{8}}T\d{{6}}Z)-([a-z0-9-]+?)(?:-until-(\d{{8}}))?\.db(\{_PARTIAL})?"
    )
    found, folder = [], folder or folder_of(database)
    with explained("Cannot look for backups"):
        paths = list(folder.iterdir()) if folder.is_dir() else []
    for path in paths:
        if match := named.fullmatch(path.name):
            with suppress(ValueError):  # Digits that are no date.
                until = date.fromisoformat(match[3]) if match[3] else None
                found.append(Backup(datetime.fromisoformat(match[1]), match[2], path, until))
    return sorted(found)
