"""The lesson in Stealth Chess."""

from engine.boards.battle import Battle
from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.lessons import Exercise, Goal, army, wins
from engine.boards.model import Piece, Side, Square, Way


def _pieces(assassin: str, pawns: str = "f2 g2 h2", **black: str) -> dict[Square, Piece]:
    return army(Side.FIRST, king="g1", pawn=pawns, assassin=assassin) | army(Side.SECOND, **black)


def _takes_on(square: Square) -> Goal:
    return lambda after: square in after.moves[-1].victims


def _is_safe(after: Battle) -> bool:
    return not any(after.moves[-1].end in reply.victims for reply in after.legal)


def _winds(after: Battle) -> bool:
    return after.moves[-1].way is Way.WIND


def _checks(after: Battle) -> bool:
    return after.game.threatened(after.position) is not None


STEALTH_CHESS_LESSON = {
    "wind": Exercise(
        STEALTH_CHESS,
        _pieces("y2+1@y1", king="g8", pawn="f7 g7 h7"),
        Side.FIRST,
        _winds,
        {"wind": "y2y3", "surface": "y2a1", "pawn": "h2h3"},
    ),
    "surface": Exercise(
        STEALTH_CHESS,
        _pieces("y3+6@y1", "a2 b2 c2 g2", king="e6", pawn="f7 g7"),
        Side.FIRST,
        _checks,
        {"wind": "y3y4", "check": "y3c4", "far": "y3a6"},
    ),
    "strike": Exercise(
        STEALTH_CHESS,
        _pieces("y2+5@y1", "b2 f2 g2 h2", king="g8", queen="d4", pawn="f7 g7 h7"),
        Side.FIRST,
        _takes_on("d4"),
        {"own": "y2b2", "beside": "y2c3", "queen": "y2d4"},
    ),
    "open": Exercise(
        STEALTH_CHESS,
        _pieces("d4", king="g8", rook="d6", pawn="e5 f7 g7 h7"),
        Side.FIRST,
        _takes_on("d6"),
        {"step": "d4d5", "rook": "d4d6", "pawn": "d4e5"},
    ),
    "hide": Exercise(
        STEALTH_CHESS,
        _pieces("a4", king="g8", rook="a8", bishop="e7", pawn="f7 g7 h7"),
        Side.FIRST,
        _is_safe,
        {"slurk": "a4y4", "back": "a4a3", "aside": "a4b4"},
    ),
    "mate": Exercise(
        STEALTH_CHESS,
        _pieces("z3+10@z1", king="h8", pawn="g7 h7"),
        Side.FIRST,
        wins,
        {"close": "z3g8", "pawn": "z3h7", "mate": "z3f8"},
    ),
}
