"""The lesson in Koom Valley Thud."""

from engine.boards.battle import Battle
from engine.boards.koom_valley.rules import KOOM_VALLEY
from engine.boards.lessons import Exercise, army, takes, wins
from engine.boards.model import Piece, PieceKind, Side, Square

_MIDDLE, _FOOT = ("D5", "M10"), ("D1", "M6")


def _pieces(dwarfs: str, trolls: str, rock: Square) -> dict[Square, Piece]:
    return army(Side.FIRST, dwarf=dwarfs) | army(Side.SECOND, troll=trolls) | army(None, rock=rock)


def _gains_ground(after: Battle) -> bool:
    move, places = after.moves[-1], after.game.grid.places
    return move.kind is PieceKind.ROCK and places[move.end][1] < places[move.start][1]


KOOM_VALLEY_LESSON = {
    "rock": Exercise(
        KOOM_VALLEY,
        _pieces("G3 H6", "D3 L2 M3", rock="H5"),
        Side.FIRST,
        _gains_ground,
        {"down": "RH5-H4", "across": "RH5-J5", "dwarf": "dH6-K4"},
        _FOOT,
    ),
    "trap": Exercise(
        KOOM_VALLEY,
        _pieces("F7 G10 L10", "G7 K5 M6", rock="E9"),
        Side.FIRST,
        takes(1),
        {"corner": "dG10-G8", "short": "dL10-J8", "trap": "dL10-H7xG7"},
        _MIDDLE,
    ),
    "trample": Exercise(
        KOOM_VALLEY,
        _pieces("F6 H7 M10", "E6 K5 M6", rock="L9"),
        Side.SECOND,
        takes(2),
        {"once": "TE6-G6xF6", "twice": "TE6-J8xF6xH7", "walk": "TE6-E9"},
        _MIDDLE,
    ),
    "seize": Exercise(
        KOOM_VALLEY,
        _pieces("E9 G8", "G6 J6 L10", rock="H7"),
        Side.SECOND,
        wins,
        {"short": "TL10-K9", "shuffle": "TG6-H6", "third": "TL10-J8"},
        _MIDDLE,
    ),
    "home": Exercise(
        KOOM_VALLEY,
        _pieces("G2 G4", "J2 J3 K2", rock="H2"),
        Side.FIRST,
        wins,
        {"home": "RH2-H1", "back": "RH2-G3", "dwarf": "dG4-G3"},
        _FOOT,
    ),
}
