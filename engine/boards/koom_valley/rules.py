"""Koom Valley Thud's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.boards.koom_valley.reading import read_koom_valley
from engine.boards.koom_valley.tramples import JUMPS, WALK, Tramples, tramples
from engine.boards.model import (
    BadMove,
    BattleEnding,
    BattleResult,
    BoardMove,
    Piece,
    PieceKind,
    Side,
    Square,
    Way,
    legal_moves,
)
from engine.boards.octagon.game import OctagonGame, recalled
from engine.boards.octagon.parsing import OctagonReason
from engine.boards.octagon.position import (
    CENTRE,
    OctagonPosition,
    bitboards,
    pieces_of,
    slides,
    written,
)
from engine.boards.octagon.squares import (
    NAMES,
    NEIGHBOURS,
    NUMBERS,
    RAY_MASKS,
    RAYS,
    STEPS,
    clear,
    named,
    rank,
    shift,
    spread,
    squares,
)
from engine.boards.ways import ManyMoves

LONGEST_WALK = 3
CAPTORS = 3
"""The trolls that it needs to take the Rock."""

_DWARFS = named("H9 A10 B11 C12 D13 E14 F15 G15 H15 J15 K15 L14 M13 N12 O11 P10".split())  # noqa: SIM905
_TROLLS = named(("F2", "H2", "K2", "E3", "F3", "H3", "K3", "L3"))


@dataclass(frozen=True, slots=True)
class KoomPosition(OctagonPosition):
    furthest: int = field(compare=False)
    """The lowest rank that the Rock has been on."""

    @property
    def rock(self) -> int:
        return self.stone.bit_length() - 1


class KoomValley(OctagonGame[KoomPosition]):
    key = "koom-valley"

    def start(self, house: frozenset[str]) -> KoomPosition:
        return KoomPosition(_DWARFS, _TROLLS, 1 << CENTRE, Side.FIRST, 0, rank(CENTRE))

    def set_up(self, pieces: Mapping[Square, Piece], turn: Side, house: frozenset[str]) -> KoomPosition:
        dwarfs, trolls, stone = bitboards(pieces)
        if not stone:
            raise BadMove(OctagonReason.NO_ROCK)
        return KoomPosition(dwarfs, trolls, stone, turn, 0, rank(stone.bit_length() - 1))

    def pieces(self, position: KoomPosition) -> Mapping[Square, Piece]:
        return pieces_of(position, PieceKind.ROCK)

    def moves(self, position: KoomPosition) -> Sequence[BoardMove]:
        return _dwarf_moves(position) if position.turn is Side.FIRST else _troll_moves(position)

    def after(self, position: KoomPosition, move: BoardMove) -> KoomPosition:
        dwarfs, trolls, stone, furthest = position.dwarfs, position.trolls, position.stone, position.furthest
        end, victims = NUMBERS[move.end], named(move.victims)
        moved = 1 << NUMBERS[move.start] ^ 1 << end
        if move.kind is PieceKind.DWARF:
            dwarfs, trolls = dwarfs ^ moved, trolls ^ victims
        elif move.kind is PieceKind.TROLL:
            dwarfs, trolls = dwarfs ^ victims, trolls ^ moved
        else:
            stone, furthest = 1 << end, min(furthest, rank(end))
        quiet = 0 if victims or furthest < position.furthest else position.quiet + 1
        return KoomPosition(dwarfs, trolls, stone, position.turn.other, quiet, furthest)

    def recall(self, position: KoomPosition, text: str) -> BoardMove:
        return _move(*recalled(position, text))

    def read(self, position: KoomPosition, typed: str) -> BoardMove:
        return read_koom_valley(position, legal_moves(self, position), typed)

    def result(self, position: KoomPosition) -> BattleResult | None:
        dwarfs, trolls, occupied = position.dwarfs, position.trolls, position.occupied
        if rank(position.rock) == 1:
            return BattleResult(Side.FIRST, BattleEnding.ROCK_HOME)
        if position.turn is Side.SECOND:
            if spread(trolls) & ~occupied or any(
                shift(shift(trolls, step) & dwarfs, step) & ~occupied for step in STEPS
            ):
                return None
            return BattleResult(Side.FIRST if dwarfs else None, BattleEnding.NO_MOVE)
        if (NEIGHBOURS[position.rock] & trolls).bit_count() >= CAPTORS:
            return BattleResult(Side.SECOND, BattleEnding.ROCK_TAKEN)
        # The Rock can only go where a dwarf could.
        if spread(dwarfs) & ~occupied:
            return None
        return BattleResult(Side.SECOND if trolls.bit_count() >= CAPTORS else None, BattleEnding.NO_MOVE)


KOOM_VALLEY = KoomValley()


def rock_ends(rock: int, dwarfs: int, trolls: int) -> int:
    around = NEIGHBOURS[rock]
    return around & spread(dwarfs) & ~(dwarfs | trolls) if around & dwarfs else 0


def traps(dwarfs: int, trolls: int) -> int:
    """The squares, empty or not, that have a troll next to them and a dwarf beyond it."""
    found = 0
    for step in STEPS:
        found |= shift(shift(dwarfs, step) & trolls, step)
    return found


def caught(end: int, dwarfs: int, trolls: int) -> int:
    """The trolls taken by a dwarf that arrives here. Where it came from cannot be beyond a troll."""
    return sum(over for over, beyond, _ in JUMPS[end] if over & trolls and beyond & dwarfs)


def _move(kind: PieceKind, start: int, end: int, victims: int = 0) -> BoardMove:
    return written(
        kind, start, end, victims, Way.TRAMPLE if kind is PieceKind.TROLL and victims else Way.PLAIN
    )


def _dwarf_moves(position: KoomPosition) -> tuple[BoardMove, ...]:
    dwarfs, trolls, occupied, rock = position.dwarfs, position.trolls, position.occupied, position.rock
    catching = traps(dwarfs, trolls) & ~occupied
    moves = [_move(PieceKind.ROCK, rock, end) for end in squares(rock_ends(rock, dwarfs, trolls))]
    for start in squares(dwarfs):
        for step, plain in slides(PieceKind.DWARF, start):
            room = clear(start, step, occupied)
            if not catching & RAY_MASKS[start][step]:
                moves += plain[:room]
                continue
            for end, move in zip(RAYS[start][step][:room], plain, strict=False):
                takes = catching >> end & 1
                moves.append(
                    _move(PieceKind.DWARF, start, end, caught(end, dwarfs, trolls)) if takes else move
                )
    return tuple(moves)


def _troll_moves(position: KoomPosition) -> ManyMoves:
    occupied, walks = position.occupied, []
    unlisted: dict[tuple[Square, Square], Tramples] = {}
    for start in squares(position.trolls):
        ends = tramples(start, position.dwarfs, occupied)
        for step, plain in slides(PieceKind.TROLL, start):
            for walk in plain[: min(LONGEST_WALK, clear(start, step, occupied))]:
                if walk.end in ends:
                    ends[walk.end] = replace(ends[walk.end], sets=ends[walk.end].sets | WALK)
                else:
                    walks.append(walk)
        unlisted |= {(NAMES[start], end): ways for end, ways in ends.items()}
    return ManyMoves(walks, unlisted)
