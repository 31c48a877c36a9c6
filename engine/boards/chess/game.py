"""Stealth Chess as a `BoardGame`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from engine.boards.chess import reading
from engine.boards.chess.notation import move_of, step_of, text_of
from engine.boards.chess.objections import ChessReason
from engine.boards.chess.rules import (
    SIDES,
    Board,
    board_of,
    can_move,
    checkers,
    king_of,
    legal_steps,
    pieces_of,
    play,
    steps,
    too_little,
)
from engine.boards.chess.squares import GRID, NAMES, NUMBERS
from engine.boards.model import (
    BadMove,
    BattleEnding,
    BattleResult,
    BoardGame,
    BoardMove,
    Grid,
    Piece,
    PieceKind,
    Side,
    Square,
)

REGICIDE = "regicide"

_WING = (PieceKind.ASSASSIN, PieceKind.ROOK, PieceKind.KNIGHT, PieceKind.BISHOP)
_BACK_RANK = (*_WING, PieceKind.QUEEN, PieceKind.KING, *reversed(_WING))


@dataclass(frozen=True, slots=True)
class ChessPosition:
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

    def start(self, house: frozenset[str]) -> ChessPosition:
        pieces: dict[Square, Piece] = {}
        for side, back, front in ((Side.FIRST, 1, 2), (Side.SECOND, 8, 7)):
            for file, kind in zip(GRID.files, _BACK_RANK, strict=True):
                pieces[f"{file}{back}"] = Piece(kind, side)
                if kind is not PieceKind.ASSASSIN:
                    pieces[f"{file}{front}"] = Piece(PieceKind.PAWN, side)
        return self.set_up(pieces, Side.FIRST, house)

    def set_up(self, pieces: Mapping[Square, Piece], turn: Side, house: frozenset[str]) -> ChessPosition:
        return ChessPosition(board_of(pieces, turn, regicide=REGICIDE in house))

    def pieces(self, position: ChessPosition) -> Mapping[Square, Piece]:
        return pieces_of(position.board)

    def moves(self, position: ChessPosition) -> Sequence[BoardMove]:
        return tuple(sorted(move_of(position.board, step) for step in legal_steps(position.board)))

    def after(self, position: ChessPosition, move: BoardMove) -> ChessPosition:
        quiet = 0 if move.victims or move.kind is PieceKind.PAWN else position.quiet + 1
        return ChessPosition(play(position.board, step_of(move)), quiet)

    def recall(self, position: ChessPosition, text: str) -> BoardMove:
        start, end = NUMBERS.get(text[:2]), NUMBERS.get(text[2:4])
        if start is not None and end is not None:
            for step in steps(position.board, 1 << start, 1 << end):
                if text_of(step) == text:
                    return move_of(position.board, step)
        raise BadMove(ChessReason.NOT_CHESS_NOTATION, typed=text)

    def read(self, position: ChessPosition, typed: str) -> BoardMove:
        return move_of(position.board, reading.read(position.board, typed))

    def result(self, position: ChessPosition) -> BattleResult | None:
        if can_move(position.board):
            return BattleResult(None, BattleEnding.TOO_LITTLE) if too_little(position.board) else None
        if checkers(position.board):
            return BattleResult(position.turn.other, BattleEnding.CHECKMATE)
        return BattleResult(None, BattleEnding.STALEMATE)

    def points(self, position: ChessPosition) -> None:
        return None

    def wins_on_time(self, position: ChessPosition, side: Side) -> bool:
        """A bare king does not."""
        board = position.board
        return (board.own if side is position.turn else board.other).bit_count() > 1

    def threatened(self, position: ChessPosition) -> Square | None:
        board = position.board
        return NAMES[king_of(board, board.own)] if checkers(board) else None


STEALTH_CHESS: BoardGame[ChessPosition] = StealthChess()
