"""What a position of Stealth Chess is worth, in hundredths of a pawn.

Most terms have one value for the opening and one for the ending, packed into one number so that both are
added at once. They are blended by how many pieces are left.
"""

from functools import lru_cache

from engine.boards.chess.rules import ASSASSIN, BISHOP, KINDS, KING, KNIGHT, PAWN, QUEEN, ROOK, Board, king_of
from engine.boards.chess.squares import (
    AROUND,
    DARK,
    FILES,
    OPEN,
    RANKS,
    SQUARES,
    WIDTH,
    distance,
    each,
)

WORTH = (100, 310, 325, 490, 850, 0, 380)
"""By kind. An assassin's count is extra."""
COUNT_WORTH = (0, 8, 17, 27, 38, 50, 62, 74, 86, 97, 105, 111, 115, 118, 119, 120)
"""By count, in hundredths of the prize: with a high count, an assassin can strike nearly any piece."""
QUEEN_PRIZE, ROOK_PRIZE, MINOR_PRIZE, PAWN_PRIZE = 480, 240, 140, 40
"""By the other side's best piece. Each is well under that piece's worth, or no blow would ever be struck."""
TEMPO = 12
FULL_PHASE = 28
_HALF = 1 << 15


def _both(opening: int, ending: int) -> int:
    return (opening << 16) + ending


_BISHOP_PAIR = _both(25, 45)
_OPEN_FILE = _both(18, 6)
_DOUBLED = _both(12, 20)
_ISOLATED = _both(10, 12)
_SHELTER = _both(12, 0)
_PASSED = tuple(_both(3 * rank, 4 * rank * rank) for rank in range(8))


def _from_edge(square: int) -> tuple[int, int]:
    """From 0 to 3, across the files and along them."""
    rank, file = divmod(square, WIDTH)
    return min(file - 1, 8 - file), min(rank, 7 - rank)


def _placed(kind: int, side: int, square: int) -> int:
    if not OPEN >> square & 1:
        return _both(WORTH[kind], WORTH[kind])
    across, along = _from_edge(square)
    rank = 7 - square // WIDTH if side else square // WIDTH
    centre = across + along
    opening, ending = {
        PAWN: ((0, 0, 3, 10)[across] * min(rank - 1, 2) + 2 * rank - 12, 5 * rank),
        KNIGHT: (9 * centre - 30 - 10 * (rank == 0), 7 * centre - 25),
        BISHOP: (4 * centre - 8 - 16 * (rank == 0), 4 * centre - 10),
        ROOK: (4 * across + 18 * (rank == 6) - 10, 20 + 10 * (rank == 6)),
        QUEEN: (centre, 6 * centre + 20),
        KING: ((20, 35, 15, 0)[across] - 28 * min(rank, 4), 11 * centre),
        ASSASSIN: (5 * centre - 15, 8 * centre),
    }[kind]
    return _both(WORTH[kind] + opening, WORTH[kind] + ending)


PLACED = tuple(
    tuple(tuple(_placed(kind, side, square) for square in SQUARES) for kind in range(len(KINDS)))
    for side in (0, 1)
)
"""A piece's worth where it stands, by side, kind and square."""


def _ahead(side: int, square: int) -> int:
    rank = square // WIDTH
    return sum(RANKS[:rank] if side else RANKS[rank + 1 :])


_BESIDE = tuple(FILES[square % WIDTH - 1] | FILES[(square + 1) % WIDTH] for square in SQUARES)
_IN_THE_WAY = tuple(
    tuple((_BESIDE[square] | FILES[square % WIDTH]) & _ahead(side, square) for square in SQUARES)
    for side in (0, 1)
)


def placed(board: Board) -> int:
    """The part that the search keeps up to date move by move."""
    total = 0
    for kind, pieces in enumerate(board.kinds):
        total += sum(PLACED[board.turn][kind][square] for square in each(pieces & board.own))
        total -= sum(PLACED[1 - board.turn][kind][square] for square in each(pieces & board.other))
    return total


def prize(board: Board, prey: int) -> int:
    """What a count is worth against these pieces."""
    if board.kinds[QUEEN] & prey:
        return QUEEN_PRIZE
    if board.kinds[ROOK] & prey or board.regicide:
        return ROOK_PRIZE
    if (board.kinds[KNIGHT] | board.kinds[BISHOP]) & prey:
        return MINOR_PRIZE
    return PAWN_PRIZE if board.kinds[PAWN] & prey else 0


def evaluate(board: Board, packed: int) -> int:
    """For the side to move, given `placed(board)`."""
    turn, own, other, (pawns, knights, bishops, rooks, queens, kings, assassins), lurkers, *_ = board
    own_pawns, other_pawns = pawns & own, pawns & other
    structure, own_files, other_files = _pawns(turn, own_pawns, other_pawns)
    packed += (
        structure
        + _OPEN_FILE * ((rooks & own & ~own_files).bit_count() - (rooks & other & ~other_files).bit_count())
        + _BISHOP_PAIR * (((bishops & own).bit_count() > 1) - ((bishops & other).bit_count() > 1))
        + _SHELTER * (AROUND[(kings & own).bit_length() - 1] & own_pawns).bit_count()
        - _SHELTER * (AROUND[(kings & other).bit_length() - 1] & other_pawns).bit_count()
    )
    opening = packed + _HALF >> 16
    ending = packed - (opening << 16)
    phase = (knights | bishops | assassins).bit_count() + 2 * rooks.bit_count() + 4 * queens.bit_count()
    value = opening if phase >= FULL_PHASE else ending + (opening - ending) * phase // FULL_PHASE
    for square, _, count in lurkers:
        if not count:
            continue
        if own >> square & 1:
            value += COUNT_WORTH[count] * prize(board, other) // 100
        else:
            value -= COUNT_WORTH[count] * prize(board, own) // 100
    if not own_pawns or not other_pawns:
        value = _ending(board, own, other, value) if value > 0 else -_ending(board, other, own, -value)
    return value + TEMPO


@lru_cache(maxsize=4096)
def _pawns(turn: int, own: int, other: int) -> tuple[int, int, int]:
    """What their shape is worth to the side to move, and the files that each side has one on."""
    own_worth, own_files = _structure(turn, own, other)
    other_worth, other_files = _structure(1 - turn, other, own)
    return own_worth - other_worth, own_files, other_files


def _structure(side: int, pawns: int, enemies: int) -> tuple[int, int]:
    total = files = 0
    in_the_way = _IN_THE_WAY[side]
    for square in each(pawns):
        if files >> square & 1:
            total -= _DOUBLED
        if not pawns & _BESIDE[square]:
            total -= _ISOLATED
        if not enemies & in_the_way[square]:
            total += _PASSED[7 - square // WIDTH if side else square // WIDTH]
        files |= FILES[square % WIDTH]
    return total, files


def _ending(board: Board, leader: int, trailer: int, lead: int) -> int:
    """A small lead without pawns is no win. With a large one, the other king is driven to a corner."""
    pawns, knights, bishops, rooks, queens, _, assassins = board.kinds
    heavy = leader & (rooks | queens | assassins)
    if not pawns & leader and (lead < WORTH[ASSASSIN] - 50 or not (heavy or _minors_mate(board, leader))):
        return lead // 8
    if pawns & trailer or lead < WORTH[KNIGHT]:
        return lead
    hunted = king_of(board, trailer)
    lead += 12 * (6 - sum(_from_edge(hunted))) + 12 * (14 - distance(hunted, king_of(board, leader)))
    if not heavy and not pawns & leader and (bishops & leader).bit_count() == 1:
        # Bishop and knight mate only in a corner of the bishop's colour.
        rank, file = divmod(hunted, WIDTH)
        lead += 40 * abs(rank + file - 8 if bishops & leader & DARK else rank - file + 1)
    chasers = leader & (knights | assassins)
    return lead - 3 * sum(distance(hunted, square) for square in each(chasers))


def _minors_mate(board: Board, side: int) -> bool:
    bishops = board.kinds[BISHOP] & side
    return (bishops | board.kinds[KNIGHT] & side).bit_count() > (1 if bishops else 2)
