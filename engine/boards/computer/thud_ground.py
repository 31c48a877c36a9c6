"""What each of Thud's armies commands, and what a position is worth.

An army is surveyed as if it were alone on the board. That is a little generous, but a move leaves the other
army as it was, so nearly every survey that a search asks for has been made already.
"""

from functools import lru_cache

from engine.boards.octagon import BOARD, RAYS, STEPS, mask, spread

POINT = 100
LONGEST = 7
"""The furthest that a line can throw, since it needs as many squares again to stand on."""
AXES = tuple(step for step in STEPS if step > 0)
ROOM = {
    step: tuple(
        mask(square for square, rays in RAYS.items() if len(rays[step]) >= length)
        for length in range(2 * LONGEST + 2)
    )
    for step in STEPS
}
"""By step and length: the squares with so many more beyond them. It stops a long shift wrapping round."""


def _lines(army: int) -> tuple[int, int, int]:
    """The squares two or more away that its lines can throw to, and how many pairs and threes it has."""
    reach = pairs = threes = 0
    for step in AXES:
        line, length = army & army >> step, 2
        pairs += line.bit_count()
        while line:
            reach |= line >> length * step & ROOM[step][length]
            reach |= line << (2 * length - 1) * step & ROOM[-step][length]
            line &= line >> step
            length += 1
            if length == 3:
                threes += line.bit_count()
    return reach, pairs, threes


@lru_cache(maxsize=1 << 14)
def dwarf_ground(dwarfs: int) -> tuple[int, int, int, int]:
    """Their worth, the squares beside them, those that a hurl covers, and those beside but not covered."""
    covered, pairs, threes = _lines(dwarfs)
    beside = spread(dwarfs) & ~dwarfs
    exposed = beside & ~covered
    worth = POINT * dwarfs.bit_count() + 6 * pairs + 4 * threes + 2 * (covered & ~dwarfs).bit_count()
    return worth - 2 * exposed.bit_count(), beside, covered, exposed


@lru_cache(maxsize=1 << 12)
def troll_ground(trolls: int) -> tuple[int, int, int]:
    """Their worth, the squares that they can land on, and those within two steps of a landing."""
    shoves, pairs, _ = _lines(trolls)
    landings = (spread(trolls) | shoves) & BOARD & ~trolls
    return 4 * POINT * trolls.bit_count() + 3 * pairs, landings, spread(spread(landings))


def worth(dwarfs: int, trolls: int, trolls_to_move: bool) -> int:
    """The margin that the dwarfs can expect at the end."""
    own, _, covered, exposed = dwarf_ground(dwarfs)
    theirs, landings, near = troll_ground(trolls)
    value = own - theirs - 4 * (near & dwarfs).bit_count()
    if trolls_to_move:
        return value + 40 * (trolls & covered).bit_count() ** 2
    return value - 20 * (spread(landings & exposed) & dwarfs).bit_count()
