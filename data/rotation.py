"""The daily backup, and which older ones it may displace."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from data import backups, files
from data.audit import audit
from data.backups import DAILY, FAULTY, USUALLY_KEPT, Backup
from data.files import UnusableDatabase, explained
from data.privacy import erased

log = logging.getLogger(__name__)

_UNCHECKED = "unchecked"


def keep_up(database: Path, kept: int, now: datetime) -> None:
    """Take the day's backup if it is due, and delete those that have had their time."""
    set_aside_any_that_hold_more(database, now)
    try:
        if kept and not _taken_today(database, now, DAILY, FAULTY):
            try:
                _take_daily(database, now)
            except UnusableDatabase:
                # Deleting them may make the room.
                if not _delete_expired(database, kept, now):
                    raise
                _take_daily(database, now)
    finally:
        _delete_expired(database, kept, now)
        erased.drop_unneeded(database, now)


def set_aside_any_that_hold_more(database: Path, now: datetime) -> None:
    reached = backups.progress(database)
    ahead = [
        one for one in backups.stored(database) if not one.until and backups.progress(one.path) > reached
    ]
    # A backup by hand may have been taken since the first look.
    reached = backups.progress(database) if ahead else reached
    if ahead := [one for one in ahead if backups.progress(one.path) > reached]:
        log.warning(
            "Some backups in %s hold play that the database lacks. They are kept until %s, for `cmo restore`",
            backups.folder_of(database),
            backups.set_aside(ahead, now),
        )


def _take_daily(database: Path, now: datetime) -> None:
    # If the bot was stopped during today's audit, the copy is there already.
    copy = _taken_today(database, now, _UNCHECKED)
    unchecked = copy.path if copy else backups.take(database, _UNCHECKED, now)
    faults = audit(unchecked).faults
    taken = backups.free_path(database, FAULTY if faults else DAILY, copy.taken if copy else now)
    with explained(f"Cannot write the backup {taken}"):
        unchecked.replace(taken)
    if faults:
        log.error("Today's backup fails its audit, so a sound one is kept too. %s See `cmo audit`", faults[0])
    else:
        log.info("Backed up to %s", taken)


def _taken_today(database: Path, now: datetime, *reasons: str) -> Backup | None:
    today = (one for one in backups.stored(database) if one.taken.date() == now.date() and not one.until)
    return next((one for one in today if one.reason in reasons), None)


def _delete_expired(database: Path, kept: int, now: datetime) -> bool:
    """Says whether there were any."""
    expired = _expired(database, kept, now)
    with explained("Cannot delete an old backup"):
        for backup in expired:
            files.delete(backup.path)
    return bool(expired)


def _expired(database: Path, kept: int, now: datetime) -> list[Backup]:
    """Each has its end, since they hold the data of people who have been erased."""
    stored = backups.stored(database)
    routine = [one for one in stored if one.reason in (DAILY, FAULTY) and not one.until]
    dailies = [one for one in routine if one.reason == DAILY]
    failing = bool(kept) and not _taken_today(database, now, DAILY)
    too_old = now - timedelta(days=kept or USUALLY_KEPT)

    def has_had_its_time(backup: Backup) -> bool:
        if backup.until:
            return backup.until < now.date()
        if backup.reason == FAULTY and failing and backup != routine[-1]:
            return True
        if backup in dailies and kept and not failing:
            return backup not in dailies[-kept:]
        return backup.taken < too_old

    expired = [*filter(has_had_its_time, stored)]
    spared = _best_sound(database) if failing and expired else None
    # A daily one was cut short by a stop. Any other may still be being written.
    abandoned = [
        one for one in backups.unfinished(database) if one.reason == _UNCHECKED or one.taken < too_old
    ]
    return [one for one in (*expired, *abandoned) if one != spared]


def _best_sound(database: Path) -> Backup | None:
    usable = backups.best_first(database)
    for backup in usable:
        with suppress(UnusableDatabase):
            if not audit(backup.path).faults:
                return backup
    return next(iter(usable), None)
