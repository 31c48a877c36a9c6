"""`cmo audit`, `cmo backup`, `cmo restore` and `cmo start-afresh`."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.failure import fail, in_one_line


def audit(
    file: Annotated[Path | None, typer.Argument(help="A backup to check instead of the database.")] = None,
) -> None:
    """Check the database, the ledger's sums and each table's account. The bot may be running."""
    from data import audit as auditing

    with in_one_line():
        path = _found(file) if file else _played_database()
        found = auditing.audit(path)
    for fault in found.faults:
        typer.echo(fault)
    if found.faults:
        fail(f"Faults in {path}: {len(found.faults)}.")
    typer.echo(
        f"No faults in {path}. Accounts: {found.accounts:,}. Transfers: {found.transfers:,}. "
        f"Open tables: {found.open_tables:,}."
    )


def _destination(typed: str) -> Path:
    """A `Path` drops the last slash. Making the folder might put the copy where a disk should be mounted."""
    typed = os.path.expanduser(typed)
    if typed.startswith("~"):
        fail(f"There is no home folder for {typed}.")
    if not os.path.basename(typed) and not os.path.isdir(typed):
        fail(f"There is no folder {typed}. Make it, or mount its disk.")
    return Path(typed)


def backup(
    to: Annotated[
        Path | None,
        typer.Argument(help="A new file, or a folder. By default, the backups folder.", parser=_destination),
    ] = None,
) -> None:
    """Copy the database. The bot may be running."""
    from data import backups

    with in_one_line():
        database = _played_database()
        name = backups.name_for(database, "manual", datetime.now(UTC))
        target = backups.folder_of(database) / name if to is None else to / name if os.path.isdir(to) else to
        if to is not None and target == to and os.path.exists(to):
            fail(f"{to} exists already. Name a new file, or a folder.")
        typer.echo(backups.copy(database, target))


def restore(
    file: Annotated[
        Path | None, typer.Argument(help="The backup to go back to: its path, or its name.")
    ] = None,
) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from data import loss, restoring
    from data.files import explained

    with in_one_line():
        database = _database()
        if file is None:
            fail(f"Missing the backup to restore. {loss.way_back(database)}", 2)
        with explained(f"Cannot use {file}"):
            if not (file := _found(file)).exists():
                fail(f"There is no backup at {file}. {loss.way_back(database)}")
        replaced = restoring.restore(file, database, datetime.now(UTC))
    typer.echo(f"Restored {database} from {file}.")
    if replaced:
        typer.echo(f"What it replaced is kept in {replaced}.")


def start_afresh() -> None:
    """Begin with nothing in place of a lost database, and set its backups aside."""
    from data import restoring

    with in_one_line():
        database = _database()
        until = restoring.start_afresh(database, datetime.now(UTC))
    typer.echo(f"{database} is new and empty.")
    if until:
        typer.echo(f"The old backups are kept until {until}, and then deleted.")


def _database() -> Path:
    from bot.settings import read_settings

    return read_settings().database


def _played_database() -> Path:
    """If it has gone, fails with the way back."""
    from data import backups, loss
    from data.files import explained, is_blank

    database = _database()
    with explained(f"Cannot use the database at {database}"):
        if is_blank(database) and backups.stored(database):
            fail(loss.gone(database))
    loss.refuse_anothers_log(database)
    return database


def _found(file: Path) -> Path:
    """As it is given, or else in the backups folder, from wherever the command is run."""
    from data import backups

    file = Path(os.path.expanduser(file))
    if os.path.exists(file) or file.parent not in (Path(), Path("backups")):
        return file
    stored = backups.folder_of(_database()) / file.name
    return stored if os.path.exists(stored) else file
