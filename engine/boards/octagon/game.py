"""What is the same in both games on the octagon."""

from engine.boards.model import BadMove, BoardGame, BoardMove, Piece, PieceKind, Position, Side
from engine.boards.octagon.parsing import OctagonReason, parse
from engine.boards.octagon.position import LETTERS, SIDES, OctagonPosition
from engine.boards.octagon.squares import GRID, NUMBERS, named

_MOVERS = {LETTERS[kind]: kind for kind in (PieceKind.DWARF, PieceKind.TROLL, PieceKind.ROCK)}


class OctagonGame(BoardGame[Position]):
    command = "thud"
    grid = GRID
    sides = SIDES
    unreadable = OctagonReason.NOT_THUD_NOTATION

    def check_recorded(self, written: str, move: BoardMove) -> None:
        """A move in full must name all its victims, or a game under other rules would be misread."""
        typed = parse(written)
        if typed.in_full and len(set(typed.marked)) < len(move.victims):
            raise BadMove(OctagonReason.VICTIMS_LEFT_OUT, choices=(move.text,))

    def letter(self, piece: Piece) -> str:
        return LETTERS[piece.kind]


def recalled(position: OctagonPosition, text: str) -> tuple[PieceKind, int, int, int]:
    """A stored move's piece, start, end and victims, if those pieces are there."""
    route, *taken = text[1:].split("x")
    first, _, last = route.partition("-")
    try:
        kind, start, end, victims = _MOVERS[text[:1]], NUMBERS[first], NUMBERS[last], named(taken)
    except KeyError:
        raise BadMove(OctagonReason.NOT_THUD_NOTATION, typed=text) from None
    if kind is PieceKind.TROLL:
        turn, movers, enemies = Side.SECOND, position.trolls, position.dwarfs
    else:
        turn, enemies = Side.FIRST, position.trolls
        movers = position.dwarfs if kind is PieceKind.DWARF else position.stone
    staying = position.occupied & ~victims & ~(1 << start)
    if turn is not position.turn or not movers >> start & 1 or victims & ~enemies or staying >> end & 1:
        raise BadMove(OctagonReason.NOT_FROM_THIS_POSITION, typed=text)
    return kind, start, end, victims
