"""Thud as the search sees it. It plays for the margin.

A troll always takes all that it can, which is legal under either rule: a dwarf that was spared could take it.
"""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from engine.boards.computer.tactics import RESTARTS, Budget, Tactics
from engine.boards.computer.thud_ground import POINT, dwarf_ground, troll_ground, worth
from engine.boards.model import Kind, Side, Way
from engine.boards.octagon import NEIGHBOURS, RAY_MASKS, RAYS, clear, squares
from engine.boards.octagon_game import written
from engine.boards.thud import TROLL_POINTS, ThudPosition
from engine.computer.characters import Strength

State = tuple[int, int, int, bool]
"""The dwarfs, the trolls, the stone, and whether the trolls are to move."""

START, END = 1, 9
"""Where a move's squares are, above the bit that marks a capture."""
SQUARE = 255
SLACK = POINT
"""What a capture may gain besides its victims."""


class ThudTactics(Tactics[State]):
    budgets = {  # noqa: RUF012
        Strength.EASY: Budget(1_500, depth=1, noise=2 * POINT),
        Strength.STEADY: Budget(6_000, depth=2, noise=POINT // 5, width=40),
        Strength.SHARP: Budget(25_000, noise=2, width=60),
    }
    edge = POINT
    listing_cost = 10
    futility = (POINT,)

    def state(self, position: ThudPosition) -> State:
        return position.dwarfs, position.trolls, position.stone, position.turn is Side.SECOND

    def text(self, state: State, move: int) -> str:
        dwarfs, trolls, _, trolls_to_move = state
        start, end = move >> START & SQUARE, move >> END
        if trolls_to_move:
            return written(Kind.TROLL, start, end, NEIGHBOURS[end] & dwarfs, Way.PLAIN).text
        return written(Kind.DWARF, start, end, trolls & 1 << end, Way.PLAIN).text

    def captures(self, state: State, gain: int) -> Iterable[int]:
        dwarfs, trolls, stone, trolls_to_move = state
        _, beside, covered, _ = dwarf_ground(dwarfs)
        if not trolls_to_move:
            targets = trolls & (beside | covered)
            if not targets or gain > TROLL_POINTS * POINT + 2 * SLACK:
                return ()
            return [move for end in squares(targets) for move in _throws(end, dwarfs, trolls | stone)]
        ends = troll_ground(trolls)[1] & beside & ~stone
        if not ends:
            return ()
        found = []
        for end in squares(ends):
            prize = POINT * (NEIGHBOURS[end] & dwarfs).bit_count()
            if prize + SLACK >= gain:
                prize -= TROLL_POINTS * POINT * (covered >> end & 1)
                found += [(prize, move) for move in _throws(end, trolls, dwarfs | stone)]
        found.sort(reverse=True)
        return map(itemgetter(1), found)

    def quiet_moves(self, state: State, depth: int) -> list[int]:
        dwarfs, trolls, stone, trolls_to_move = state
        if trolls_to_move:
            return _steps(dwarfs, trolls, stone)
        return [
            start << START | end << END
            for start in squares(dwarfs)
            for end in _slides(start, dwarfs | trolls | stone)
        ]

    def after(self, state: State, move: int) -> State:
        dwarfs, trolls, stone, trolls_to_move = state
        end = move >> END
        moved = 1 << (move >> START & SQUARE) | 1 << end
        if trolls_to_move:
            return dwarfs & ~NEIGHBOURS[end] if move & RESTARTS else dwarfs, trolls ^ moved, stone, False
        return dwarfs ^ moved, trolls ^ 1 << end if move & RESTARTS else trolls, stone, True

    def evaluate(self, state: State) -> int:
        dwarfs, trolls, _, trolls_to_move = state
        return -worth(dwarfs, trolls, True) if trolls_to_move else worth(dwarfs, trolls, False)

    def ended(self, state: State) -> int | None:
        return None if state[0] and state[1] else self.standing(state)

    def standing(self, state: State) -> int:
        dwarfs, trolls, _, trolls_to_move = state
        margin = POINT * (dwarfs.bit_count() - TROLL_POINTS * trolls.bit_count())
        return -margin if trolls_to_move else margin

    def passed(self, state: State) -> State:
        dwarfs, trolls, stone, trolls_to_move = state
        return dwarfs, trolls, stone, not trolls_to_move


def _throws(end: int, army: int, others: int) -> Iterator[int]:
    """The hurls, or the steps and shoves, that land on this square."""
    occupied = army | others
    for step, ray in RAY_MASKS[end].items():
        if ray & army:
            blockers = ray & occupied
            start = (blockers & -blockers if step > 0 else blockers).bit_length() - 1
            length = (start - end) // step
            line = RAYS[end][step][length - 1 : 2 * length - 1]
            if len(line) == length:
                for square in line:
                    if not army >> square & 1:
                        break
                else:
                    yield RESTARTS | start << START | end << END


def _steps(dwarfs: int, trolls: int, stone: int) -> list[int]:
    """Out of danger first, and into it last."""
    _, beside, covered, _ = dwarf_ground(dwarfs)
    free = ~(dwarfs | trolls | stone | beside)
    return [
        start << START | end << END
        for starts, ends in (
            (trolls & covered, free & ~covered),
            (trolls & ~covered, free & ~covered),
            (trolls, free & covered),
        )
        for start in squares(starts)
        for end in squares(NEIGHBOURS[start] & ends)
    ]


def _slides(start: int, occupied: int) -> Iterator[int]:
    for step, ray in RAYS[start].items():
        yield from ray[: clear(start, step, occupied)]
