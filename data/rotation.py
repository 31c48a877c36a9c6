"""The daily backup, and which older ones it may displace."""

import logging
from datetime import datetime, timedelta
from pathlib import Path

from data import backups
from data.audit import audit
from data.backups import DAILY, FAULTY, USUALLY_KEPT, Backup
from data.files import explained

log = logging.getLogger(__name__)


def keep_up(database: Path, kept: int, now: datetime) -> None:
    """Take the day's backup if it is due, and delete those that have had their time."""
    _set_aside_any_that_hold_more(database, now)
    if kept and not any(one.taken.date() == now.date() for one in _routine(database)):
        _take_daily(database, now)
    with explained("Cannot delete an old backup"):
        for backup in _expired(database, kept, now):
            backup.path.unlink(missing_ok=True)


def _set_aside_any_that_hold_more(database: Path, now: datetime) -> None:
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
    unchecked = backups.take(database, "unchecked", now)
    faults = audit(unchecked).faults
    taken = unchecked.with_name(backups.name_for(database, FAULTY if faults else DAILY, now))
    with explained(f"Cannot write the backup {taken}"):
        unchecked.replace(taken)
    if faults:
        log.error("Today's backup fails its audit, so the older ones are kept. %s See `cmo audit`", faults[0])
    else:
        log.info("Backed up to %s", taken)


def _routine(database: Path) -> list[Backup]:
    return [one for one in backups.stored(database) if one.reason in (DAILY, FAULTY) and not one.until]


def _expired(database: Path, kept: int, now: datetime) -> list[Backup]:
    """Each has its end, since they hold the data of people who have been erased."""
    routine = _routine(database)
    dailies = [one for one in routine if one.reason == DAILY]
    failing = routine[-1] if kept and routine and routine[-1].reason == FAULTY else None
    too_old = now - timedelta(days=kept or USUALLY_KEPT)

    def has_had_its_time(backup: Backup) -> bool:
        if backup.until:
            return backup.until < now.date()
        if failing:
            return backup.reason == FAULTY and backup != failing
        return backup not in dailies[-kept:] if kept and backup in dailies else backup.taken < too_old

    abandoned = [one for one in backups.unfinished(database) if one.taken < too_old]
    return [*filter(has_had_its_time, backups.stored(database)), *abandoned]
