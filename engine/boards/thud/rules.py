"""Thud: one battle's rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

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
    RAYS,
    clear,
    distance,
    line,
    mask,
    named,
    spread,
    squares,
)
from engine.boards.thud.reading import read_thud

MUST_CAPTURE = "must-capture"
TROLL_POINTS = 4

_RIM = mask(square for square in NAMES if NEIGHBOURS[square].bit_count() <= 6)
_DWARFS = _RIM & ~named(("H1", "H15", "A8", "P8"))


@dataclass(frozen=True, slots=True)
class ThudPosition(OctagonPosition):
    must_capture: bool


class Thud(OctagonGame[ThudPosition]):
    key = "thud"
    house_rules = (MUST_CAPTURE,)
    battles = 2

    def start(self, house: frozenset[str]) -> ThudPosition:
        return ThudPosition(_DWARFS, NEIGHBOURS[CENTRE], 1 << CENTRE, Side.FIRST, 0, MUST_CAPTURE in house)

    def set_up(self, pieces: Mapping[Square, Piece], turn: Side, house: frozenset[str]) -> ThudPosition:
        return ThudPosition(*bitboards(pieces), turn, 0, MUST_CAPTURE in house)

    def pieces(self, position: ThudPosition) -> Mapping[Square, Piece]:
        return pieces_of(position, PieceKind.STONE)

    def moves(self, position: ThudPosition) -> Sequence[BoardMove]:
        return _dwarf_moves(position) if position.turn is Side.FIRST else tuple(_troll_moves(position))

    def after(self, position: ThudPosition, move: BoardMove) -> ThudPosition:
        moved = 1 << NUMBERS[move.start] | 1 << NUMBERS[move.end]
        victims = named(move.victims)
        if move.kind is PieceKind.DWARF:
            dwarfs, trolls, turn = position.dwarfs ^ moved, position.trolls ^ victims, Side.SECOND
        else:
            dwarfs, trolls, turn = position.dwarfs ^ victims, position.trolls ^ moved, Side.FIRST
        quiet = 0 if victims else position.quiet + 1
        return ThudPosition(dwarfs, trolls, position.stone, turn, quiet, position.must_capture)

    def recall(self, position: ThudPosition, text: str) -> BoardMove:
        kind, start, end, victims = recalled(position, text)
        if kind is PieceKind.ROCK or start == end:
            raise BadMove(OctagonReason.NOT_FROM_THIS_POSITION, typed=text)
        return _move(kind, start, end, victims)

    def read(self, position: ThudPosition, typed: str) -> BoardMove:
        return read_thud(position, legal_moves(self, position), typed)

    def result(self, position: ThudPosition) -> BattleResult | None:
        # Whatever can move at all can move one square, and a lone dwarf can be hurled that far.
        if position.turn is Side.FIRST:
            ends = spread(position.dwarfs) & ~(position.dwarfs | position.stone)
        else:
            ends = spread(position.trolls) & ~position.occupied
        if ends:
            return None
        dwarfs, trolls = self.points(position)
        return BattleResult(None if dwarfs == trolls else Side(trolls > dwarfs), BattleEnding.NO_MOVE)

    def points(self, position: ThudPosition) -> tuple[int, int]:
        return position.dwarfs.bit_count(), TROLL_POINTS * position.trolls.bit_count()


THUD = Thud()


def _move(kind: PieceKind, start: int, end: int, victims: int) -> BoardMove:
    if kind is PieceKind.DWARF:
        return written(kind, start, end, victims, Way.HURL if victims else Way.PLAIN)
    return written(kind, start, end, victims, Way.SHOVE if distance(start, end) > 1 else Way.PLAIN)


def _dwarf_moves(position: ThudPosition) -> tuple[BoardMove, ...]:
    occupied, trolls = position.occupied, position.trolls
    moves: list[BoardMove] = []
    for start in squares(position.dwarfs):
        for step, plain in slides(PieceKind.DWARF, start):
            room = clear(start, step, occupied)
            moves += plain[:room]
            end = start + step * (room + 1)
            if room < len(plain) and trolls >> end & 1 and room < line(start, step, position.dwarfs):
                moves.append(_move(PieceKind.DWARF, start, end, 1 << end))
    return tuple(moves)


def _troll_moves(position: ThudPosition) -> Iterator[BoardMove]:
    occupied = position.occupied
    for start in squares(position.trolls):
        for step, plain in slides(PieceKind.TROLL, start):
            reach = min(clear(start, step, occupied), line(start, step, position.trolls))
            for end in RAYS[start][step][:reach]:
                victims = beside = NEIGHBOURS[end] & position.dwarfs
                while victims:
                    yield _move(PieceKind.TROLL, start, end, victims)
                    victims = 0 if position.must_capture else (victims - 1) & beside
                if end == start + step and not (beside and position.must_capture):
                    yield plain[0]
