"""Koom Valley Thud as the search sees it.

Each side has hundreds of quiet moves, and few matter. Below the root it tries only those that bear on the
Rock, attack a piece or save one.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from engine.boards.computer.tactics import EVERY, RESTARTS, ROOT, WIN, Budget, Tactics
from engine.boards.koom_valley.evaluation import (
    DWARF,
    FORWARD,
    HOME,
    TROLL,
    WITHIN,
    arrivals,
    beyond,
    exposed,
    walks,
    worth,
)
from engine.boards.koom_valley.rules import CAPTORS, KoomPosition, caught, rock_ends
from engine.boards.koom_valley.tramples import JUMPS
from engine.boards.model import PieceKind, Side
from engine.boards.octagon.position import written
from engine.boards.octagon.squares import (
    BOARD,
    NEIGHBOURS,
    RAY_MASKS,
    RAYS,
    distance,
    mask,
    rank,
    spread,
    squares,
)
from engine.computer.characters import Strength

KoomValleyNode = tuple[int, int, int, int, bool]
"""The dwarfs, the trolls, the Rock's square, its furthest rank, and whether the trolls are to move."""

START, END, VICTIMS = 1, 9, 17
"""Where a move's parts are, above the bit that marks progress."""
SQUARE = 255
SLACK = 150
"""What a capture may gain besides its victims."""
ESCAPES = 3
"""How many squares are tried for a piece that is in danger."""
MOST_TRAMPLES = 60
"""How many are tried for one troll. A lattice of dwarfs gives it thousands, at every step of a search."""


class KoomValleyTactics(Tactics[KoomValleyNode]):
    budgets = {  # noqa: RUF012
        Strength.EASY: Budget(2_000, depth=1, noise=2 * DWARF),
        Strength.STEADY: Budget(4_000, depth=2, noise=DWARF // 2, width=20),
        Strength.SHARP: Budget(18_000, noise=3, width=30),
    }
    edge = DWARF
    listing_cost = 5
    futility = (TROLL,)

    def state(self, position: KoomPosition) -> KoomValleyNode:
        return (
            position.dwarfs,
            position.trolls,
            position.rock,
            position.furthest,
            position.turn is Side.SECOND,
        )

    def text(self, state: KoomValleyNode, move: int) -> str:
        start = move >> START & SQUARE
        kind = PieceKind.TROLL if state[4] else PieceKind.ROCK if start == state[2] else PieceKind.DWARF
        return written(kind, start, move >> END & SQUARE, move >> VICTIMS).text

    def captures(self, state: KoomValleyNode, gain: int) -> Iterable[int]:
        """A move that wins at once is the only one worth trying, even at the root."""
        dwarfs, trolls, rock, _, trolls_to_move = state
        empty, around = BOARD ^ (dwarfs | trolls | 1 << rock), NEIGHBOURS[rock]
        if not trolls_to_move:
            if around & HOME and (home := rock_ends(rock, dwarfs, trolls) & HOME):
                return (RESTARTS | rock << START | home.bit_length() - 1 << END,)
            return _catches(dwarfs, trolls, rock, empty, gain)
        if (around & trolls).bit_count() == CAPTORS - 1:
            for start in squares(trolls & WITHIN[rock][4] & ~around):
                for end, bit, path in walks(start):
                    if bit & around and path & empty == path:
                        return (start << START | end << END,)
        return _tramples(dwarfs, trolls, rock, empty, gain)

    def quiet_moves(self, state: KoomValleyNode, depth: int) -> list[int]:
        dwarfs, trolls, rock, furthest, trolls_to_move = state
        empty = BOARD ^ (dwarfs | trolls | 1 << rock)
        if trolls_to_move:
            moves = _likely_walks(dwarfs, trolls, rock, empty)
        else:
            ends = rock_ends(rock, dwarfs, trolls)
            onward, aside = (
                [(rank(end) < furthest) | rock << START | end << END for end in squares(some)]
                for some in (ends & FORWARD[rock], ends & ~FORWARD[rock])
            )
            moves = onward + _likely_slides(dwarfs, trolls, rock, empty) + aside
        if moves and depth < ROOT:
            return moves
        rest = _every_walk(trolls, empty) if trolls_to_move else _every_slide(dwarfs, trolls, empty)
        return list(dict.fromkeys((*moves, *rest)))

    def after(self, state: KoomValleyNode, move: int) -> KoomValleyNode:
        dwarfs, trolls, rock, furthest, trolls_to_move = state
        start, end = move >> START & SQUARE, move >> END & SQUARE
        if trolls_to_move:
            return dwarfs ^ move >> VICTIMS, trolls ^ 1 << start ^ 1 << end, rock, furthest, False
        if start == rock:
            return dwarfs, trolls, end, rank(end) if move & RESTARTS else furthest, True
        return dwarfs ^ 1 << start ^ 1 << end, trolls ^ move >> VICTIMS, rock, furthest, True

    def evaluate(self, state: KoomValleyNode) -> int:
        dwarfs, trolls, rock, _, trolls_to_move = state
        value = worth(dwarfs, trolls, rock, trolls_to_move)
        return -value if trolls_to_move else value

    def ended(self, state: KoomValleyNode) -> int | None:
        dwarfs, trolls, rock, _, trolls_to_move = state
        if trolls_to_move:
            return -WIN if HOME >> rock & 1 or not trolls else None
        if (NEIGHBOURS[rock] & trolls).bit_count() >= CAPTORS:
            return -WIN
        return None if dwarfs else self.stuck(state)

    def stuck(self, state: KoomValleyNode) -> int:
        dwarfs, trolls, _, _, trolls_to_move = state
        return -WIN if (dwarfs if trolls_to_move else trolls.bit_count() >= CAPTORS) else 0

    def in_check(self, state: KoomValleyNode) -> bool:
        dwarfs, trolls, rock, _, trolls_to_move = state
        around = NEIGHBOURS[rock]
        if trolls_to_move:
            return bool(around & HOME and rock_ends(rock, dwarfs, trolls) & HOME)
        if (around & trolls).bit_count() < CAPTORS - 1:
            return False
        empty = BOARD ^ (dwarfs | trolls | 1 << rock)
        return arrivals(rock, trolls & WITHIN[rock][4] & ~around, empty) > 0

    def passed(self, state: KoomValleyNode) -> KoomValleyNode:
        dwarfs, trolls, rock, furthest, trolls_to_move = state
        return dwarfs, trolls, rock, furthest, not trolls_to_move


def _catches(dwarfs: int, trolls: int, rock: int, empty: int, gain: int) -> list[int]:
    """The most trolls first, and by the dwarf that is furthest from the Rock."""
    found = []
    for end in squares(beyond(trolls, dwarfs) & empty):
        victims = caught(end, dwarfs, trolls)
        if (count := victims.bit_count()) * TROLL + 2 * SLACK >= gain:
            move = RESTARTS | end << END | victims << VICTIMS
            ways = [
                (count, distance(start, rock), move | start << START)
                for start in squares(dwarfs & _star(end))
                if not _path(start, end) & ~empty
            ]
            found += ways if gain == EVERY or not ways else [max(ways)]
    return [move for *_, move in sorted(found, reverse=True)]


def _tramples(dwarfs: int, trolls: int, rock: int, empty: int, gain: int) -> list[int]:
    """The most dwarfs first, and to the end that is nearest the Rock. One that ends next to it may win."""
    if not (open_dwarfs := exposed(dwarfs, trolls, empty)):
        return []
    found = [
        (
            victims.bit_count(),
            -distance(end, rock),
            RESTARTS | start << START | end << END | victims << VICTIMS,
        )
        for start in squares(trolls & spread(open_dwarfs))
        for end, victims in _some_tramples(start, dwarfs, BOARD ^ empty)
        if victims.bit_count() * DWARF + SLACK >= gain or NEIGHBOURS[rock] >> end & 1
    ]
    return [move for *_, move in sorted(found, reverse=True)]


def _some_tramples(start: int, dwarfs: int, occupied: int) -> set[tuple[int, int]]:
    """Each one's end and victims. It goes as far as it can first, so the long ones are among them."""
    occupied ^= 1 << start
    found: set[tuple[int, int]] = set()
    waiting = [(start, 0)]
    while waiting and len(found) < MOST_TRAMPLES:
        square, victims = waiting.pop()
        for over, landing, end in JUMPS[square]:
            if not over & dwarfs or over & victims or landing & occupied:
                continue
            if (reached := (end, victims | over)) not in found:
                found.add(reached)
                waiting.append(reached)
    return found


def _likely_slides(dwarfs: int, trolls: int, rock: int, empty: int) -> list[int]:
    """To each square that matters, only the dwarf that is least needed where it is."""
    around, within = NEIGHBOURS[rock], WITHIN[rock]
    quiet = empty & ~beyond(trolls, dwarfs)
    safe = quiet & ~exposed(empty, trolls, empty)
    contact = spread(trolls)
    in_danger = exposed(dwarfs, trolls, empty)
    urgent = safe & (around | contact & (within[3] | spread(dwarfs)) | beyond(in_danger, trolls))
    wanted = urgent | safe & spread(FORWARD[rock])
    if (around & trolls).bit_count() >= CAPTORS - 1:
        wanted |= quiet & within[2]
    first: list[int] = []
    second: list[int] = []
    for some in (in_danger, dwarfs & ~within[3] & ~in_danger, dwarfs & within[3] & ~around & ~in_danger):
        for start in squares(some):
            for end in squares(wanted & _star(start)):
                if not _path(start, end) & ~empty:
                    (first if urgent >> end & 1 else second).append(start << START | end << END)
                    if some is not in_danger:
                        wanted ^= 1 << end
    for start in squares(dwarfs & around & ~in_danger):
        second += (
            start << START | end << END
            for end in squares(wanted & _star(start))
            if not _path(start, end) & ~empty
        )
    for start in squares(in_danger):
        ends = [
            end
            for end in squares(NEIGHBOURS[start] & safe)
            if start << START | end << END not in first + second
        ]
        first += (start << START | end << END for end in ends[:ESCAPES])
    return first + second


def _likely_walks(dwarfs: int, trolls: int, rock: int, empty: int) -> list[int]:
    """To the Rock, then to attack a dwarf, then each troll's best ways to get nearer or out of danger."""
    around, within = NEIGHBOURS[rock], WITHIN[rock]
    contact = spread(dwarfs)
    risky = exposed(empty, dwarfs, empty)
    in_danger = exposed(trolls, dwarfs, empty)
    guarding = beyond(in_danger, dwarfs)
    tiers: tuple[list[int], ...] = ([], [], [], [])
    first, second, third, last = tiers
    for start in squares(trolls):
        fleeing = in_danger >> start & 1
        nearer = BOARD if fleeing else within[max(2, distance(start, rock) - 1)]
        others = []
        for end, bit, path in walks(start):
            if path & empty != path:
                continue
            if bit & risky:
                if bit & around or bit & within[2]:
                    last.append(start << START | end << END)
            elif bit & (around | guarding):
                first.append(start << START | end << END)
            elif bit & contact:
                second.append(start << START | end << END)
            elif bit & nearer:
                others.append((distance(end, rock), start << START | end << END))
        others.sort()
        (first if fleeing else third).extend(move for _, move in others[: ESCAPES if fleeing else 2])
    return first + second + third + last


def _every_slide(dwarfs: int, trolls: int, empty: int) -> Iterator[int]:
    quiet = empty & ~beyond(trolls, dwarfs)
    for start in squares(dwarfs):
        for end in squares(_star(start) & quiet):
            if not _path(start, end) & ~empty:
                yield start << START | end << END


def _every_walk(trolls: int, empty: int) -> Iterator[int]:
    for start in squares(trolls):
        yield from (start << START | end << END for end, _, path in walks(start) if path & empty == path)


@cache
def _star(square: int) -> int:
    return sum(RAY_MASKS[square].values())


@cache
def _path(start: int, end: int) -> int:
    """The squares that a slide needs empty."""
    return next(mask(ray[: ray.index(end) + 1]) for ray in RAYS[start].values() if end in ray)
