"""A move on the octagon as someone typed it, before the board is looked at."""

import re
from dataclasses import dataclass
from unicodedata import category, normalize

from engine.boards.model import BadMove
from engine.boards.octagon import NUMBERS
from engine.boards.octagon_reasons import OctagonReason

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


def folded(text: str) -> str:
    """With ordinary letters for wide or ornate ones."""
    # A character at a time, since normalising sorts a run of accents in time that grows as its square.
    return text if text.isascii() else "".join(normalize("NFKC", sign) for sign in text)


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
