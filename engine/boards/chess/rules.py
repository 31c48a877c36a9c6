"""The rules of Stealth Chess: a board, the moves that it allows, what a move does to it, and check."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from engine.boards.chess.squares import (
    ALONG_SLURK,
    AROUND,
    ASSASSIN_TAKES,
    BISHOP_LINES,
    DARK,
    EVERYWHERE,
    KNIGHT_LEAPS,
    MOST_COUNT,
    NAMES,
    NUMBERS,
    OPEN,
    PAWN_TAKES,
    RANGES,
    RANKS,
    ROOK_LINES,
    SLURKS,
    STEPS,
    WIDTH,
    bishop_slides,
    bits,
    each,
    queen_slides,
    rook_slides,
    spread,
)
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

KING_HOMES = (NUMBERS["e1"], NUMBERS["e8"])
ROOK_HOMES = (bits("a1", "h1"), bits("a8", "h8"))

Lurker = tuple[int, int, int]
"""An assassin in a Slurk: its square, its entry and its count."""
BareMove = tuple[int, int, int, int]
"""A move as plain numbers, for speed: the kind of piece, its start, its end, and its kind afterwards."""

PROMOTIONS = (QUEEN, ROOK, BISHOP, KNIGHT)
LAST_RANKS = RANKS[0] | RANKS[-1]
FORWARD = (WIDTH, -WIDTH)


class Colour(StrEnum):
    WHITE = auto()
    BLACK = auto()


SIDES = (Colour.WHITE, Colour.BLACK)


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


def legal_bare_moves(board: Board, movers: int = EVERYWHERE, wanted: int = EVERYWHERE) -> list[BareMove]:
    return [bare for bare in bare_moves(board, movers, wanted) if not checkers_of_mover(play(board, bare))]


def can_move(board: Board) -> bool:
    return any(not checkers_of_mover(play(board, bare)) for bare in bare_moves(board))


def bare_moves(board: Board, movers: int = EVERYWHERE, wanted: int = EVERYWHERE) -> list[BareMove]:
    """The moves from `movers` to `wanted`, those that leave the king in check included."""
    _, own, other, kinds, _, castling, _, _ = board
    filled = own | other
    movers &= own
    wanted &= ~kinds[KING]
    allowed = wanted & ~own
    found = _pawn_moves(board, movers & kinds[PAWN], allowed)
    for kind in (KNIGHT, BISHOP, ROOK, QUEEN, ASSASSIN, KING):
        pieces = movers & kinds[kind]
        while pieces:
            start = pieces.bit_length() - 1
            pieces ^= 1 << start
            if kind == KNIGHT:
                ends = KNIGHT_LEAPS[start] & allowed
            elif kind == BISHOP:
                ends = bishop_slides(start, filled) & allowed
            elif kind == ROOK:
                ends = rook_slides(start, filled) & allowed
            elif kind == QUEEN:
                ends = queen_slides(start, filled) & allowed
            elif kind == ASSASSIN:
                ends = _assassin_ends(board, start, filled) & wanted
            else:
                ends = AROUND[start] & allowed
                if castling & own and allowed & ~other:
                    ends |= _castling_ends(board, start, allowed & ~other)
            while ends:
                end = ends.bit_length() - 1
                ends ^= 1 << end
                found.append((kind, start, end, kind))
    return found


def _pawn_moves(board: Board, pawns: int, allowed: int) -> list[BareMove]:
    found: list[BareMove] = []
    if not pawns:
        return found
    empty = OPEN & ~(board.own | board.other)
    prey = OPEN & board.other | board.passant
    if board.turn:
        ahead = pawns >> WIDTH
        two_ahead = (ahead & empty & RANKS[5]) >> WIDTH
    else:
        ahead = pawns << WIDTH
        two_ahead = (ahead & empty & RANKS[2]) << WIDTH
    forward = FORWARD[board.turn]
    for ends, shift in (
        (ahead >> 1 & prey, forward - 1),
        (ahead << 1 & prey, forward + 1),
        (two_ahead & empty, 2 * forward),
        (ahead & empty, forward),
    ):
        ends &= allowed
        while ends:
            end = ends.bit_length() - 1
            ends ^= 1 << end
            if LAST_RANKS >> end & 1:
                found += [(PAWN, end - shift, end, kind) for kind in PROMOTIONS]
            else:
                found.append((PAWN, end - shift, end, PAWN))
    return found


def _assassin_ends(board: Board, start: int, filled: int) -> int:
    prey = filled & ~board.kinds[ASSASSIN]
    if OPEN >> start & 1:
        return STEPS[start] & ~filled | ASSASSIN_TAKES[start] & queen_slides(start, filled) & prey
    _, entry, count = lurker_at(board, start)
    return (ALONG_SLURK[start] | RANGES[entry][count]) & ~filled | _strikes(entry, count, filled) & prey


def _strikes(entry: int, count: int, filled: int) -> int:
    """The squares on which an assassin in a Slurk could take a piece."""
    return spread(RANGES[entry][count] & ~filled) | AROUND[entry]


def _castling_ends(board: Board, king: int, wanted: int) -> int:
    ends = 0
    for rook in each(board.castling & board.own & rook_slides(king, board.own | board.other)):
        way = 1 if rook > king else -1
        end = 1 << king + 2 * way
        if (
            wanted & end
            and not checkers(board)
            and not checkers_of_mover(play(board, (KING, king, king + way, KING)))
        ):
            ends |= end
    return ends


def castling_rook(start: int, end: int) -> tuple[int, int]:
    """The rook's start and end, given the king's."""
    return (start + 3, start + 1) if end > start else (start - 4, start - 1)


def play(board: Board, bare: BareMove) -> Board:
    turn, own, other, before, lurkers, castling, passant, regicide = board
    kind, start, end, becomes = bare
    left, landed = 1 << start, 1 << end
    kinds = list(before)
    if (own | other) & landed:
        kinds[kind_at(board, end)] ^= landed
        other &= ~landed
    kinds[kind] ^= left
    kinds[becomes] |= landed
    own = own ^ left | landed
    if castling:
        castling &= ~(left | landed)
    if kind == PAWN:
        if landed == passant:
            passed = 1 << end - FORWARD[turn]
            kinds[PAWN] ^= passed
            other ^= passed
    elif kind == ASSASSIN:
        if (left | landed) & SLURKS:
            lurkers = _lurkers_after(lurkers, start, end)
    elif kind == KING and start == KING_HOMES[turn]:
        castling &= ~ROOK_HOMES[turn]
        if abs(end - start) == 2:
            rook_start, rook_end = castling_rook(start, end)
            rook = 1 << rook_start | 1 << rook_end
            kinds[ROOK] ^= rook
            own ^= rook
    after = Board(1 - turn, other, own, tuple(kinds), lurkers, castling, 0, regicide)
    if kind == PAWN and abs(end - start) == 2 * WIDTH:
        return _with_passant(after, (start + end) // 2)
    return after


def _lurkers_after(lurkers: tuple[Lurker, ...], start: int, end: int) -> tuple[Lurker, ...]:
    after, moved = [], (end, end, 0)
    for lurker in lurkers:
        if lurker[0] == start:
            moved = (end, lurker[1], min(lurker[2] + 1, MOST_COUNT))
        else:
            after.append(lurker)
    if SLURKS >> end & 1:
        after.append(moved)
        after.sort()
    return tuple(after)


def _with_passant(board: Board, skipped: int) -> Board:
    """It is noted only if the capture is legal, since otherwise it must not matter for repetition."""
    takers = PAWN_TAKES[1 - board.turn][skipped] & board.kinds[PAWN] & board.own
    if not takers:
        return board
    offered = board._replace(passant=1 << skipped)
    return offered if legal_bare_moves(offered, takers, offered.passant) else board


def checkers(board: Board) -> int:
    """The pieces that give check to the side to move."""
    return _checkers(board, board.turn, board.own, board.other)


def checkers_of_mover(board: Board) -> int:
    """The pieces that give check to the side that has just moved, and so make that move illegal."""
    return _checkers(board, 1 - board.turn, board.other, board.own)


def _checkers(board: Board, side: int, friends: int, enemies: int) -> int:
    king = board.kinds[KING] & friends
    if not king:
        return 0
    square = king.bit_length() - 1
    found = attackers(board, square, side, enemies)
    if board.regicide:
        beside = AROUND[square] & ~(friends | enemies)
        for lurker, entry, count in board.lurkers:
            if RANGES[entry][count] & beside or AROUND[entry] & king:
                found |= enemies & 1 << lurker
    return found


def attackers(board: Board, square: int, side: int, enemies: int) -> int:
    """Those of `enemies` that attack a piece of `side` on this square, leaving out any in a Slurk."""
    pawns, knights, bishops, rooks, queens, kings, assassins = board.kinds
    filled = board.own | board.other
    every_line = queens | assassins & ASSASSIN_TAKES[square]
    found = PAWN_TAKES[side][square] & pawns | KNIGHT_LEAPS[square] & knights | AROUND[square] & kings
    if diagonal := BISHOP_LINES[square] & enemies & (bishops | every_line):
        found |= diagonal & bishop_slides(square, filled)
    if straight := ROOK_LINES[square] & enemies & (rooks | every_line):
        found |= straight & rook_slides(square, filled)
    return found & enemies


def too_few_to_mate(board: Board) -> bool:
    """Whether no moves at all could lead to mate."""
    pawns, knights, bishops, rooks, queens, _, assassins = board.kinds
    if pawns or rooks or queens or assassins:
        return False
    if knights:
        return (knights | bishops).bit_count() == 1
    return bishops & DARK in (0, bishops)
