"""Why a move on the octagon, or a `.thud` file's set-up, is refused."""

from enum import StrEnum, auto


class OctagonReason(StrEnum):
    # It cannot be read.
    NOT_THUD_NOTATION = auto()
    LONGER_THAN_ANY_MOVE = auto()
    NO_FILE_I = auto()
    OFF_THE_OCTAGON = auto()

    # It is not legal.
    NOT_FROM_THIS_POSITION = auto()
    NOTHING_STANDS_THERE = auto()
    OTHER_SIDES_PIECE = auto()
    ANOTHER_PIECE_IS_THERE = auto()
    GOES_NOWHERE = auto()
    NOT_A_STRAIGHT_LINE = auto()
    WAY_IS_BLOCKED = auto()
    END_IS_TAKEN = auto()
    NO_VICTIM_THERE = auto()
    TAKES_NOTHING = auto()
    CANNOT_REACH_VICTIM = auto()
    CANNOT_TURN = auto()
    VICTIMS_LEFT_OUT = auto()

    STONE_NEVER_MOVES = auto()
    TOO_SHORT_TO_HURL = auto()
    HURL_TAKES_ONE = auto()
    TOO_SHORT_TO_SHOVE = auto()
    SHOVE_MUST_CAPTURE = auto()
    VICTIM_NOT_ADJACENT = auto()
    MUST_CAPTURE_ALL = auto()

    ROCK_MOVES_ONE = auto()
    ROCK_NEEDS_A_DWARF = auto()
    ROCK_LEAVES_THE_DWARFS = auto()
    ROCK_TAKES_NOTHING = auto()
    TROLL_NOT_CAUGHT = auto()
    CATCHING_IS_AUTOMATIC = auto()
    WALK_TOO_LONG = auto()
    NO_WALK_OR_TRAMPLE = auto()
    NOT_A_TRAMPLE = auto()
    NOTHING_TO_TRAMPLE = auto()
    NO_ROOM_TO_TRAMPLE = auto()
    NO_SUCH_TRAMPLE = auto()

    # It is ambiguous.
    SEVERAL_MOVES_FIT = auto()
    MANY_MOVES_FIT = auto()

    # A set-up.
    NOT_A_PIECE = auto()
    SQUARE_SET_UP_TWICE = auto()
    SECOND_STONE = auto()
    NO_ROCK = auto()
    TOO_MANY_PIECES = auto()
