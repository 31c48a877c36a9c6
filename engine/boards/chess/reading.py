"""The legal move of Stealth Chess that someone typed, or why there is none."""

from collections.abc import Iterable

from engine.boards.chess.notation import text_of
from engine.boards.chess.parsing import Castling, Reading, Readings, parse
from engine.boards.chess.refusals import ChessReason, why_illegal, why_not_castle
from engine.boards.chess.rules import (
    KINDS,
    KING,
    KING_HOMES,
    PAWN,
    SIDES,
    BareMove,
    Board,
    bare_moves,
    castling_rook,
    kind_at,
    legal_bare_moves,
)
from engine.boards.chess.squares import NAMES, distance, each
from engine.boards.model import BadMove

_FAR_MISSES = {
    ChessReason.NOT_A_PAWNS_MOVE,
    ChessReason.NOT_A_KNIGHTS_MOVE,
    ChessReason.NOT_A_BISHOPS_MOVE,
    ChessReason.NOT_A_ROOKS_MOVE,
    ChessReason.NOT_A_QUEENS_MOVE,
    ChessReason.NOT_AN_ASSASSINS_MOVE,
    ChessReason.NOT_A_SLURK_MOVE,
}
"""These suggest that another piece of the kind was meant."""


def read(board: Board, typed: str) -> BareMove:
    said = parse(typed)
    if isinstance(said, Castling):
        return _castle(board, said.ways, typed)
    readings = _plausible(board, said)
    if len(readings) == 1 and (way := _onto_own_rook(board, readings[0])):
        return _castle(board, (way,), typed)
    found = {
        bare for parts in readings for bare in legal_bare_moves(board, _movers(board, parts), 1 << parts.end)
    }
    if not found:
        raise _why_not(board, readings[0], typed)
    parts = readings[0]
    if parts.takes:
        found = {bare for bare in found if _takes(board, bare)}
        if not found:
            raise BadMove(ChessReason.NO_CHESSMAN_TO_TAKE, end=NAMES[parts.end])
    return _one(found, parts.becomes, typed)


def _plausible(board: Board, said: Readings) -> list[Reading]:
    """A move is final, so if the likelier reading is illegal, a doubtful one is not played instead."""
    likelier, other, standard = said
    if other is None:
        return [likelier]
    if likelier.kind is None:
        # Such as B1c3: the rank is there to tell two bishops apart, or else b1 is a square.
        needed = len(legal_bare_moves(board, board.kinds[other.kind or PAWN], 1 << other.end)) > 1
        if likelier.starts & board.own:
            return [likelier, other] if needed else [likelier]
        return [other] if _movers(board, other) else [likelier]
    possible = [
        parts for parts in (likelier, other) if bare_moves(board, _movers(board, parts), 1 << parts.end)
    ]
    if not possible:
        near = [parts for parts in (likelier, other) if _near_misses(board, parts)]
        return near[:1] or [likelier]
    return possible[:1] if standard else possible


def _movers(board: Board, parts: Reading) -> int:
    return parts.starts & board.own & (board.own if parts.kind is None else board.kinds[parts.kind])


def _takes(board: Board, bare: BareMove) -> bool:
    kind, _, end, _ = bare
    return bool((board.own | board.other | (board.passant if kind == PAWN else 0)) >> end & 1)


def _one(found: set[BareMove], becomes: int | None, typed: str) -> BareMove:
    """The one that is meant, of moves that all end on the same square."""
    named = {bare for bare in found if bare[3] == becomes != bare[0]}
    if len({start for _, start, _, _ in named or found}) > 1:
        raise BadMove(ChessReason.SEVERAL_CHESS_MOVES, typed=typed, choices=_listed(named or found))
    kind, _, end, afterwards = bare = min(named or found)
    if named or (becomes is None and afterwards == kind):
        return bare
    if afterwards == kind:
        raise BadMove(ChessReason.NOT_A_PROMOTION, piece=KINDS[kind], end=NAMES[end])
    choices = tuple(map(text_of, sorted(found, reverse=True)))
    if becomes is None:
        raise BadMove(ChessReason.PROMOTION_UNNAMED, end=NAMES[end], choices=choices)
    raise BadMove(ChessReason.PROMOTION_NOT_ALLOWED, piece=KINDS[becomes], choices=choices)


def _listed(found: Iterable[BareMove]) -> tuple[str, ...]:
    return tuple(sorted(map(text_of, found)))


def _onto_own_rook(board: Board, parts: Reading) -> int:
    """Some programs write castling as the king taking its own rook. Returns the way, or else 0."""
    home = KING_HOMES[board.turn]
    if parts.starts == 1 << home and _movers(board, parts) & board.kinds[KING] and board.own >> parts.end & 1:
        for way in (1, -1):
            if castling_rook(home, home + 2 * way)[0] == parts.end and board.castling >> parts.end & 1:
                return way
    return 0


def _castle(board: Board, ways: tuple[int, ...], typed: str) -> BareMove:
    home = KING_HOMES[board.turn]
    ends = [home + 2 * way for way in ways]
    found = legal_bare_moves(board, board.kinds[KING] & 1 << home, sum(1 << end for end in ends))
    if len(found) > 1:
        raise BadMove(ChessReason.SEVERAL_CHESS_MOVES, typed=typed, choices=_listed(found))
    if not found:
        refusals = [why_not_castle(board, end) for end in ends]
        raise min(refusals, key=lambda error: error.reason is ChessReason.CASTLING_LOST)
    return found[0]


def _near_misses(board: Board, parts: Reading) -> list[BadMove]:
    """Why each piece that might be meant cannot go, the likeliest first."""

    def remoteness(start: int) -> tuple[bool, int]:
        return not bare_moves(board, 1 << start, 1 << parts.end), distance(start, parts.end)

    starts = sorted(each(_movers(board, parts)), key=remoteness)
    refusals = [why_illegal(board, start, parts.end) for start in starts]
    return [error for error in refusals if error.reason not in _FAR_MISSES]


def _why_not(board: Board, parts: Reading, typed: str) -> BadMove:
    movers = _movers(board, parts)
    if movers.bit_count() == 1:
        return why_illegal(board, movers.bit_length() - 1, parts.end)
    if near := _near_misses(board, parts):
        return near[0]
    if parts.kind is None or parts.starts.bit_count() == 1:
        return _not_that_piece(board, parts.starts.bit_length() - 1)
    if not board.own & board.kinds[parts.kind]:
        return BadMove(ChessReason.NO_SUCH_CHESSMAN, piece=KINDS[parts.kind])
    return BadMove(ChessReason.NO_CHESSMAN_REACHES, piece=KINDS[parts.kind], typed=typed)


def _not_that_piece(board: Board, start: int) -> BadMove:
    if not (board.own | board.other) >> start & 1:
        return BadMove(ChessReason.NO_CHESSMAN_THERE, start=NAMES[start])
    piece = KINDS[kind_at(board, start)]
    if board.own >> start & 1:
        return BadMove(ChessReason.ANOTHER_CHESSMAN_THERE, piece=piece, start=NAMES[start])
    return BadMove(ChessReason.OPPONENTS_CHESSMAN, piece=piece, start=NAMES[start], side=SIDES[board.turn])
