"""Why a move of Stealth Chess is refused."""

from enum import StrEnum, auto


class ChessReason(StrEnum):
    NOT_CHESS_NOTATION = auto()
    CHESS_MOVE_TOO_LONG = auto()
    OFF_THE_CHESSBOARD = auto()
    SEVERAL_CHESS_MOVES = auto()

    NO_CHESSMAN_THERE = auto()
    OPPONENTS_CHESSMAN = auto()
    ANOTHER_CHESSMAN_THERE = auto()
    NO_SUCH_CHESSMAN = auto()
    NO_CHESSMAN_REACHES = auto()
    CHESSMAN_STAYS = auto()
    CHESSMAN_BLOCKED = auto()
    OWN_CHESSMAN_THERE = auto()
    NO_CHESSMAN_TO_TAKE = auto()
    KING_NEVER_TAKEN = auto()

    NOT_A_PAWNS_MOVE = auto()
    NOT_A_KNIGHTS_MOVE = auto()
    NOT_A_BISHOPS_MOVE = auto()
    NOT_A_ROOKS_MOVE = auto()
    NOT_A_QUEENS_MOVE = auto()
    NOT_A_KINGS_MOVE = auto()
    NOT_AN_ASSASSINS_MOVE = auto()

    PAWN_BLOCKED = auto()
    PAWN_TAKES_NOTHING = auto()
    EN_PASSANT_NOT_OPEN = auto()
    PROMOTION_UNNAMED = auto()
    PROMOTION_NOT_ALLOWED = auto()
    NOT_A_PROMOTION = auto()

    INTO_CHECK = auto()
    STILL_IN_CHECK = auto()
    UNCOVERS_CHECK = auto()

    CASTLING_LOST = auto()
    CASTLING_BLOCKED = auto()
    CASTLING_IN_CHECK = auto()
    CASTLING_THROUGH_CHECK = auto()

    SLURK_FOR_ASSASSINS = auto()
    SLURK_TAKEN = auto()
    NOT_A_SLURK_MOVE = auto()
    COUNT_TOO_LOW = auto()
    COUNT_TOO_LOW_TO_TAKE = auto()
    NOWHERE_TO_SURFACE = auto()
    ASSASSIN_SPARES_ASSASSIN = auto()
