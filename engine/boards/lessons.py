"""A short lesson for each board game: small positions, each with a goal and a few legal moves to try."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.boards.battle import Battle
from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.koom_valley import KOOM_VALLEY
from engine.boards.model import BoardGame, BoardMove, Piece, PieceKind, Side, Square, Way
from engine.boards.thud import THUD

Goal = Callable[[Battle], bool]
"""It is asked of the battle after the learner's move."""

_LURKER = re.compile(r"(?P<square>\w+)(\+(?P<count>[0-9]+)@(?P<entry>\w+))?")
_MIDDLE, _FOOT = ("D5", "M10"), ("D1", "M6")


@dataclass(frozen=True, eq=False)
class Exercise:
    game: BoardGame[Any]
    pieces: Mapping[Square, Piece]
    turn: Side
    goal: Goal
    tries: Mapping[str, str]
    """The moves on offer, by name. One of them meets the goal."""
    part: tuple[Square, Square] | None = None
    """The corners of what matters on a large board."""

    @cached_property
    def battle(self) -> Battle:
        return Battle.begin(self.game, position=self.game.set_up(self.pieces, self.turn, frozenset()))

    def move(self, name: str) -> BoardMove:
        return self.battle.read(self.tries[name])

    def after(self, name: str) -> Battle:
        return self.battle.play(self.move(name))

    @cached_property
    def answer(self) -> str:
        return next(name for name in self.tries if self.goal(self.after(name)))


def _army(side: Side | None, **squares: str) -> dict[Square, Piece]:
    """Squares by kind. `y3+2@y1` is an assassin on y3 with a count of 2, whose entry is y1."""
    return {
        one["square"]: Piece(PieceKind(kind), side, one["entry"], int(one["count"] or 0))
        for kind, listed in squares.items()
        for one in _LURKER.finditer(listed)
    }


def _thud(dwarfs: str, trolls: str) -> dict[Square, Piece]:
    return _army(Side.FIRST, dwarf=dwarfs) | _army(Side.SECOND, troll=trolls) | _army(None, stone="H8")


def _koom(dwarfs: str, trolls: str, rock: Square) -> dict[Square, Piece]:
    return _army(Side.FIRST, dwarf=dwarfs) | _army(Side.SECOND, troll=trolls) | _army(None, rock=rock)


def _chess(assassin: str, pawns: str = "f2 g2 h2", **black: str) -> dict[Square, Piece]:
    return _army(Side.FIRST, king="g1", pawn=pawns, assassin=assassin) | _army(Side.SECOND, **black)


def _takes(count: int) -> Goal:
    return lambda after: len(after.moves[-1].victims) == count


def _takes_on(square: Square) -> Goal:
    return lambda after: square in after.moves[-1].victims


def _threatens(after: Battle) -> bool:
    again = after.game.set_up(after.game.pieces(after.position), after.turn.other, after.house)
    return any(move.victims for move in after.game.moves(again))


def _is_safe(after: Battle) -> bool:
    return not any(after.moves[-1].end in reply.victims for reply in after.legal)


def _leads(after: Battle) -> bool:
    points = after.game.points(after.position)
    return points is not None and points[after.turn.other] > points[after.turn]


def _gains_ground(after: Battle) -> bool:
    move, places = after.moves[-1], after.game.grid.places
    return move.kind is PieceKind.ROCK and places[move.end][1] < places[move.start][1]


def _winds(after: Battle) -> bool:
    return after.moves[-1].way is Way.WIND


def _checks(after: Battle) -> bool:
    return after.game.threatened(after.position) is not None


def _wins(after: Battle) -> bool:
    return after.result is not None and after.result.winner is after.turn.other


_THUD = {
    "slide": Exercise(
        THUD,
        _thud("E6 F6 L10", "K6"),
        Side.FIRST,
        _threatens,
        {"short": "dL10-H7", "line": "dL10-G6", "away": "dL10-G10"},
        _MIDDLE,
    ),
    "hurl": Exercise(
        THUD,
        _thud("D6 E6 F6", "J6 L9"),
        Side.FIRST,
        _takes(1),
        {"hurl": "dF6-J6xJ6", "beside": "dF6-H6", "away": "dF6-F9"},
        _MIDDLE,
    ),
    "step": Exercise(
        THUD,
        _thud("E5 E7 L9", "G6 K5"),
        Side.SECOND,
        _takes(2),
        {"none": "TG6-F6", "single": "TG6-F7xE7", "both": "TG6-F6xE5xE7"},
        _MIDDLE,
    ),
    "shove": Exercise(
        THUD,
        _thud("F5 F7 E10", "K6 L6 M6"),
        Side.SECOND,
        _takes(2),
        {"step": "TK6-J6", "shove": "TK6-G6xF5xF7", "aside": "TK6-J7"},
        _MIDDLE,
    ),
    "score": Exercise(
        THUD,
        _thud("D9 E6 E9 F5 G10 K7", "L6 M9"),
        Side.FIRST,
        _leads,
        {"run": "dK7-G7", "hurl": "dK7-L6xL6", "near": "dE9-K9"},
        _MIDDLE,
    ),
}

_KOOM_VALLEY = {
    "rock": Exercise(
        KOOM_VALLEY,
        _koom("G3 H6", "D3 L2 M3", rock="H5"),
        Side.FIRST,
        _gains_ground,
        {"down": "RH5-H4", "across": "RH5-J5", "dwarf": "dH6-K4"},
        _FOOT,
    ),
    "trap": Exercise(
        KOOM_VALLEY,
        _koom("F7 G10 L10", "G7 K5 M6", rock="E9"),
        Side.FIRST,
        _takes(1),
        {"corner": "dG10-G8", "short": "dL10-J8", "trap": "dL10-H7xG7"},
        _MIDDLE,
    ),
    "trample": Exercise(
        KOOM_VALLEY,
        _koom("F6 H7 M10", "E6 K5 M6", rock="L9"),
        Side.SECOND,
        _takes(2),
        {"once": "TE6-G6xF6", "twice": "TE6-J8xF6xH7", "walk": "TE6-E9"},
        _MIDDLE,
    ),
    "seize": Exercise(
        KOOM_VALLEY,
        _koom("E9 G8", "G6 J6 L10", rock="H7"),
        Side.SECOND,
        _wins,
        {"short": "TL10-K9", "shuffle": "TG6-H6", "third": "TL10-J8"},
        _MIDDLE,
    ),
    "home": Exercise(
        KOOM_VALLEY,
        _koom("G2 G4", "J2 J3 K2", rock="H2"),
        Side.FIRST,
        _wins,
        {"home": "RH2-H1", "back": "RH2-G3", "dwarf": "dG4-G3"},
        _FOOT,
    ),
}

_STEALTH_CHESS = {
    "wind": Exercise(
        STEALTH_CHESS,
        _chess("y2+1@y1", king="g8", pawn="f7 g7 h7"),
        Side.FIRST,
        _winds,
        {"wind": "y2y3", "surface": "y2a1", "pawn": "h2h3"},
    ),
    "surface": Exercise(
        STEALTH_CHESS,
        _chess("y3+6@y1", "a2 b2 c2 g2", king="e6", pawn="f7 g7"),
        Side.FIRST,
        _checks,
        {"wind": "y3y4", "check": "y3c4", "far": "y3a6"},
    ),
    "strike": Exercise(
        STEALTH_CHESS,
        _chess("y2+5@y1", "b2 f2 g2 h2", king="g8", queen="d4", pawn="f7 g7 h7"),
        Side.FIRST,
        _takes_on("d4"),
        {"own": "y2b2", "beside": "y2c3", "queen": "y2d4"},
    ),
    "open": Exercise(
        STEALTH_CHESS,
        _chess("d4", king="g8", rook="d6", pawn="e5 f7 g7 h7"),
        Side.FIRST,
        _takes_on("d6"),
        {"step": "d4d5", "rook": "d4d6", "pawn": "d4e5"},
    ),
    "hide": Exercise(
        STEALTH_CHESS,
        _chess("a4", king="g8", rook="a8", bishop="e7", pawn="f7 g7 h7"),
        Side.FIRST,
        _is_safe,
        {"slurk": "a4y4", "back": "a4a3", "aside": "a4b4"},
    ),
    "mate": Exercise(
        STEALTH_CHESS,
        _chess("z3+10@z1", king="h8", pawn="g7 h7"),
        Side.FIRST,
        _wins,
        {"close": "z3g8", "pawn": "z3h7", "mate": "z3f8"},
    ),
}

LESSONS: Mapping[str, Mapping[str, Exercise]] = {
    THUD.key: _THUD,
    KOOM_VALLEY.key: _KOOM_VALLEY,
    STEALTH_CHESS.key: _STEALTH_CHESS,
}
"""Each game's steps, in order."""
