"""What a lesson is made of: small positions, each with a goal and a few legal moves to try."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.boards.battle import Battle
from engine.boards.model import BoardGame, BoardMove, Piece, PieceKind, Side, Square

Goal = Callable[[Battle], bool]
"""It is asked of the battle after the learner's move."""

_LURKER = re.compile(r"(?P<square>\w+)(\+(?P<count>[0-9]+)@(?P<entry>\w+))?")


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


def army(side: Side | None, **squares: str) -> dict[Square, Piece]:
    """Squares by kind. `y3+2@y1` is an assassin on y3 with a count of 2, whose entry is y1."""
    return {
        one["square"]: Piece(PieceKind(kind), side, one["entry"], int(one["count"] or 0))
        for kind, listed in squares.items()
        for one in _LURKER.finditer(listed)
    }


def takes(count: int) -> Goal:
    return lambda after: len(after.moves[-1].victims) == count


def wins(after: Battle) -> bool:
    return after.result is not None and after.result.winner is after.turn.other
