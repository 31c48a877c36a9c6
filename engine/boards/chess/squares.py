"""The eighty squares as the bits of a number, and what can be reached from each.

Square 0 is y1, 9 is z1 and 79 is z8. The Slurks pad the open board, so a shift by one never wraps onto it.
"""

from collections.abc import Iterable, Iterator

from engine.boards.model import Grid

GRID = Grid("yabcdefghz", 8)
WIDTH = len(GRID.files)
SQUARES = range(WIDTH * GRID.ranks)
NAMES = tuple(f"{GRID.files[square % WIDTH]}{square // WIDTH + 1}" for square in SQUARES)
NUMBERS = {name: square for square, name in enumerate(NAMES)}
MOST_COUNT = 15

EVERYWHERE = (1 << len(SQUARES)) - 1
RANKS = tuple(((1 << WIDTH) - 1) << WIDTH * rank for rank in range(GRID.ranks))
FILES = tuple(sum(1 << square for square in SQUARES[file::WIDTH]) for file in range(WIDTH))
SLURKS = FILES[0] | FILES[-1]
OPEN = EVERYWHERE ^ SLURKS
DARK = sum(1 << square for square in SQUARES if sum(divmod(square, WIDTH)) % 2)

Direction = tuple[int, int]
ALONG_RANK = ((-1, 0), (1, 0))
ALONG_FILE = ((0, -1), (0, 1))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
EVERY_WAY = ALONG_RANK + ALONG_FILE + DIAGONAL
LEAPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))


def bits(*names: str) -> int:
    return sum(1 << NUMBERS[name] for name in names)


def each(squares: int) -> Iterator[int]:
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


def distance(first: int, second: int) -> int:
    """Files plus ranks."""
    return abs(first % WIDTH - second % WIDTH) + abs(first // WIDTH - second // WIDTH)


def spread(squares: int) -> int:
    """These squares of the open board, and those of it next to them."""
    row = squares | squares << 1 | squares >> 1
    return (row | row << WIDTH | row >> WIDTH) & OPEN


def ray(start: int, direction: Direction, within: int = OPEN) -> list[int]:
    """The squares that way, nearest first."""
    rank, file = divmod(start, WIDTH)
    found: list[int] = []
    while True:
        file, rank = file + direction[0], rank + direction[1]
        if not (0 <= file < WIDTH and 0 <= rank < GRID.ranks and within >> rank * WIDTH + file & 1):
            return found
        found.append(rank * WIDTH + file)


def between(start: int, end: int) -> list[int] | None:
    """Nearest to the start first, or None unless the two are in a straight line."""
    for direction in EVERY_WAY:
        if end in (line := ray(start, direction, EVERYWHERE)):
            return line[: line.index(end)]
    return None


def _reach(directions: Iterable[Direction], far: int = 1, within: int = OPEN) -> tuple[int, ...]:
    return tuple(
        sum(1 << square for direction in directions for square in ray(start, direction, within)[:far])
        for start in SQUARES
    )


def _slides(start: int, directions: Iterable[Direction]) -> tuple[int, dict[int, int]]:
    """The squares that could block a slide, and for each set of them, where the slide can end."""
    blockers, table = 0, {0: 0}
    for direction in directions if OPEN >> start & 1 else ():
        along = {0: 0}
        for place, square in enumerate(reversed(ray(start, direction))):
            bit = 1 << square
            blocked = {filled | bit: bit for filled in along} if place else {}
            along = {filled: ends | bit for filled, ends in along.items()} | blocked
        blockers |= max(along)
        table = {filled | more: ends | also for filled, ends in table.items() for more, also in along.items()}
    return blockers, table


def _ranges(entry: int) -> tuple[int, ...]:
    """By count, where an assassin that came in here can surface."""
    ranges = [0]
    for _ in range(MOST_COUNT):
        last = ranges[-1] | 1 << entry
        sideways = (last & ~FILES[-1]) << 1 | (last & ~FILES[0]) >> 1
        ranges.append((last | sideways | last << WIDTH | last >> WIDTH) & EVERYWHERE)
    return tuple(squares & OPEN for squares in ranges)


AROUND = _reach(EVERY_WAY)
"""The open board's squares next to each square."""
STEPS = _reach(EVERY_WAY, within=EVERYWHERE)
"""The same, with the Slurks'."""
ALONG_SLURK = _reach(ALONG_FILE, within=SLURKS)
ASSASSIN_TAKES = _reach(EVERY_WAY, far=2)
"""Where an assassin on the open board captures, if nothing is between."""
ROOK_LINES = _reach(ALONG_RANK + ALONG_FILE, far=WIDTH)
BISHOP_LINES = _reach(DIAGONAL, far=WIDTH)
KNIGHT_LEAPS = _reach(LEAPS)
PAWN_TAKES = (_reach(((-1, 1), (1, 1))), _reach(((-1, -1), (1, -1))))
"""By side."""
RANGES = {entry: _ranges(entry) for entry in each(SLURKS)}
"""By entry and then count, the open board's squares that are no further away."""

_ALONG_RANK = tuple(_slides(square, ALONG_RANK) for square in SQUARES)
_ALONG_FILE = tuple(_slides(square, ALONG_FILE) for square in SQUARES)
_DIAGONAL = tuple(_slides(square, DIAGONAL) for square in SQUARES)


def rook_slides(start: int, filled: int) -> int:
    rank_blockers, rank = _ALONG_RANK[start]
    file_blockers, file = _ALONG_FILE[start]
    return rank[filled & rank_blockers] | file[filled & file_blockers]


def bishop_slides(start: int, filled: int) -> int:
    blockers, table = _DIAGONAL[start]
    return table[filled & blockers]


def queen_slides(start: int, filled: int) -> int:
    return rook_slides(start, filled) | bishop_slides(start, filled)
