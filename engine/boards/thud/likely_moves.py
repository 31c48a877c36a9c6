"""Thud's moves as numbers, and which of a dwarf's hundreds are worth a look.

A troll always takes all that it can, which is legal under either rule: a dwarf that it spared could take it.
"""

from collections.abc import Iterator

from engine.boards.computer.tactics import RESTARTS
from engine.boards.octagon.squares import BOARD, NEIGHBOURS, RAY_MASKS, RAYS, mask, spread, squares
from engine.boards.thud.evaluation import survey_dwarfs, survey_trolls

START, END = 1, 9
"""Where a move's squares are, above the bit that marks a capture."""
SQUARE = 255

RUNNERS = 6
"""How many of the dwarfs that are least needed where they stand may go anywhere."""
# What puts a slide early in the list.
COMPANION = 2
ESCAPE = 8
AIM = 5

_THROWS = {
    end: [
        (ray[length - 1], mask(ray[length - 1 : 2 * length - 1]), mask(ray[: length - 1]), length)
        for ray in rays.values()
        for length in range(1, (len(ray) + 1) // 2 + 1)
    ]
    for end, rays in RAYS.items()
}
"""Every way to land on a square: from where, the line needed, the path that must be empty, and how far."""
_FROM = {end: {start: (line, path) for start, line, path, _ in throws} for end, throws in _THROWS.items()}
_STARTS = {end: mask(starts) for end, starts in _FROM.items()}
_ATTACKS, _GUARDS = (
    {end: [line for _, line, _, length in throws if length in lengths] for end, throws in _THROWS.items()}
    for lengths in ((3, 4), (2,))
)
"""The lines that attack a troll from beyond its step, and those that guard a square where one may land."""
_UP, _DOWN = (
    {start: [ray for step, ray in rays.items() if step * sign > 0] for start, rays in RAY_MASKS.items()}
    for sign in (1, -1)
)


def throws(end: int, army: int, occupied: int) -> list[int]:
    """The hurls, or the steps and shoves, that land on this square."""
    moves, ways, starts = [], _FROM[end], _STARTS[end] & army
    while starts:
        start = starts.bit_length() - 1
        starts ^= 1 << start
        line, path = ways[start]
        if line & army == line and not path & occupied:
            moves.append(RESTARTS | start << START | end << END)
    return moves


def steps(dwarfs: int, trolls: int, stone: int, *, every: bool) -> list[int]:
    """The trolls' quiet moves: out of danger first, and into it only if there is no other."""
    _, beside, covered, _, _ = survey_dwarfs(dwarfs)
    free = BOARD & ~(dwarfs | trolls | stone | beside)
    safe = free & ~covered
    moves = _steps(trolls & covered, safe) + _steps(trolls & ~covered, safe)
    return moves + _steps(trolls, free & covered) if every or not moves else moves


def _steps(trolls: int, ends: int) -> list[int]:
    return [
        start << START | end << END for start in squares(trolls) for end in squares(NEIGHBOURS[start] & ends)
    ]


def slides(dwarfs: int, occupied: int) -> list[int]:
    return [
        start << START | end << END
        for start in squares(dwarfs)
        for end in squares(_seen(start, occupied) & ~occupied)
    ]


def likely_slides(dwarfs: int, trolls: int, stone: int) -> list[int]:
    """Best first: a hunted or stray dwarf joins others, or any dwarf completes a line that has a target."""
    _, _, covered, exposed, around = survey_dwarfs(dwarfs)
    _, landings, _, near = survey_trolls(trolls)
    occupied = dwarfs | trolls | stone
    gaps = landings & exposed
    hunted = spread(gaps) & dwarfs
    safe = BOARD & ~(occupied | spread(landings & ~(covered | occupied)))
    aims = safe & sum(set(_missing(dwarfs, trolls & spread(around), gaps)))

    need = {start: COMPANION * (NEIGHBOURS[start] & dwarfs).bit_count() for start in squares(dwarfs)}
    for start in squares(dwarfs & near):
        need[start] -= ESCAPE if hunted >> start & 1 else 1
    pairs, others = [], dwarfs
    for start in sorted(need, key=need.__getitem__)[:RUNNERS]:
        others ^= 1 << start
        havens = _seen(start, occupied) & safe
        ends = havens & spread(dwarfs ^ 1 << start)
        if not ends and hunted >> start & 1:
            ends = havens & ~near or havens
        pairs += [(start, end) for end in squares(ends)]
    pairs += [(start, end) for end in squares(aims) for start in squares(_seen(end, occupied) & others)]
    ranked = [
        (
            COMPANION * (NEIGHBOURS[end] & (dwarfs ^ 1 << start)).bit_count()
            + AIM * (aims >> end & 1)
            - need[start],
            start << START | end << END,
        )
        for start, end in pairs
    ]
    ranked.sort(reverse=True)
    return [move for _, move in ranked]


def _missing(dwarfs: int, trolls: int, gaps: int) -> Iterator[int]:
    """As bits, the squares that would complete a line to attack one of the trolls or guard a gap."""
    vacant = BOARD ^ dwarfs
    for targets, lines in ((trolls, _ATTACKS), (gaps, _GUARDS)):
        for target in squares(targets):
            for line in lines[target]:
                if (lacking := line & vacant).bit_count() == 1:
                    yield lacking


def _seen(square: int, occupied: int) -> int:
    """Each way from here, the squares up to the first piece and that piece's."""
    seen = 0
    for ray in _UP[square]:
        blockers = ray & occupied
        seen |= ray & (blockers ^ blockers - 1)
    for ray in _DOWN[square]:
        nearest = (ray & occupied | 1).bit_length() - 1
        seen |= ray >> nearest << nearest
    return seen
