"""Stealth Chess as a `BoardGame`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from engine.boards.bad_move import BadMove
from engine.boards.chess import reading
from engine.boards.chess.board import SIDES, Board, board_of, king_of, pieces_of, too_little
from engine.boards.chess.checks import checkers
from engine.boards.chess.notation import move_of, step_of, text_of
from engine.boards.chess.reasons import ChessReason
from engine.boards.chess.squares import GRID, NAMES, NUMBERS
from engine.boards.chess.steps import can_move, legal_steps, play, steps
from engine.boards.model import BoardGame, Grid, Kind, Move, Piece, Result, Side, Square, Why

REGICIDE = "regicide"

_WING = (Kind.ASSASSIN, Kind.ROOK, Kind.KNIGHT, Kind.BISHOP)
_BACK_RANK = (*_WING, Kind.QUEEN, Kind.KING, *reversed(_WING))


@dataclass(frozen=True, slots=True)
class Position:
    board: Board
    quiet: int = field(default=0, compare=False)

    @property
    def turn(self) -> Side:
        return Side(self.board.turn)


@dataclass(frozen=True)
class StealthChess:
    key: ClassVar[str] = "stealth-chess"
    grid: ClassVar[Grid] = GRID
    sides: ClassVar[tuple[str, str]] = SIDES
    house_rules: ClassVar[tuple[str, ...]] = (REGICIDE,)

    def start(self, house: frozenset[str]) -> Position:
        pieces: dict[Square, Piece] = {}
        for side, back, front in ((Side.FIRST, 1, 2), (Side.SECOND, 8, 7)):
            for file, kind in zip(GRID.files, _BACK_RANK, strict=True):
                pieces[f"{file}{back}"] = Piece(kind, side)
                if kind is not Kind.ASSASSIN:
                    pieces[f"{file}{front}"] = Piece(Kind.PAWN, side)
        return self.set_up(pieces, Side.FIRST, house)

    def set_up(self, pieces: Mapping[Square, Piece], turn: Side, house: frozenset[str]) -> Position:
        return Position(board_of(pieces, turn, regicide=REGICIDE in house))

    def pieces(self, position: Position) -> Mapping[Square, Piece]:
        return pieces_of(position.board)

    def moves(self, position: Position) -> Sequence[Move]:
        return tuple(sorted(move_of(position.board, step) for step in legal_steps(position.board)))

    def after(self, position: Position, move: Move) -> Position:
        quiet = 0 if move.victims or move.kind is Kind.PAWN else position.quiet + 1
        return Position(play(position.board, step_of(move)), quiet)

    def recall(self, position: Position, text: str) -> Move:
        start, end = NUMBERS.get(text[:2]), NUMBERS.get(text[2:4])
        if start is not None and end is not None:
            for step in steps(position.board, 1 << start, 1 << end):
                if text_of(step) == text:
                    return move_of(position.board, step)
        raise BadMove(ChessReason.NOT_CHESS_NOTATION, typed=text)

    def read(self, position: Position, typed: str) -> Move:
        return move_of(position.board, reading.read(position.board, typed))

    def result(self, position: Position) -> Result | None:
        if can_move(position.board):
            return Result(None, Why.TOO_LITTLE) if too_little(position.board) else None
        if checkers(position.board):
            return Result(position.turn.other, Why.CHECKMATE)
        return Result(None, Why.STALEMATE)

    def points(self, position: Position) -> None:
        return None

    def wins_on_time(self, position: Position, side: Side) -> bool:
        """A bare king does not."""
        board = position.board
        return (board.own if side is position.turn else board.other).bit_count() > 1

    def threatened(self, position: Position) -> Square | None:
        board = position.board
        return NAMES[king_of(board, board.own)] if checkers(board) else None


STEALTH_CHESS: BoardGame[Position] = StealthChess()
