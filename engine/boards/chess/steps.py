"""The one generator of moves, and what a move does to a board."""

from engine.boards.chess.board import (
    ASSASSIN,
    BISHOP,
    KING,
    KING_HOMES,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    ROOK_HOMES,
    Board,
    Lurker,
    kind_at,
    lurker_at,
)
from engine.boards.chess.checks import checkers, exposers
from engine.boards.chess.squares import (
    AROUND,
    EVERYWHERE,
    KNIGHT_LEAPS,
    MOST_COUNT,
    OPEN,
    PAWN_TAKES,
    RANGES,
    RANKS,
    SLURKS,
    STABS,
    STEPS,
    WIDTH,
    WINDS,
    bishop_slides,
    each,
    queen_slides,
    rook_slides,
    spread,
)

BareMove = tuple[int, int, int, int]
"""A move as numbers: the kind of piece, its start, its end, and its kind afterwards."""

PROMOTIONS = (QUEEN, ROOK, BISHOP, KNIGHT)
LAST_RANKS = RANKS[0] | RANKS[-1]
FORWARD = (WIDTH, -WIDTH)


def legal_steps(board: Board, movers: int = EVERYWHERE, wanted: int = EVERYWHERE) -> list[BareMove]:
    return [step for step in steps(board, movers, wanted) if not exposers(play(board, step))]


def can_move(board: Board) -> bool:
    return any(not exposers(play(board, step)) for step in steps(board))


def steps(board: Board, movers: int = EVERYWHERE, wanted: int = EVERYWHERE) -> list[BareMove]:
    """The moves from `movers` to `wanted`, those that leave the king in check included."""
    _, own, other, kinds, _, castling, _, _ = board
    filled = own | other
    movers &= own
    wanted &= ~kinds[KING]
    allowed = wanted & ~own
    found = _pawn_steps(board, movers & kinds[PAWN], allowed)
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


def _strikes(entry: int, count: int, filled: int) -> int:
    """The squares on which an assassin in a Slurk could take a piece."""
    return spread(RANGES[entry][count] & ~filled) | AROUND[entry]


def _assassin_ends(board: Board, start: int, filled: int) -> int:
    prey = filled & ~board.kinds[ASSASSIN]
    if OPEN >> start & 1:
        return STEPS[start] & ~filled | STABS[start] & queen_slides(start, filled) & prey
    _, entry, count = lurker_at(board, start)
    return (WINDS[start] | RANGES[entry][count]) & ~filled | _strikes(entry, count, filled) & prey


def _pawn_steps(board: Board, pawns: int, allowed: int) -> list[BareMove]:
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


def _castling_ends(board: Board, king: int, wanted: int) -> int:
    ends = 0
    for rook in each(board.castling & board.own & rook_slides(king, board.own | board.other)):
        way = 1 if rook > king else -1
        end = 1 << king + 2 * way
        if wanted & end and not checkers(board) and not exposers(play(board, (KING, king, king + way, KING))):
            ends |= end
    return ends


def castling_rook(start: int, end: int) -> tuple[int, int]:
    """The rook's start and end, given the king's."""
    return (start + 3, start + 1) if end > start else (start - 4, start - 1)


def play(board: Board, step: BareMove) -> Board:
    turn, own, other, before, lurkers, castling, passant, regicide = board
    kind, start, end, becomes = step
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
    """A capture that cannot be made is no difference between positions."""
    takers = PAWN_TAKES[1 - board.turn][skipped] & board.kinds[PAWN] & board.own
    if not takers:
        return board
    offered = board._replace(passant=1 << skipped)
    return offered if legal_steps(offered, takers, offered.passant) else board
