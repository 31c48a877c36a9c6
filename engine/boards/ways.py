"""Legal moves by where they start and end, so that they can be searched without listing them all.

A troll in Koom Valley can have over ten thousand tramples, and a screen shows fifty.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Protocol, overload

from engine.boards.model import BoardMove, PieceKind, Square

_PROMOTIONS = (None, PieceKind.QUEEN, PieceKind.ROOK, PieceKind.BISHOP, PieceKind.KNIGHT)


class Ways(Protocol):
    """The moves from one square to another, in order of how many they take, most first."""

    def __len__(self) -> int: ...

    def __contains__(self, move: object) -> bool: ...

    def __iter__(self) -> Iterator[BoardMove]: ...

    def part(self, first: int, count: int) -> Sequence[BoardMove]: ...

    def victims(self) -> Collection[Square]:
        """Those that any of them takes."""

    def taking(self, victims: Collection[Square]) -> "Ways":
        """Those that take at least these."""

    def fullest(self) -> "Ways":
        """Those that spare no victim whom another would take as well."""


@dataclass(frozen=True)
class ListedWays:
    moves: Sequence[BoardMove]

    def __len__(self) -> int:
        return len(self.moves)

    def __contains__(self, move: object) -> bool:
        return move in self.moves

    def __iter__(self) -> Iterator[BoardMove]:
        return iter(self.moves)

    def part(self, first: int, count: int) -> Sequence[BoardMove]:
        return self.moves[first : first + count]

    def victims(self) -> Collection[Square]:
        return {victim for move in self.moves for victim in move.victims}

    def taking(self, victims: Collection[Square]) -> Ways:
        wanted = set(victims)
        return ListedWays([move for move in self.moves if wanted.issubset(move.victims)])

    def fullest(self) -> Ways:
        kept: dict[BoardMove, frozenset[Square]] = {}
        for move in self.moves:
            if not any(map(frozenset(move.victims).__lt__, kept.values())):
                kept[move] = frozenset(move.victims)
        return ListedWays(list(kept))


class ManyMoves(Sequence[BoardMove]):
    """Some moves that are listed, and others, by start and end, that are made only when asked for."""

    def __init__(self, listed: Sequence[BoardMove], unlisted: Mapping[tuple[Square, Square], Ways]) -> None:
        self.listed = listed
        self.unlisted = unlisted

    def __len__(self) -> int:
        return len(self.listed) + sum(map(len, self.unlisted.values()))

    def __contains__(self, move: object) -> bool:
        return move in self.listed or any(move in ways for ways in self.unlisted.values())

    def __iter__(self) -> Iterator[BoardMove]:
        return chain(self.listed, *self.unlisted.values())

    @overload
    def __getitem__(self, index: int) -> BoardMove: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[BoardMove]: ...

    def __getitem__(self, index: int | slice) -> BoardMove | Sequence[BoardMove]:
        if isinstance(index, slice):
            return tuple(self)[index]
        place, groups = range(len(self))[index], iter((ListedWays(self.listed), *self.unlisted.values()))
        while place >= len(ways := next(groups)):
            place -= len(ways)
        return ways.part(place, 1)[0]


def by_squares(
    legal: Sequence[BoardMove], start: Square | None = None
) -> Mapping[tuple[Square, Square], Ways]:
    """By start and end: of one piece if `start` is given, and otherwise of all."""
    listed, unlisted = (legal.listed, legal.unlisted) if isinstance(legal, ManyMoves) else (legal, {})
    found = defaultdict(list)
    for move in listed:
        if start in (None, move.start):
            found[move.start, move.end].append(move)
    for alike in found.values():
        if len(alike) > 1:
            alike.sort(key=_likeliest_first)
    return {
        **{squares: ListedWays(alike) for squares, alike in found.items()},
        **{squares: ways for squares, ways in unlisted.items() if start in (None, squares[0])},
    }


def smallest(ways: Ways, count: int) -> Sequence[BoardMove]:
    """Those that take fewest."""
    return ways.part(max(len(ways) - count, 0), count)


def _likeliest_first(move: BoardMove) -> tuple[int, int]:
    return -len(move.victims), _PROMOTIONS.index(move.promotion)
