"""One game on one board, from its first position to its end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from engine.boards.model import (
    BadMove,
    BattleEnding,
    BattleResult,
    BoardGame,
    BoardMove,
    MoveReason,
    Side,
    legal_moves,
)

APPEARANCES = 3
MOVE_LIMIT = 100
"""Fifty each."""


@dataclass(frozen=True)
class Battle:
    game: BoardGame[Any]
    house: frozenset[str]
    positions: tuple[Any, ...] = field(repr=False)
    """The one before each move, and then the present one."""
    moves: tuple[BoardMove, ...] = ()

    @classmethod
    def begin(cls, game: BoardGame[Any], house: Iterable[str] = (), position: Any = None) -> "Battle":
        chosen = frozenset(house)
        if unknown := sorted(chosen.difference(game.house_rules)):
            raise BadMove(MoveReason.NO_SUCH_HOUSE_RULE, typed=unknown[0])
        return cls(game, chosen, (game.start(chosen) if position is None else position,))

    @property
    def position(self) -> Any:
        return self.positions[-1]

    @property
    def turn(self) -> Side:
        turn: Side = self.position.turn
        return turn

    @property
    def last(self) -> BoardMove | None:
        return self.moves[-1] if self.moves else None

    @cached_property
    def result(self) -> BattleResult | None:
        if result := self.game.result(self.position):
            return result
        # Only every other position has the same side to move.
        if self.positions[::-2].count(self.position) >= APPEARANCES:
            return self.as_it_stands(BattleEnding.REPETITION)
        return self.as_it_stands(BattleEnding.MOVE_LIMIT) if self.position.quiet >= MOVE_LIMIT else None

    @property
    def legal(self) -> Sequence[BoardMove]:
        return () if self.result else legal_moves(self.game, self.position)

    def as_it_stands(self, why: BattleEnding) -> BattleResult:
        """A draw, unless the game is decided on points."""
        first, second = self.game.points(self.position) or (0, 0)
        return BattleResult(None if first == second else Side(second > first), why)

    def read(self, typed: str) -> BoardMove:
        if self.result:
            raise BadMove(MoveReason.BATTLE_OVER)
        return self.game.read(self.position, typed)

    def play(self, move: BoardMove) -> "Battle":
        """The move must be legal."""
        after = self.game.after(self.position, move)
        return replace(self, positions=(*self.positions, after), moves=(*self.moves, move))

    def recall(self, texts: Iterable[str]) -> "Battle":
        """Play stored moves, which were checked when they were made."""
        positions, moves = list(self.positions), list(self.moves)
        for text in texts:
            moves.append(self.game.recall(positions[-1], text))
            positions.append(self.game.after(positions[-1], moves[-1]))
        return replace(self, positions=tuple(positions), moves=tuple(moves))

    def until(self, count: int) -> "Battle":
        """As it stood after so many moves."""
        return replace(self, positions=self.positions[: count + 1], moves=self.moves[:count])
