"""Between the generator's steps and the moves that are shown and stored."""

from engine.boards.chess.board import ASSASSIN, KINDS, KING, LETTERS, PAWN, Board
from engine.boards.chess.squares import NAMES, NUMBERS, SLURKS
from engine.boards.chess.steps import FORWARD, Step
from engine.boards.model import Move, Way

_NUMBERED = {kind: number for number, kind in enumerate(KINDS)}


def text_of(step: Step) -> str:
    kind, start, end, becomes = step
    return NAMES[start] + NAMES[end] + ("" if becomes == kind else LETTERS[becomes])


def move_of(board: Board, step: Step) -> Move:
    kind, start, end, becomes = step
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
    return Move(text_of(step), KINDS[kind], NAMES[start], NAMES[end], victims, way, promotion)


def step_of(move: Move) -> Step:
    return (
        _NUMBERED[move.kind],
        NUMBERS[move.start],
        NUMBERS[move.end],
        _NUMBERED[move.promotion or move.kind],
    )
