"""Thud as the search sees it. It plays for the margin."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.boards.computer.tactics import EVERY, RESTARTS, ROOT, Budget, Tactics
from engine.boards.model import PieceKind, Side
from engine.boards.octagon.position import written
from engine.boards.octagon.squares import NEIGHBOURS, squares
from engine.boards.thud.evaluation import POINT, survey_dwarfs, survey_trolls, worth
from engine.boards.thud.likely_moves import END, SQUARE, START, likely_slides, slides, steps, throws
from engine.boards.thud.rules import TROLL_POINTS, ThudPosition
from engine.computer.characters import Strength

ThudNode = tuple[int, int, int, bool]
"""The dwarfs, the trolls, the stone, and whether the trolls are to move."""

SLACK = 600
"""What taking a dwarf may gain besides the point. Taking a troll may gain twice as much."""
SLIDES, SLIDES_A_PLY = 6, 3
"""How many of the dwarfs' quiet moves are tried, and how many more for each ply that is left."""
LULL = 30
"""After so many moves without a capture, prospects have plainly come to nothing."""


class ThudTactics(Tactics[ThudNode]):
    budgets = {  # noqa: RUF012
        Strength.EASY: Budget(2_500, depth=1, noise=14 * POINT),
        Strength.STEADY: Budget(4_000, depth=2, noise=POINT // 4, width=30),
        Strength.SHARP: Budget(28_000, depth=6, noise=POINT // 100, width=40),
    }
    edge = POINT // 2
    listing_cost = 6
    futility = (900, 3_000)
    passing_depth = 1

    def state(self, position: ThudPosition) -> ThudNode:
        return position.dwarfs, position.trolls, position.stone, position.turn is Side.SECOND

    def text(self, state: ThudNode, move: int) -> str:
        dwarfs, trolls, _, trolls_to_move = state
        start, end = move >> START & SQUARE, move >> END
        if trolls_to_move:
            return written(PieceKind.TROLL, start, end, NEIGHBOURS[end] & dwarfs).text
        return written(PieceKind.DWARF, start, end, trolls & 1 << end).text

    def captures(self, state: ThudNode, gain: int) -> Iterator[int]:
        dwarfs, trolls, stone, trolls_to_move = state
        _, beside, covered, exposed, _ = survey_dwarfs(dwarfs)
        if not trolls_to_move:
            if (targets := trolls & (covered | exposed)) and gain <= TROLL_POINTS * POINT + 2 * SLACK:
                for end in squares(targets):
                    yield from throws(end, dwarfs, dwarfs | trolls | stone)
        elif ends := survey_trolls(trolls)[1] & beside:
            prizes = []
            for end in squares(ends ^ ends & stone):
                victims = (NEIGHBOURS[end] & dwarfs).bit_count()
                if victims * POINT + SLACK < gain:
                    continue
                if not covered >> end & 1:
                    prizes.append((victims, end))
                elif victims > 1 or gain == EVERY:
                    prizes.append((victims - TROLL_POINTS, end))
            for _, end in sorted(prizes, reverse=True):
                yield from throws(end, trolls, dwarfs | trolls | stone)

    def quiet_moves(self, state: ThudNode, depth: int) -> list[int]:
        dwarfs, trolls, stone, trolls_to_move = state
        if trolls_to_move:
            return steps(dwarfs, trolls, stone, every=depth >= ROOT)
        likely = likely_slides(dwarfs, trolls, stone)
        if likely and depth < ROOT:
            return likely[: SLIDES + SLIDES_A_PLY * depth]
        return list(dict.fromkeys(likely + slides(dwarfs, dwarfs | trolls | stone)))

    def after(self, state: ThudNode, move: int) -> ThudNode:
        dwarfs, trolls, stone, trolls_to_move = state
        end = move >> END
        moved = 1 << (move >> START & SQUARE) | 1 << end
        if trolls_to_move:
            return dwarfs & ~NEIGHBOURS[end] if move & RESTARTS else dwarfs, trolls ^ moved, stone, False
        return dwarfs ^ moved, trolls ^ 1 << end if move & RESTARTS else trolls, stone, True

    def evaluate(self, state: ThudNode) -> int:
        dwarfs, trolls, _, trolls_to_move = state
        return -worth(dwarfs, trolls, True) if trolls_to_move else worth(dwarfs, trolls, False)

    def ended(self, state: ThudNode) -> int | None:
        return None if state[0] and state[1] else self.standing(state)

    def standing(self, state: ThudNode) -> int:
        dwarfs, trolls, _, trolls_to_move = state
        margin = POINT * (dwarfs.bit_count() - TROLL_POINTS * trolls.bit_count())
        return -margin if trolls_to_move else margin

    def passed(self, state: ThudNode) -> ThudNode:
        dwarfs, trolls, stone, trolls_to_move = state
        return dwarfs, trolls, stone, not trolls_to_move

    def for_weighing_an_offer(self, quiet: int) -> Tactics[ThudNode]:
        return _FadingProspects(max(0, LULL - quiet))


@dataclass
class _FadingProspects(ThudTactics):
    patience: int

    def evaluate(self, state: ThudNode) -> int:
        standing = self.standing(state)
        return standing + (super().evaluate(state) - standing) * self.patience // LULL
