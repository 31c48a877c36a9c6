"""Why a move on the octagon is refused."""

from enum import StrEnum, auto


class OctagonReason(StrEnum):
    NOT_THUD_NOTATION = auto()
    NOT_FROM_THIS_POSITION = auto()
