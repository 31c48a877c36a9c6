"""`cmo board GAME`: the position after some moves, and the sequences from it."""

import os
import re
from typing import Any

import typer

from bot.boards.words import game_name
from bot.cli.board_diagram import diagram
from bot.cli.board_words import bad_move, game_named, house_rules, no_such_game, why
from bot.cli.failure import fail
from bot.cli.json_lines import open_input
from bot.saved_text import decoded
from bot.ui.text import say
from engine.boards.battle import Battle
from engine.boards.chess.pgn import read_pgn
from engine.boards.counting import is_quick, sequences
from engine.boards.model import BadMove, BoardGame
from engine.boards.move_list import LONGEST_RECORD, BadRecord, lines
from engine.boards.octagon import GRID
from engine.boards.thud_file import is_set_up, read_thud_file

MOST_PLIES = {"thud": 3, "koom-valley": 3, "stealth-chess": 4}
"""One more would take minutes, or hours."""

_FILE_NAME = re.compile(r"-|.*\.[A-Za-z]{3,4}|[^\s/\\]*[/\\]\S*")


def show(name: str | None, moves: list[str], rules: list[str], plies: int | None) -> None:
    if (game := game_named(name)) is None:
        fail(no_such_game(), status=2)
    if plies is not None and not 0 <= plies <= MOST_PLIES[game.key]:
        fail(say("board_cli.too_deep", game=game_name(game), most=MOST_PLIES[game.key]), status=2)
    battle = _battle(game, moves, house_rules(rules))
    if plies and not is_quick(battle, plies):
        fail(say("board_cli.too_many", count=plies, fewer=plies - 1), status=2)
    typer.echo(diagram(battle))
    if plies is not None:
        typer.echo(say("board_cli.sequences", count=plies, sequences=sequences(battle, plies)))


def _battle(game: BoardGame[Any], moves: list[str], house: list[str]) -> Battle:
    is_file = len(moves) == 1 and (os.path.isfile(moves[0]) or bool(_FILE_NAME.fullmatch(moves[0])))
    # Words that were quoted together stay together.
    text = _text_of(moves[0]) if is_file else " ".join(f",{one}," if " " in one else one for one in moves)
    try:
        if game.grid == GRID:
            return read_thud_file(game, text, house)
        return read_pgn(text, house)
    except BadRecord as error:
        if is_file and game.grid != GRID and error.number == 1 and is_set_up(next(lines(text))[1]):
            fail(say("board_cli.not_chess", path=moves[0]))
        problem = bad_move(error.number, error.typed, error) if error.number else why(error)
        fail(
            say("board_cli.in_file", path=moves[0], line=error.line, problem=problem) if is_file else problem
        )
    except BadMove as error:
        fail(why(error))


def _text_of(path: str) -> str:
    with open_input(path) as file:
        # No character takes over four bytes, so a file that is cut short here is still refused as too long.
        text = decoded(file.read(4 * (LONGEST_RECORD + 2)))
    if len(text) <= LONGEST_RECORD and not any(lines(text)):
        fail(say("board_cli.empty", path=path))
    return text
