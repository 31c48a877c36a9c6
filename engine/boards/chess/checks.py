"""Who attacks a king."""

from engine.boards.chess.board import KING, Board
from engine.boards.chess.squares import (
    AROUND,
    BISHOP_LINES,
    KNIGHT_LEAPS,
    PAWN_TAKES,
    RANGES,
    ROOK_LINES,
    STABS,
    bishop_slides,
    rook_slides,
)


def attackers(board: Board, square: int, side: int, enemies: int) -> int:
    """Those of `enemies` that attack a piece of `side` on this square, leaving out any in a Slurk."""
    pawns, knights, bishops, rooks, queens, kings, assassins = board.kinds
    filled = board.own | board.other
    every_line = queens | assassins & STABS[square]
    found = PAWN_TAKES[side][square] & pawns | KNIGHT_LEAPS[square] & knights | AROUND[square] & kings
    if diagonal := BISHOP_LINES[square] & enemies & (bishops | every_line):
        found |= diagonal & bishop_slides(square, filled)
    if straight := ROOK_LINES[square] & enemies & (rooks | every_line):
        found |= straight & rook_slides(square, filled)
    return found & enemies


def checkers(board: Board) -> int:
    """The pieces that give check to the side to move."""
    return _checkers(board, board.turn, board.own, board.other)


def exposers(board: Board) -> int:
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
