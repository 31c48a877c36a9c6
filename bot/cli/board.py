"""`cmo board`: the board games, for people and for other programs."""

from typing import Annotated

import typer

from bot.cli.failure import fail
from bot.ui.text import say


def board(
    game: Annotated[
        str | None, typer.Argument(help="Such as thud, koom-valley or stealth-chess. With --batch, a file.")
    ] = None,
    moves: Annotated[
        list[str] | None,
        typer.Argument(help="Moves, like dO11-O9 or e2e4; or a file of them, PGN, .thud, or - for input."),
    ] = None,
    rules: Annotated[
        list[str] | None,
        typer.Option("--rules", "--rule", "-r", help="House rules: must-capture in Thud, regicide in chess."),
    ] = None,
    count: Annotated[
        int | None, typer.Option(help="Count the sequences of so many plies: up to 3, or 4 in chess.")
    ] = None,
    batch: Annotated[
        bool, typer.Option("--batch", help="Answer JSON lines from a file or standard input.")
    ] = False,
) -> None:
    """Show a position in Thud, Koom Valley Thud or Stealth Chess."""
    if batch and (rules or count is not None):
        fail(say("board_cli.batch.options"), status=2)
    # Imported here so that every other command starts without the boards' tables.
    if batch:
        from bot.cli.board_batch import answer_file

        answer_file([game or "-", *(moves or ())])
    else:
        from bot.cli.board_position import show

        show(game, moves or [], rules or [], count)
