"""Stealth Chess as a `BoardGame`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.boards.chess import reading
from engine.boards.chess.notation import bare_move, board_move, text_of
from engine.boards.chess.refusals import ChessReason
from engine.boards.chess.rules import (
    KINDS,
    LETTERS,
    SIDES,
    Board,
    bare_moves,
    board_of,
    can_move,
    checkers,
    king_of,
    legal_bare_moves,
    pieces_of,
    play,
    too_few_to_mate,
)
from engine.boards.chess.squares import GRID, NAMES, NUMBERS
from engine.boards.model import (
    BadMove,
    BattleEnding,
    BattleResult,
    BoardGame,
    BoardMove,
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


class StealthChess(BoardGame[ChessPosition]):
    key = command = "stealth-chess"
    grid = GRID
    sides = SIDES
    house_rules = (REGICIDE,)
    most_plies_counted = 4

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
        return tuple(sorted(board_move(position.board, bare) for bare in legal_bare_moves(position.board)))

    def after(self, position: ChessPosition, move: BoardMove) -> ChessPosition:
        quiet = 0 if move.victims or move.kind is PieceKind.PAWN else position.quiet + 1
        return ChessPosition(play(position.board, bare_move(move)), quiet)

    def recall(self, position: ChessPosition, text: str) -> BoardMove:
        start, end = NUMBERS.get(text[:2]), NUMBERS.get(text[2:4])
        if start is not None and end is not None:
            for bare in bare_moves(position.board, 1 << start, 1 << end):
                if text_of(bare) == text:
                    return board_move(position.board, bare)
        raise BadMove(ChessReason.NOT_CHESS_NOTATION, typed=text)

    def read(self, position: ChessPosition, typed: str) -> BoardMove:
        return board_move(position.board, reading.read(position.board, typed))

    def result(self, position: ChessPosition) -> BattleResult | None:
        if can_move(position.board):
            return BattleResult(None, BattleEnding.TOO_LITTLE) if too_few_to_mate(position.board) else None
        if checkers(position.board):
            return BattleResult(position.turn.other, BattleEnding.CHECKMATE)
        return BattleResult(None, BattleEnding.STALEMATE)

    def wins_on_time(self, position: ChessPosition, side: Side) -> bool:
        """A bare king does not."""
        board = position.board
        return (board.own if side is position.turn else board.other).bit_count() > 1

    def threatened(self, position: ChessPosition) -> Square | None:
        board = position.board
        return NAMES[king_of(board, board.own)] if checkers(board) else None

    def letter(self, piece: Piece) -> str:
        letter = LETTERS[KINDS.index(piece.kind)]
        return letter.upper() if piece.side is Side.FIRST else letter


STEALTH_CHESS = StealthChess()
