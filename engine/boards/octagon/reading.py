"""The checks that a typed move goes through in both games on the octagon."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.boards.model import BadMove, Blank, BoardMove, PieceKind, Side
from engine.boards.octagon.parsing import OctagonReason, Typed
from engine.boards.octagon.position import LETTERS, SIDES, OctagonPosition
from engine.boards.octagon.squares import NAMES, clear, distance, names, step_towards
from engine.boards.ways import by_squares, smallest

MOST_CHOICES = 4


@dataclass(frozen=True)
class TypedMove:
    """A typed move. The legal moves say whether it may be made, and the rest finds out why not."""

    position: OctagonPosition
    stone: PieceKind
    legal: Sequence[BoardMove]
    typed: Typed

    @property
    def start(self) -> int:
        return self.typed.squares[0]

    @property
    def enemies(self) -> int:
        return self.position.trolls if self.position.turn is Side.FIRST else self.position.dwarfs

    def kind_on(self, square: int) -> PieceKind | None:
        position = self.position
        kinds = (
            (position.dwarfs, PieceKind.DWARF),
            (position.trolls, PieceKind.TROLL),
            (position.stone, self.stone),
        )
        return next((kind for bits, kind in kinds if bits >> square & 1), None)

    def mover(self) -> PieceKind:
        if (kind := self.kind_on(self.start)) is None:
            raise self.refusal(OctagonReason.NOTHING_STANDS_THERE, square=self.start)
        if kind is PieceKind.STONE:
            raise self.refusal(OctagonReason.STONE_NEVER_MOVES, square=self.start)
        if (kind is PieceKind.TROLL) != (self.position.turn is Side.SECOND):
            raise self.refusal(OctagonReason.OTHER_SIDES_PIECE, square=self.start)
        if self.typed.letter not in ("", LETTERS[kind].upper()):
            raise self.refusal(OctagonReason.ANOTHER_PIECE_IS_THERE, square=self.start)
        return kind

    def way_to(self, end: int, *, onto: int = 0) -> int:
        """The step, if the way is straight and clear, and the end empty or one of `onto`."""
        if end == self.start:
            raise self.refusal(OctagonReason.GOES_NOWHERE)
        if (step := step_towards(self.start, end)) is None:
            raise self.refusal(OctagonReason.NOT_A_STRAIGHT_LINE, end)
        room = clear(self.start, step, self.position.occupied)
        if room + 1 < distance(self.start, end):
            raise self.refusal(OctagonReason.WAY_IS_BLOCKED, end, self.start + step * (room + 1))
        if (self.position.occupied & ~onto) >> end & 1:
            raise self.refusal(OctagonReason.END_IS_TAKEN, end, end)
        return step

    def check_victims(self, victims: Iterable[int], end: int) -> None:
        for square in victims:
            if self.enemies >> square & 1:
                continue
            if square not in self.typed.marked and not self.kind_on(square):
                raise self.refusal(OctagonReason.CANNOT_TURN, end, square)
            enemy = PieceKind.TROLL if self.position.turn is Side.FIRST else PieceKind.DWARF
            raise self.refusal(OctagonReason.NO_VICTIM_THERE, end, square, piece=enemy)

    def fitting(
        self, end: int | None = None, victims: int = 0, *, most: int | None = None
    ) -> list[BoardMove]:
        """The piece's legal moves that end there, and take at least those.

        With `most`, only so many to each square, which are those that take fewest.
        """
        found = (
            ways.taking(names(victims))
            for (_, there), ways in by_squares(self.legal, NAMES[self.start]).items()
            if end is None or there == NAMES[end]
        )
        return [move for ways in found for move in smallest(ways, most or len(ways))]

    def out_of_reach(self, victims: int) -> BadMove:
        return self.refusal(OctagonReason.CANNOT_REACH_VICTIM, square=self.start, victims=names(victims))

    def refusal(
        self, reason: OctagonReason, end: int | None = None, square: int | None = None, **blanks: Blank
    ) -> BadMove:
        """Unless it is given, the piece is the one on `square`."""
        known: dict[str, Blank] = {"start": NAMES[self.start], "side": SIDES[self.position.turn]}
        if end is not None:
            known["end"] = NAMES[end]
        if square is not None:
            known["square"] = NAMES[square]
            if kind := self.kind_on(square):
                known["piece"] = kind
        return BadMove(reason, **known | blanks)


def the_one(moves: Sequence[BoardMove], victims: int = 0) -> BoardMove:
    """Of one or more moves. If victims were named, any that take just those are what was meant."""
    meant = names(victims)
    moves = [move for move in moves if meant and move.victims == meant] or moves
    if len(moves) == 1:
        return moves[0]
    shown = sorted((move.text for move in moves), key=lambda text: (len(text), text))[:MOST_CHOICES]
    reason = OctagonReason.SEVERAL_MOVES_FIT if len(moves) <= MOST_CHOICES else OctagonReason.MANY_MOVES_FIT
    raise BadMove(reason, count=len(moves), choices=tuple(shown))
