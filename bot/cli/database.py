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
        path = file or _database()
        found = auditing.audit(path)
    for fault in found.faults:
        typer.echo(fault)
    if found.faults:
        fail(f"Faults in {path}: {len(found.faults)}.")
    typer.echo(
        f"No faults in {path}. Accounts: {found.accounts:,}. Transfers: {found.transfers:,}. "
        f"Open tables: {found.open_tables:,}."
    )


def backup(
    to: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. By default, the backups folder.")
    ] = None,
) -> None:
    """Copy the database. The bot may be running."""
    from data import backups

    with in_one_line():
        database = _database()
        name = backups.name_for(database, "manual", datetime.now(UTC))
        target = backups.folder_of(database) / name if to is None else to / name if os.path.isdir(to) else to
        if to is not None and target == to and os.path.exists(to):
            fail(f"{to} exists already. Name a new file, or a folder.")
        typer.echo(backups.copy(database, target))


def restore(file: Annotated[Path, typer.Argument(help="The backup to go back to.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from data import restoring

    with in_one_line():
        database = _database()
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
