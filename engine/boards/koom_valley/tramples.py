"""All of a Koom Valley troll's tramples, worked out together.

The dwarfs within its reach are numbered from 0, so a set of victims is a number below 65,536. Every set that
can end on one square is then a bit of a single long int, and one jump is a mask and a shift of them all.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from engine.boards.model import BoardMove, PieceKind, Square, Way
from engine.boards.octagon.position import taking
from engine.boards.octagon.squares import NAMES, RAYS, names, squares

JUMPS = {
    square: tuple((1 << ray[0], 1 << ray[1], ray[1]) for ray in rays.values() if len(ray) > 1)
    for square, rays in RAYS.items()
}
"""From each square, each way: the next square's bit, and the bit and number of the one beyond it."""

WALK = 1
"""The bit of the set with no victims."""
_BITS_OF = [tuple(squares(byte)) for byte in range(256)]


@dataclass(frozen=True, slots=True)
class Tramples:
    """The `Ways` of a troll to one square."""

    start: int
    end: int
    dwarfs: tuple[Square, ...]
    sets: int

    def __len__(self) -> int:
        return self.sets.bit_count()

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, BoardMove) or not set(move.victims).issubset(self.dwarfs):
            return False
        victims = sum(1 << self.dwarfs.index(victim) for victim in move.victims)
        return bool(self.sets >> victims & 1) and move == self._move(victims)

    def __iter__(self) -> Iterator[BoardMove]:
        return map(self._move, self._biggest_first(0))

    def part(self, first: int, count: int) -> Sequence[BoardMove]:
        return [self._move(victims) for victims in islice(self._biggest_first(first), count)]

    def victims(self) -> Collection[Square]:
        sparing = _sparing(len(self.dwarfs))
        return {dwarf for place, dwarf in enumerate(self.dwarfs) if self.sets & sparing[place] != self.sets}

    def taking(self, victims: Collection[Square]) -> "Tramples":
        sets, sparing = self.sets, _sparing(len(self.dwarfs))
        for victim in victims:
            sets ^= sets & sparing[self.dwarfs.index(victim)] if victim in self.dwarfs else sets
        return replace(self, sets=sets)

    def fullest(self) -> "Tramples":
        lesser = 0
        for place, sparing in enumerate(_sparing(len(self.dwarfs))):
            lesser |= (self.sets | lesser) >> (1 << place) & sparing
        return replace(self, sets=self.sets ^ self.sets & lesser)

    def _biggest_first(self, skipped: int) -> Iterator[int]:
        for size in reversed(_of_each_size(len(self.dwarfs))):
            if sets := self.sets & size:
                if (count := sets.bit_count()) > skipped:
                    yield from islice(_bits(sets), skipped, None)
                skipped = max(skipped - count, 0)

    def _move(self, victims: int) -> BoardMove:
        taken = tuple(dwarf for place, dwarf in enumerate(self.dwarfs) if victims >> place & 1)
        return taking(PieceKind.TROLL, self.start, self.end, taken, Way.TRAMPLE if taken else Way.PLAIN)


def tramples(start: int, dwarfs: int, occupied: int) -> dict[Square, Tramples]:
    """By their ends."""
    jumps = _jumps_in_reach(start, dwarfs, occupied ^ 1 << start)
    reached = sum({over for some in jumps.values() for over, _ in some})
    if not reached:
        return {}
    sparing = _sparing(reached.bit_count())
    sets, changed = dict.fromkeys(jumps, 0) | {start: WALK}, [start]
    while changed:
        square = changed.pop(0)
        for over, end in jumps[square]:
            place = (reached & over - 1).bit_count()
            more = sets[end] | (sets[square] & sparing[place]) << (1 << place)
            if more != sets[end] and end not in changed:
                changed.append(end)
            sets[end] = more
    sets[start] ^= WALK
    victims = names(reached)
    return {NAMES[end]: Tramples(start, end, victims, some) for end, some in sets.items() if some}


def _jumps_in_reach(start: int, dwarfs: int, occupied: int) -> dict[int, list[tuple[int, int]]]:
    """From each square that the troll might land on: the bit of each dwarf that it can jump, and where to."""
    jumps: dict[int, list[tuple[int, int]]] = {}
    waiting = [start]
    for square in waiting:
        if square not in jumps:
            jumps[square] = [
                (over, end) for over, beyond, end in JUMPS[square] if over & dwarfs and not beyond & occupied
            ]
            waiting += (end for _, end in jumps[square])
    return jumps


@cache
def _sparing(dwarfs: int) -> tuple[int, ...]:
    """For each dwarf, the bits of the sets that leave it out."""
    if not dwarfs:
        return ()
    half = 1 << dwarfs - 1
    return (*(sets | sets << half for sets in _sparing(dwarfs - 1)), (1 << half) - 1)


@cache
def _of_each_size(dwarfs: int) -> tuple[int, ...]:
    """The bits of the sets with no victims, with one, and so on."""
    if not dwarfs:
        return (WALK,)
    fewer, half = _of_each_size(dwarfs - 1), 1 << dwarfs - 1
    return tuple(spared | taken << half for spared, taken in zip((*fewer, 0), (0, *fewer), strict=True))


def _bits(number: int) -> Iterator[int]:
    """Clearing them one at a time would copy the whole long int for each."""
    for byte in re.finditer(rb"[^\0]", number.to_bytes(number.bit_length() // 8 + 1, "little")):
        yield from (8 * byte.start() + bit for bit in _BITS_OF[byte[0][0]])
