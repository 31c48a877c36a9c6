"""A move on the octagon as someone typed it, before the board is looked at, and why one may be refused."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from unicodedata import category

from engine.boards.model import BadMove
from engine.boards.move_list import folded
from engine.boards.octagon.squares import NUMBERS

LONGEST = 200

_SIGNS = str.maketrans({**dict.fromkeys("‐‒–—―−→➡⟶", "-"), **dict.fromkeys("×✕✖*", "X"), "\ufe0f": None})
_WRAPPING = " .,;!?+#*_`'\"“”‘’()[]"
_PIECE = r"(?:THE )?(?:(?P<word>DWARF|TROLL|ROCK|STONE)(?: ON| AT| FROM)?|(?P<letter>[DTR]))"
_SQUARE = r"[A-Z] ?[0-9]+"
_TAKING = r"X|TAKES|TAKING|TAKE|CAPTURES"
_JOINER = rf"(?:[-,.;:/>&+()= ]|TO|AND|THEN|{_TAKING})"
_MOVE = re.compile(
    rf"(?:MOVE )?(?:{_PIECE} ?)??(?P<squares>(?:{_JOINER}*?{_SQUARE})+)"
    rf"(?:{_JOINER}*(?P<how_many>ALL|NONE|NOTHING))?"
)
_STEP = re.compile(rf"({_JOINER}*?)({_SQUARE})")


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


@dataclass(frozen=True)
class Typed:
    letter: str
    """`D`, `T` or `R`, if a piece was named."""
    squares: tuple[int, ...]
    """Those before any x. There is at least one."""
    marked: tuple[int, ...]
    """Those after it."""
    in_full: bool
    """It is in the notation, with a letter and a dash, whatever its case."""
    spares_all: bool


def plain(text: str) -> str:
    """In capitals, with one kind of dash, cross and space, and nothing invisible."""
    spaced = " ".join(folded(text).translate(_SIGNS).upper().split())
    return "".join(sign for sign in spaced if category(sign) != "Cf")


def parse(typed: str) -> Typed:
    if len(typed) > LONGEST:
        raise BadMove(OctagonReason.LONGER_THAN_ANY_MOVE, count=LONGEST)
    # No rank is written with a zero in front, so there it is the letter.
    text = re.sub(r"(?<![A-Z0-9])0(?=[1-9])", "O", plain(typed.strip(_WRAPPING)))
    if not (found := _MOVE.fullmatch(text)):
        raise BadMove(OctagonReason.NOT_THUD_NOTATION, typed=typed)
    letter = (found["word"] or found["letter"] or "")[:1].replace("S", "R")
    steps = _STEP.findall(found["squares"])
    cut = next((at for at, (joiner, _) in enumerate(steps) if re.search(_TAKING, joiner)), len(steps))
    if not cut or (len(steps) == 1 and letter != "R"):
        raise BadMove(OctagonReason.NOT_THUD_NOTATION, typed=typed)
    squares = tuple(square_named(name) for _, name in steps)
    in_full = bool(found["letter"]) and cut == 2 and "-" in steps[1][0] and not found["how_many"]
    return Typed(letter, squares[:cut], squares[cut:], in_full, found["how_many"] in ("NONE", "NOTHING"))


def square_named(text: str) -> int:
    """A capital and some digits."""
    name = text[0] + (text[1:].strip().lstrip("0") or "0")
    if name[0] == "I":
        raise BadMove(OctagonReason.NO_FILE_I, typed=name)
    if name not in NUMBERS:
        raise BadMove(OctagonReason.OFF_THE_OCTAGON, typed=name)
    return NUMBERS[name]
