"""Why a piece cannot go to a square. The rules decide that it cannot; this only explains."""

from enum import StrEnum, auto

from engine.boards.chess.rules import (
    ASSASSIN,
    BISHOP,
    FORWARD,
    KINDS,
    KING,
    KING_HOMES,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    BareMove,
    Board,
    bare_moves,
    castling_rook,
    checkers,
    checkers_of_mover,
    kind_at,
    lurker_at,
    play,
)
from engine.boards.chess.squares import (
    AROUND,
    ASSASSIN_TAKES,
    BISHOP_LINES,
    KNIGHT_LEAPS,
    NAMES,
    PAWN_TAKES,
    RANKS,
    ROOK_LINES,
    SLURKS,
    STEPS,
    WIDTH,
    between,
    distance,
    each,
)
from engine.boards.model import BadMove


class ChessReason(StrEnum):
    NOT_CHESS_NOTATION = auto()
    CHESS_MOVE_TOO_LONG = auto()
    OFF_THE_CHESSBOARD = auto()
    SEVERAL_CHESS_MOVES = auto()

    NO_CHESSMAN_THERE = auto()
    OPPONENTS_CHESSMAN = auto()
    ANOTHER_CHESSMAN_THERE = auto()
    NO_SUCH_CHESSMAN = auto()
    NO_CHESSMAN_REACHES = auto()
    CHESSMAN_STAYS = auto()
    CHESSMAN_BLOCKED = auto()
    OWN_CHESSMAN_THERE = auto()
    NO_CHESSMAN_TO_TAKE = auto()
    KING_NEVER_TAKEN = auto()

    NOT_A_PAWNS_MOVE = auto()
    NOT_A_KNIGHTS_MOVE = auto()
    NOT_A_BISHOPS_MOVE = auto()
    NOT_A_ROOKS_MOVE = auto()
    NOT_A_QUEENS_MOVE = auto()
    NOT_A_KINGS_MOVE = auto()
    NOT_AN_ASSASSINS_MOVE = auto()

    PAWN_BLOCKED = auto()
    PAWN_TAKES_NOTHING = auto()
    EN_PASSANT_NOT_OPEN = auto()
    PROMOTION_UNNAMED = auto()
    PROMOTION_NOT_ALLOWED = auto()
    NOT_A_PROMOTION = auto()

    INTO_CHECK = auto()
    STILL_IN_CHECK = auto()
    UNCOVERS_CHECK = auto()

    CASTLING_LOST = auto()
    CASTLING_BLOCKED = auto()
    CASTLING_IN_CHECK = auto()
    CASTLING_THROUGH_CHECK = auto()

    SLURK_FOR_ASSASSINS = auto()
    SLURK_TAKEN = auto()
    NOT_A_SLURK_MOVE = auto()
    COUNT_TOO_LOW = auto()
    COUNT_TOO_LOW_TO_TAKE = auto()
    NOWHERE_TO_SURFACE = auto()
    ASSASSIN_SPARES_ASSASSIN = auto()


Cause = tuple[ChessReason, dict[str, str | int]]


def why_illegal(board: Board, start: int, end: int) -> BadMove:
    """The side to move has a piece on `start`, with no legal move to `end`."""
    kind = kind_at(board, start)
    if kind == KING and start == KING_HOMES[board.turn] and abs(end - start) == 2:
        return why_not_castle(board, end)
    if start == end:
        cause: Cause = ChessReason.CHESSMAN_STAYS, {}
    elif unsafe := bare_moves(board, 1 << start, 1 << end):
        cause = _check(board, unsafe[0])
    elif kind == ASSASSIN:
        cause = (_from_slurk if SLURKS >> start & 1 else _from_open_board)(board, start, end)
    elif SLURKS >> end & 1:
        cause = ChessReason.SLURK_FOR_ASSASSINS, {}
    else:
        cause = _pawn(board, start, end) if kind == PAWN else _piece(board, kind, start, end)
    reason, blanks = cause
    return BadMove(reason, **{"piece": KINDS[kind], "start": NAMES[start], "end": NAMES[end], **blanks})


def why_not_castle(board: Board, end: int) -> BadMove:
    """`end` is where the king would land."""
    king = KING_HOMES[board.turn]
    rook, crossed = castling_rook(king, end)
    if not board.castling >> rook & 1:
        return BadMove(ChessReason.CASTLING_LOST, square=NAMES[rook])
    if blocker := _blocker(board, king, rook):
        return BadMove(ChessReason.CASTLING_BLOCKED, square=blocker)
    if checking := checkers(board):
        return BadMove(ChessReason.CASTLING_IN_CHECK, **_named(board, checking))
    if checking := checkers_of_mover(play(board, (KING, king, crossed, KING))):
        return BadMove(ChessReason.CASTLING_THROUGH_CHECK, end=NAMES[crossed], **_named(board, checking))
    checking = checkers_of_mover(play(board, (KING, king, end, KING)))
    return BadMove(ChessReason.INTO_CHECK, end=NAMES[end], **_named(board, checking))


def _named(board: Board, pieces: int) -> dict[str, str | int]:
    square = next(each(pieces))
    return {"piece": KINDS[kind_at(board, square)], "square": NAMES[square]}


def _blocker(board: Board, start: int, end: int) -> str | None:
    filled = board.own | board.other
    return next((NAMES[square] for square in between(start, end) or () if filled >> square & 1), None)


def _check(board: Board, bare: BareMove) -> Cause:
    checking = checkers_of_mover(play(board, bare))
    if bare[0] == KING:
        return ChessReason.INTO_CHECK, _named(board, checking)
    if already := checking & checkers(board):
        return ChessReason.STILL_IN_CHECK, _named(board, already)
    return ChessReason.UNCOVERS_CHECK, _named(board, checking)


def _occupant(board: Board, end: int) -> Cause:
    """The piece could get there, so it is what stands there that stops it."""
    if board.own >> end & 1:
        return ChessReason.OWN_CHESSMAN_THERE, _named(board, 1 << end)
    return ChessReason.KING_NEVER_TAKEN, {}


def _piece(board: Board, kind: int, start: int, end: int) -> Cause:
    unhindered, reason = {
        KNIGHT: (KNIGHT_LEAPS[start], ChessReason.NOT_A_KNIGHTS_MOVE),
        BISHOP: (BISHOP_LINES[start], ChessReason.NOT_A_BISHOPS_MOVE),
        ROOK: (ROOK_LINES[start], ChessReason.NOT_A_ROOKS_MOVE),
        QUEEN: (ROOK_LINES[start] | BISHOP_LINES[start], ChessReason.NOT_A_QUEENS_MOVE),
        KING: (AROUND[start], ChessReason.NOT_A_KINGS_MOVE),
    }[kind]
    if not unhindered >> end & 1:
        return reason, {}
    if blocker := _blocker(board, start, end):
        return ChessReason.CHESSMAN_BLOCKED, {"square": blocker}
    return _occupant(board, end)


def _pawn(board: Board, start: int, end: int) -> Cause:
    forward = FORWARD[board.turn]
    home, passing = (RANKS[6], RANKS[3]) if board.turn else (RANKS[1], RANKS[4])
    if end == start + forward or (end == start + 2 * forward and home >> start & 1):
        return ChessReason.PAWN_BLOCKED, {"square": _blocker(board, start, end) or NAMES[end]}
    if not PAWN_TAKES[board.turn][start] >> end & 1:
        return ChessReason.NOT_A_PAWNS_MOVE, {}
    if (board.own | board.other) >> end & 1:
        return _occupant(board, end)
    if (board.other & board.kinds[PAWN] & passing) >> end - forward & 1:
        return ChessReason.EN_PASSANT_NOT_OPEN, {"square": NAMES[end - forward]}
    return ChessReason.PAWN_TAKES_NOTHING, {}


def _never_taken(board: Board, end: int) -> Cause | None:
    if board.kinds[ASSASSIN] >> end & 1:
        return ChessReason.ASSASSIN_SPARES_ASSASSIN, {}
    return (ChessReason.KING_NEVER_TAKEN, {}) if board.kinds[KING] >> end & 1 else None


def _from_open_board(board: Board, start: int, end: int) -> Cause:
    """An assassin's move from the open board."""
    if (STEPS[start] & SLURKS) >> end & 1:
        return ChessReason.SLURK_TAKEN, {"square": NAMES[end]}
    if not (ASSASSIN_TAKES[start] & (board.own | board.other)) >> end & 1:
        return ChessReason.NOT_AN_ASSASSINS_MOVE, {}
    return _never_taken(board, end) or (
        ChessReason.CHESSMAN_BLOCKED,
        {"square": NAMES[(start + end) // 2]},
    )


def _from_slurk(board: Board, start: int, end: int) -> Cause:
    filled = board.own | board.other
    if SLURKS >> end & 1:
        if abs(end - start) == WIDTH:
            return ChessReason.SLURK_TAKEN, {"square": NAMES[end]}
        return ChessReason.NOT_A_SLURK_MOVE, {}
    _, entry, count = lurker_at(board, start)
    known: dict[str, str | int] = {"square": NAMES[entry], "count": count}
    if not filled >> end & 1:
        return ChessReason.COUNT_TOO_LOW, {**known, "distance": distance(entry, end)}
    if spared := _never_taken(board, end):
        return spared
    if not AROUND[end] & ~filled:
        return ChessReason.NOWHERE_TO_SURFACE, {}
    far, nearest = min((distance(entry, square), square) for square in each(AROUND[end] & ~filled))
    return ChessReason.COUNT_TOO_LOW_TO_TAKE, {**known, "distance": far, "nearest": NAMES[nearest]}
