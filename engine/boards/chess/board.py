"""Where everything stands, as bitboards. The rules and the computer both work on this."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.boards.chess.squares import DARK, MOST_COUNT, NAMES, NUMBERS, SLURKS, bits, each
from engine.boards.model import Piece, PieceKind, Side, Square

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, ASSASSIN = range(7)
KINDS = (
    PieceKind.PAWN,
    PieceKind.KNIGHT,
    PieceKind.BISHOP,
    PieceKind.ROOK,
    PieceKind.QUEEN,
    PieceKind.KING,
    PieceKind.ASSASSIN,
)
LETTERS = "pnbrqka"
SIDES = ("white", "black")

KING_HOMES = (NUMBERS["e1"], NUMBERS["e8"])
ROOK_HOMES = (bits("a1", "h1"), bits("a8", "h8"))

Lurker = tuple[int, int, int]
"""An assassin in a Slurk: its square, its entry and its count."""


class Board(NamedTuple):
    """Two are equal if they count as the same for repetition."""

    turn: int
    own: int
    """The pieces of the side to move."""
    other: int
    kinds: tuple[int, ...]
    """Both sides' pieces of each kind."""
    lurkers: tuple[Lurker, ...]
    """Sorted."""
    castling: int
    """The rooks that may yet castle."""
    passant: int
    """Where a pawn lands by taking en passant, if one really can."""
    regicide: bool


def kind_at(board: Board, square: int) -> int:
    """There must be a piece there."""
    bit, kinds, kind = 1 << square, board.kinds, PAWN
    while not kinds[kind] & bit:
        kind += 1
    return kind


def lurker_at(board: Board, square: int) -> Lurker:
    for lurker in board.lurkers:
        if lurker[0] == square:
            return lurker
    raise ValueError(f"No assassin lurks on {NAMES[square]}")


def king_of(board: Board, side: int) -> int:
    """The king's square among these pieces, or -1 on a lesson's board that has none."""
    return (board.kinds[KING] & side).bit_length() - 1


def too_little(board: Board) -> bool:
    """Whether no moves at all could lead to mate."""
    pawns, knights, bishops, rooks, queens, _, assassins = board.kinds
    if pawns or rooks or queens or assassins:
        return False
    if knights:
        return (knights | bishops).bit_count() == 1
    return bishops & DARK in (0, bishops)


def board_of(pieces: Mapping[Square, Piece], turn: Side, *, regicide: bool) -> Board:
    """A king and rook at home may castle. An assassin in a Slurk with no entry came in where it stands."""
    sides, kinds, lurkers = [0, 0], [0] * len(KINDS), []
    for name, piece in pieces.items():
        square = NUMBERS[name]
        if piece.side is None or piece.kind not in KINDS:
            raise ValueError(f"{piece} is no piece of Stealth Chess")
        sides[piece.side] |= 1 << square
        kinds[KINDS.index(piece.kind)] |= 1 << square
        if SLURKS >> square & 1:
            entry = piece.entry or name
            if (
                piece.kind is not PieceKind.ASSASSIN
                or entry[0] != name[0]
                or not 0 <= piece.wound <= MOST_COUNT
            ):
                raise ValueError(f"{piece} cannot stand on {name}")
            lurkers.append((square, NUMBERS[entry], piece.wound))
    castling = 0
    for side in Side:
        if (kinds[KING] & sides[side]) >> KING_HOMES[side] & 1:
            castling |= kinds[ROOK] & sides[side] & ROOK_HOMES[side]
    own, other = sides[turn], sides[turn.other]
    return Board(int(turn), own, other, tuple(kinds), tuple(sorted(lurkers)), castling, 0, regicide)


def pieces_of(board: Board) -> dict[Square, Piece]:
    turn = Side(board.turn)
    pieces = {
        NAMES[square]: Piece(KINDS[kind_at(board, square)], turn if board.own >> square & 1 else turn.other)
        for square in each(board.own | board.other)
    }
    for square, entry, count in board.lurkers:
        pieces[NAMES[square]] = pieces[NAMES[square]]._replace(entry=NAMES[entry], wound=count)
    return pieces
