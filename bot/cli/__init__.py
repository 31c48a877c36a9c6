"""The `cmo` command line. Each command imports what it needs when it runs, so that all start quickly."""

import io
import sys

import typer

from bot.cli.demo import demo
from bot.cli.run import run, run_or_demo
from bot.cli.score import score
from bot.cli.simulate import simulate

# A traceback's local variables could hold the token or hidden cards.
app = typer.Typer(
    help="Cripple Mr Onion for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (run, demo, score, simulate):
    app.command()(command)
app.command("run-or-demo", hidden=True)(run_or_demo)


def main() -> None:
    # On Windows, output to a pipe or file would otherwise be in a code page that has no suits.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    app()
