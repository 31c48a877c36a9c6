"""How a Koom Valley position stands: the pieces, the Rock's progress and escort, and the siege of it."""

from functools import cache
from itertools import accumulate

from engine.boards.koom_valley.rules import CAPTORS, LONGEST_WALK
from engine.boards.octagon.squares import BOARD, NAMES, NEIGHBOURS, RAYS, STEPS, distance, mask, rank, spread

DWARF = 100
TROLL = 260
LEVEL = 450
"""So that an even game is worth about as much as a draw."""
HOME = mask(square for square in NAMES if rank(square) == 1)
TO_GO = {square: min(distance(square, end) for end in NAMES if HOME >> end & 1) for square in NAMES}
"""The Rock's moves to rank 1."""
FORWARD = {
    square: mask(ray[0] for ray in rays.values() if ray and TO_GO[ray[0]] < TO_GO[square])
    for square, rays in RAYS.items()
}
WITHIN = {
    square: tuple(accumulate(range(14), lambda bits, _: spread(bits), initial=1 << square))
    for square in NAMES
}
"""By square and distance."""

# What each is worth to the dwarfs, by how many there are.
PROGRESS = (0, 420, 310, 225, 155, 95, 45, 0, -35, -70, -100, -130, -160, -190, -220)
"""By the moves to go."""
ESCORT = (-60, 0, 30, 52, 68, 80, 88, 92, 92)
FOLLOWER = 10
"""A dwarf within two squares of the Rock, and half as much again for being within four."""
OPEN_ROAD = 25
HARMLESS = 700
"""Too few trolls are left to take the Rock."""
THREAT = 35
"""A piece of the side to move could be taken."""

# And to the trolls.
PURSUER = 9
"""A troll within two squares of the Rock, and again for four, and again for six."""
SIEGE = ((0, 10, 30, 70), (35, 70, 160, 200), (130, 330, 380, 400))
"""By the trolls that are next to the Rock, and those that could walk there."""

_AXES = tuple(step for step in STEPS if step > 0)


def worth(dwarfs: int, trolls: int, rock: int, trolls_to_move: bool) -> int:
    """To the dwarfs."""
    around, within = NEIGHBOURS[rock], WITHIN[rock]
    empty = BOARD ^ (dwarfs | trolls | 1 << rock)
    escort, troll_count = around & dwarfs, trolls.bit_count()
    value = (
        LEVEL
        + DWARF * dwarfs.bit_count()
        - TROLL * troll_count
        + ESCORT[escort.bit_count()]
        + FOLLOWER * (dwarfs & within[2]).bit_count()
        + FOLLOWER // 2 * (dwarfs & within[4]).bit_count()
    )
    # Ground counts for more as the trolls thin out.
    value += PROGRESS[TO_GO[rock]] * (16 - troll_count) // 8
    reach = spread(dwarfs)
    if escort and FORWARD[rock] & empty & reach:
        value += OPEN_ROAD

    near = trolls & within[4]
    value -= PURSUER * ((near & within[2]).bit_count() + near.bit_count() + (trolls & within[6]).bit_count())
    if troll_count < CAPTORS:
        value += HARMLESS
    elif near:
        there = min((near & around).bit_count(), CAPTORS - 1)
        coming = min(arrivals(rock, near & ~around, empty), (around & empty).bit_count(), CAPTORS)
        value -= SIEGE[there][coming] * (3 if trolls_to_move else 2) // 2

    if reach & trolls:
        if trolls_to_move:
            value += THREAT * exposed(trolls, dwarfs, empty).bit_count()
        else:
            value -= THREAT * exposed(dwarfs, trolls, empty).bit_count()
    return value


def exposed(pieces: int, enemies: int, empty: int) -> int:
    """Those with an enemy on one side and an empty square on the other, which is how both sides take."""
    found = 0
    for step in _AXES:
        found |= enemies << step & empty >> step | enemies >> step & empty << step
    return found & pieces


def beyond(pieces: int, enemies: int) -> int:
    """The squares on the far side of those pieces from an enemy next to them. Some may be off the board."""
    found = 0
    for step in _AXES:
        found |= (enemies << step & pieces) << step | (enemies >> step & pieces) >> step
    return found


def arrivals(rock: int, trolls: int, empty: int) -> int:
    """How many of these trolls could walk to a square next to the Rock."""
    count = 0
    while trolls:
        troll = trolls.bit_length() - 1
        trolls ^= 1 << troll
        for path in _approaches(rock, troll):
            if path & empty == path:
                count += 1
                break
    return count


@cache
def walks(start: int) -> tuple[tuple[int, int, int], ...]:
    """A troll's: the end, its bit, and the squares that must be empty."""
    return tuple(
        (end, 1 << end, mask(ray[:length]))
        for ray in RAYS[start].values()
        for length, end in enumerate(ray[:LONGEST_WALK], start=1)
    )


@cache
def _approaches(rock: int, troll: int) -> tuple[int, ...]:
    around = NEIGHBOURS[rock]
    return tuple(path for _, end, path in walks(troll) if path & around == end)
