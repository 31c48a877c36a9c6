"""The board of Thud and Koom Valley Thud, as bits.

A square is the number `16 * file + rank`, both counted from 0, and a set of squares is an int of those bits.
The sixteenth rank is never on the board, so a shift by one step cannot wrap round from one file to the next.
Counting upwards goes by file and then rank, which is the order in which victims are written.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, takewhile

from engine.boards.model import Grid, Square

GRID = Grid("ABCDEFGHJKLMNOP", ranks=15, corner=5)
WIDTH = 16
STEPS = (-WIDTH - 1, -WIDTH, -WIDTH + 1, -1, 1, WIDTH - 1, WIDTH, WIDTH + 1)
"""What each direction adds to a square."""

NUMBERS: Mapping[Square, int] = {name: WIDTH * file + rank for name, (file, rank) in GRID.places.items()}
NAMES: Mapping[int, Square] = {number: name for name, number in NUMBERS.items()}


def mask(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def named(names: Iterable[Square]) -> int:
    return mask(NUMBERS[name] for name in names)


def squares(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def names(bits: int) -> tuple[Square, ...]:
    return tuple(map(NAMES.__getitem__, squares(bits)))


BOARD = mask(NAMES)
RAYS: Mapping[int, Mapping[int, tuple[int, ...]]] = {
    square: {step: tuple(takewhile(NAMES.__contains__, count(square + step, step))) for step in STEPS}
    for square in NAMES
}
"""By square and step: the squares from there to the edge, nearest first."""
RAY_MASKS = {square: {step: mask(ray) for step, ray in rays.items()} for square, rays in RAYS.items()}
NEIGHBOURS = {square: mask(ray[0] for ray in rays.values() if ray) for square, rays in RAYS.items()}


def rank(square: int) -> int:
    """As it is written, from 1."""
    return square % WIDTH + 1


def distance(one: int, other: int) -> int:
    """In single steps."""
    return max(abs(one // WIDTH - other // WIDTH), abs(one % WIDTH - other % WIDTH))


def step_towards(start: int, end: int) -> int | None:
    """If they are two squares on a straight line."""
    return next((step for step, ray in RAY_MASKS[start].items() if ray >> end & 1), None)


def shift(bits: int, step: int) -> int:
    return (bits << step if step > 0 else bits >> -step) & BOARD


def spread(bits: int) -> int:
    """These squares and all that are next to them."""
    bits |= bits << 1 | bits >> 1
    return (bits | bits << WIDTH | bits >> WIDTH) & BOARD


def clear(square: int, step: int, occupied: int) -> int:
    """How many empty squares there are in that direction, before a piece or the edge."""
    blockers = RAY_MASKS[square][step] & occupied
    if not blockers:
        return len(RAYS[square][step])
    nearest = (blockers & -blockers if step > 0 else blockers).bit_length() - 1
    return (nearest - square) // step - 1


def line(square: int, step: int, pieces: int) -> int:
    """The length of the unbroken line whose front piece stands here, facing that way."""
    return 1 + clear(square, -step, ~pieces)
