"""Positions on the octagon, written as a `.thud` file writes them."""

from engine.boards.battle import Battle
from engine.boards.koom_valley.rules import KOOM_VALLEY
from engine.boards.model import Piece, PieceKind, Side
from engine.boards.octagon.position import DWARF, LETTERS, TROLL
from engine.boards.thud.rules import THUD

DWARFS, TROLLS = Side
PIECES = {"d": DWARF, "T": TROLL, "R": Piece(PieceKind.STONE, None)}


def _battle(game, pieces, turn, house=()):
    position = game.set_up({one[1:]: PIECES[one[0]] for one in pieces.split()}, turn, frozenset(house))
    return Battle.begin(game, house, position)


def thud(pieces, turn=DWARFS, *house):
    return _battle(THUD, pieces, turn, house)


def koom(pieces, turn=DWARFS):
    return _battle(KOOM_VALLEY, pieces, turn)


def standing(battle):
    return {LETTERS[piece.kind] + square for square, piece in battle.game.pieces(battle.position).items()}


def legal(battle, beginning=""):
    return {move.text for move in battle.legal if move.text.startswith(beginning)}


def captures(battle):
    return {move.text for move in battle.legal if move.victims}


def play(battle, moves):
    for text in moves.split():
        (move,) = (move for move in battle.legal if move.text == text)
        battle = battle.play(move)
    return battle


def wander(battle, plies):
    """Moves that take nothing, leave the Rock alone and never repeat a position."""
    for _ in range(plies):
        quiet = (
            battle.play(move) for move in battle.legal if not move.victims and move.kind is not PieceKind.ROCK
        )
        battle = next(after for after in quiet if after.position not in battle.positions)
    return battle
