"""Saying no to a move, with why and where."""

from enum import StrEnum, auto

from engine.refusal import Refusal


class MoveReason(StrEnum):
    """Those that every game has. Each brings more of its own."""

    BATTLE_OVER = auto()
    NO_SUCH_HOUSE_RULE = auto()


class BadMove(Refusal):
    def __init__(self, reason: StrEnum, **blanks: str | int) -> None:
        super().__init__(reason)
        self.blanks = blanks
