"""The number of ways to play on from a position, by which two programs' rules can be compared."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from random import Random

from engine.boards.battle import Battle
from engine.boards.ways import by_squares

MOST_WORK = 2_500_000
"""A few seconds. A unit is the work of making one move that is not ready-made."""
POSITION_WORK = 20
SLIDES_A_UNIT = 50
SAMPLES = 200


def sequences(battle: Battle, plies: int) -> int:
    """Of exactly so many moves. One that ends the battle sooner is not counted."""
    return sum(len(one.legal) for one in _after(battle, plies - 1)) if plies else 1


def is_quick(battle: Battle, plies: int) -> bool:
    """Whether `sequences` would be, going by how many positions it must list and a sample of those."""
    if plies <= 1:
        return True
    parents, counts, positions = [], [], 0
    for parent in _after(battle, plies - 2):
        parents.append(parent)
        counts.append(len(parent.legal))
        positions += counts[-1]
        if (positions + len(parents)) * POSITION_WORK > MOST_WORK:
            return False
    ends, work = list(accumulate(counts)), 0
    sample = Random(0).sample(range(positions), min(positions, SAMPLES))
    for place in sample:
        which = bisect_right(ends, place)
        work += _work(parents[which].play(parents[which].legal[place - ends[which]]))
    return work * positions <= MOST_WORK * len(sample)


def _after(battle: Battle, plies: int) -> Iterator[Battle]:
    if not plies:
        yield battle
        return
    for move in battle.legal:
        yield from _after(battle.play(move), plies - 1)


def _work(battle: Battle) -> int:
    """Of listing its moves. On the octagon, those that take nothing are ready-made."""
    if not battle.game.grid.corner:
        return POSITION_WORK + len(battle.legal)
    captures = sum(len(ways) for ways in by_squares(battle.legal).values() if ways.victims())
    return POSITION_WORK + captures + len(battle.legal) // SLIDES_A_UNIT
