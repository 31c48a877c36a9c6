"""The commands of `cmo`. Each imports what it needs when it runs, so that all start quickly."""

import io
import os
import sys
from typing import Annotated

import typer

from bot.cli.board import board
from bot.cli.database import audit, backup, restore, start_afresh
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.run import change_application, run, run_or_demo
from bot.cli.score import score
from bot.cli.simulate import simulate

# A traceback's local variables could hold the token or hidden cards.
app = typer.Typer(
    help="Cripple Mr Onion for Discord.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    run,
    demo,
    score,
    board,
    simulate,
    doctor,
    audit,
    backup,
    restore,
    start_afresh,
    change_application,
):
    app.command()(command)
app.command("run-or-demo", hidden=True)(run_or_demo)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"cmo {version('cripple-mr-onion')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def run_command_line() -> None:
    # On Windows, output to a pipe or file would otherwise be in a code page that has no suits.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], standalone_mode=False))
    except typer.TyperException as mistake:
        # Typer would draw the usage and a box around it.
        typer.echo(f"{' '.join(mistake.format_message().split())} (see cmo --help)", err=True)
        sys.exit(mistake.exit_code)
    except typer.Abort:
        sys.exit(1)
    except OSError as error:
        _drop_unwritable_output()
        typer.echo(f"Cannot go on: {error}", err=True)
        sys.exit(1)


def _drop_unwritable_output() -> None:
    """Python would try it again on the way out, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
