"""Refusing to start on a database that has been lost, and saying what can be done about it."""

import shlex
from pathlib import Path

from data import backups
from data.backups import REPLACED, RESCUED, Backup
from data.files import LostDatabase, damage_in, explained, is_blank, log_of

_SQLITE = b"SQLite format 3\0"
_KEEPS_NO_LOG = b"\1\1"
"""The header's two bytes after the page size. A database in use has 2 in each, and a backup 1."""


def refuse_if_lost(database: Path) -> None:
    """A new database in its place would look like a bot that had never been played."""
    with explained(f"Cannot use the database at {database}"):
        blank = is_blank(database)
    refuse_anothers_log(database)
    if not blank and (damage := damage_in(database)):
        raise LostDatabase(f"{database} is damaged ({damage}). {way_back(database)}")
    stored = backups.stored(database)
    reached = 0 if blank else backups.progress(database)
    if stored and (blank or (not reached and any(backups.progress(one.path) for one in stored))):
        raise LostDatabase(gone(database))
    if any(
        one.reason == RESCUED and not one.until and backups.progress(one.path) > reached for one in stored
    ):
        raise LostDatabase(f"{database} is older than what was rescued from it. {way_back(database)}")


def refuse_anothers_log(database: Path) -> None:
    """SQLite would replay a killed bot's log into a backup that had been copied over its database."""
    with explained(f"Cannot use the database at {database}"):
        if is_blank(log_file := log_of(database)) or not database.is_file():
            return
        with database.open("rb") as file:
            header = file.read(len(_SQLITE) + 4)
    if header.startswith(_SQLITE) and header.endswith(_KEEPS_NO_LOG):
        raise LostDatabase(
            f"{database} is a backup, but {log_file} is the log of the database that it replaced, "
            "and would damage it. Move the log away."
        )


def gone(database: Path) -> str:
    return (
        f"{database} is {'empty' if database.exists() else 'missing'}, but it has backups. "
        f"{way_back(database)} To begin again with nothing: cmo start-afresh"
    )


def way_back(database: Path) -> str:
    usable = backups.best_first(database)
    if not usable:
        return "There is no sound backup beside it: give `cmo restore` one from elsewhere."
    best = usable[0]
    replaced = max((one for one in usable if one.reason == REPLACED), default=None)
    if replaced is None or best.taken > replaced.taken:
        return _going_back_to(best)
    # There has been no backup since the operator last restored one, which turned this database down.
    what = f"is of the database that you replaced with a backup on {replaced.taken:%Y-%m-%d}."
    if chosen := next((one for one in usable[1:] if backups.was_replaced_by(replaced, one)), None):
        return f"{_going_back_to(chosen)} {best.path.name} holds more, but it {what}"
    return f"{_going_back_to(best)} That {what}"


def _going_back_to(backup: Backup) -> str:
    return f"Go back to {backup.taken:%Y-%m-%d %H:%M} UTC with {restoring(backup.path)}."


def restoring(backup: Path) -> str:
    return f"`cmo restore {shlex.quote(str(backup))}`"
