"""A bare move as it is stored and shown: as a `BoardMove`, by its squares, or as a chess book writes it."""

from engine.boards.chess.rules import (
    ASSASSIN,
    FORWARD,
    KINDS,
    KING,
    LETTERS,
    PAWN,
    BareMove,
    Board,
    can_move,
    checkers,
    legal_bare_moves,
    play,
)
from engine.boards.chess.squares import NAMES, NUMBERS, SLURKS
from engine.boards.model import BoardMove, Way

_NUMBERED = {kind: number for number, kind in enumerate(KINDS)}


def board_move(board: Board, bare: BareMove) -> BoardMove:
    kind, start, end, becomes = bare
    victims = (NAMES[end],) if (board.own | board.other) >> end & 1 else ()
    way = Way.PLAIN
    if kind == PAWN and board.passant >> end & 1:
        way, victims = Way.EN_PASSANT, (NAMES[end - FORWARD[board.turn]],)
    elif kind == KING and abs(end - start) == 2:
        way = Way.CASTLE
    elif kind == ASSASSIN and SLURKS >> start & 1:
        way = Way.WIND if SLURKS >> end & 1 else Way.SURFACE
    elif kind == ASSASSIN and SLURKS >> end & 1:
        way = Way.ENTER
    promotion = None if becomes == kind else KINDS[becomes]
    return BoardMove(text_of(bare), KINDS[kind], NAMES[start], NAMES[end], victims, way, promotion)


def bare_move(move: BoardMove) -> BareMove:
    return (
        _NUMBERED[move.kind],
        NUMBERS[move.start],
        NUMBERS[move.end],
        _NUMBERED[move.promotion or move.kind],
    )


def text_of(bare: BareMove) -> str:
    kind, start, end, becomes = bare
    return NAMES[start] + NAMES[end] + ("" if becomes == kind else LETTERS[becomes])


def algebraic(board: Board, bare: BareMove) -> str:
    """As a chess book writes it, with `A` for an assassin."""
    after = play(board, bare)
    return _unmarked(board, bare) + ("" if not checkers(after) else "+" if can_move(after) else "#")


def _unmarked(board: Board, bare: BareMove) -> str:
    kind, start, end, becomes = bare
    move = board_move(board, bare)
    takes = "x" if move.victims else ""
    if move.way is Way.CASTLE:
        return "O-O" if end > start else "O-O-O"
    if kind == PAWN:
        promotion = "" if becomes == kind else f"={LETTERS[becomes].upper()}"
        return f"{takes and move.start[0]}{takes}{move.end}{promotion}"
    rivals = [
        NAMES[other] for _, other, _, _ in legal_bare_moves(board, board.kinds[kind] ^ 1 << start, 1 << end)
    ]
    # B1 and A1 could be read as squares.
    hints = ("", move.start[0], move.start) if LETTERS[kind] in "ab" else ("", *move.start, move.start)
    which = next(one for one in hints if not any(one in rival for rival in rivals))
    return f"{LETTERS[kind].upper()}{which}{takes}{move.end}"
