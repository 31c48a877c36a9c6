"""A position on the octagon, and how a move there is written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache

from engine.boards.model import BoardMove, Piece, PieceKind, Side, Square, Way
from engine.boards.octagon.squares import NAMES, NUMBERS, RAYS, named, names

DWARF = Piece(PieceKind.DWARF, Side.FIRST)
TROLL = Piece(PieceKind.TROLL, Side.SECOND)
LETTERS = {PieceKind.DWARF: "d", PieceKind.TROLL: "T", PieceKind.STONE: "R", PieceKind.ROCK: "R"}
CENTRE = NUMBERS["H8"]


class Army(StrEnum):
    DWARFS = auto()
    TROLLS = auto()


SIDES = (Army.DWARFS, Army.TROLLS)


@dataclass(frozen=True, slots=True)
class OctagonPosition:
    dwarfs: int
    trolls: int
    stone: int
    """Its bit, as with the others. A set-up may leave it out of Thud."""
    turn: Side
    quiet: int = field(compare=False)

    @property
    def occupied(self) -> int:
        return self.dwarfs | self.trolls | self.stone


def bitboards(pieces: Mapping[Square, Piece]) -> tuple[int, int, int]:
    """The dwarfs, the trolls and the stone."""
    dwarfs, trolls, stone = (
        named(square for square, piece in pieces.items() if piece.side is side) for side in (*Side, None)
    )
    return dwarfs, trolls, stone


def pieces_of(position: OctagonPosition, stone: PieceKind) -> dict[Square, Piece]:
    return {
        **dict.fromkeys(names(position.dwarfs), DWARF),
        **dict.fromkeys(names(position.trolls), TROLL),
        **dict.fromkeys(names(position.stone), Piece(stone, None)),
    }


def written(kind: PieceKind, start: int, end: int, victims: int = 0, way: Way = Way.PLAIN) -> BoardMove:
    return taking(kind, start, end, names(victims), way)


def taking(kind: PieceKind, start: int, end: int, taken: tuple[Square, ...], way: Way) -> BoardMove:
    text = "x".join((f"{LETTERS[kind]}{NAMES[start]}-{NAMES[end]}", *taken))
    return BoardMove(text, kind, NAMES[start], NAMES[end], taken, way)


@cache
def slides(kind: PieceKind, start: int) -> Iterable[tuple[int, tuple[BoardMove, ...]]]:
    """Each step with the moves that way that take nothing, nearest first. Most moves are these."""
    return tuple(
        (step, tuple(written(kind, start, end) for end in ray)) for step, ray in RAYS[start].items() if ray
    )
