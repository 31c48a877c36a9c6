"""Why a move of Stealth Chess is refused."""

from enum import StrEnum, auto


class ChessReason(StrEnum):
    CHESS_UNREADABLE = auto()
