"""Every board game. This is the engine's only list of them, and storage and the leaderboards follow it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from engine.boards.battle import Battle
from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.chess.lesson import STEALTH_CHESS_LESSON
from engine.boards.chess.pgn import read_pgn, write_pgn
from engine.boards.chess.tactics import ChessTactics
from engine.boards.computer.tactics import Tactics
from engine.boards.koom_valley.lesson import KOOM_VALLEY_LESSON
from engine.boards.koom_valley.rules import KOOM_VALLEY
from engine.boards.koom_valley.tactics import KoomValleyTactics
from engine.boards.lessons import Exercise
from engine.boards.model import BattleResult, BoardGame
from engine.boards.move_list import read_moves, write_moves
from engine.boards.octagon.thud_file import read_thud_file, write_thud_file
from engine.boards.thud.lesson import THUD_LESSON
from engine.boards.thud.rules import THUD
from engine.boards.thud.tactics import ThudTactics


class FileFormat(NamedTuple):
    suffix: str
    read: Callable[[BoardGame[Any], str, Iterable[str]], Battle]
    """From the game, the file's text and the house rules."""
    write: Callable[[Battle, BattleResult | None, Mapping[str, str]], str]
    """From the battle, its result, and PGN's tags for who played and when."""
    holds_house_rules: bool = False


MOVE_LIST = FileFormat("txt", read_moves, lambda battle, *_: write_moves(battle))
THUD_FILE = FileFormat("thud", read_thud_file, lambda battle, *_: write_thud_file(battle))
PGN = FileFormat("pgn", lambda _, text, house: read_pgn(text, house), write_pgn, holds_house_rules=True)


class GameEntry(NamedTuple):
    game: BoardGame[Any]
    tactics: Tactics[Any]
    lesson: Mapping[str, Exercise]
    """Its steps, in order."""
    file: FileFormat = MOVE_LIST


_ENTRIES = (
    GameEntry(THUD, ThudTactics(), THUD_LESSON, THUD_FILE),
    GameEntry(KOOM_VALLEY, KoomValleyTactics(), KOOM_VALLEY_LESSON, THUD_FILE),
    GameEntry(STEALTH_CHESS, ChessTactics(), STEALTH_CHESS_LESSON, PGN),
)

# Each is by the game's key.
BOARD_GAMES = {entry.game.key: entry.game for entry in _ENTRIES}
TACTICS = {entry.game.key: entry.tactics for entry in _ENTRIES}
LESSONS = {entry.game.key: entry.lesson for entry in _ENTRIES}
FILE_FORMATS = {entry.game.key: entry.file for entry in _ENTRIES}
