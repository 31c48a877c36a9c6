"""How each board game is shown. This is the bot's only list of them."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.boards.pictures.figures import CHESSMEN, KOOM_VALLEY_PIECES, THUD_PIECES, Figures
from engine.boards.model import Square


@dataclass(frozen=True)
class Diagram:
    """A part of a position from the game's lesson."""

    step: str
    part: tuple[Square, Square]
    """Its bottom left and top right squares."""
    played: bool = True
    """Whether it shows the lesson's move made, or else everywhere that its piece could go."""


@dataclass(frozen=True)
class Look:
    figures: Figures
    """A board in words lists a side's pieces in this order too."""
    pages: Mapping[str, Diagram | None]
    """Its rules pages after the first, in order."""
    turns_round: bool = False
    """Whether someone who has the second side against the computer sees the board from that side."""
    goal: bool = False
    """Whether rank 1 is marked as a goal."""


LOOKS: Mapping[str, Look] = {
    "thud": Look(
        THUD_PIECES,
        {
            "dwarfs": Diagram("hurl", ("C5", "L7")),
            "trolls": Diagram("shove", ("E5", "N7")),
            "winning": None,
            "moving": None,
        },
    ),
    "koom-valley": Look(
        KOOM_VALLEY_PIECES,
        {
            "rock": Diagram("rock", ("D1", "M6")),
            "dwarfs": Diagram("trap", ("D6", "M10")),
            "trolls": Diagram("trample", ("D5", "M9")),
            "winning": None,
            "moving": None,
        },
        goal=True,
    ),
    "stealth-chess": Look(
        CHESSMEN,
        {
            "open": Diagram("open", ("y3", "z6"), played=False),
            "slurks": Diagram("wind", ("y1", "z3")),
            "surfacing": Diagram("strike", ("y1", "z6"), played=False),
            "winning": None,
            "moving": None,
        },
        turns_round=True,
    ),
}
"""By the game's key."""
