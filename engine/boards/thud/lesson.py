"""The lesson in Thud."""

from engine.boards.battle import Battle
from engine.boards.lessons import Exercise, army, takes
from engine.boards.model import Piece, Side, Square
from engine.boards.thud.rules import THUD

_MIDDLE = ("D5", "M10")


def _pieces(dwarfs: str, trolls: str) -> dict[Square, Piece]:
    return army(Side.FIRST, dwarf=dwarfs) | army(Side.SECOND, troll=trolls) | army(None, stone="H8")


def _threatens(after: Battle) -> bool:
    again = after.game.set_up(after.game.pieces(after.position), after.turn.other, after.house)
    return any(move.victims for move in after.game.moves(again))


def _leads(after: Battle) -> bool:
    points = after.game.points(after.position)
    return points is not None and points[after.turn.other] > points[after.turn]


THUD_LESSON = {
    "slide": Exercise(
        THUD,
        _pieces("E6 F6 L10", "K6"),
        Side.FIRST,
        _threatens,
        {"short": "dL10-H7", "line": "dL10-G6", "away": "dL10-G10"},
        _MIDDLE,
    ),
    "hurl": Exercise(
        THUD,
        _pieces("D6 E6 F6", "J6 L9"),
        Side.FIRST,
        takes(1),
        {"hurl": "dF6-J6xJ6", "beside": "dF6-H6", "away": "dF6-F9"},
        _MIDDLE,
    ),
    "step": Exercise(
        THUD,
        _pieces("E5 E7 L9", "G6 K5"),
        Side.SECOND,
        takes(2),
        {"none": "TG6-F6", "single": "TG6-F7xE7", "both": "TG6-F6xE5xE7"},
        _MIDDLE,
    ),
    "shove": Exercise(
        THUD,
        _pieces("F5 F7 E10", "K6 L6 M6"),
        Side.SECOND,
        takes(2),
        {"step": "TK6-J6", "shove": "TK6-G6xF5xF7", "aside": "TK6-J7"},
        _MIDDLE,
    ),
    "score": Exercise(
        THUD,
        _pieces("D9 E6 E9 F5 G10 K7", "L6 M9"),
        Side.FIRST,
        _leads,
        {"run": "dK7-G7", "hurl": "dK7-L6xL6", "near": "dE9-K9"},
        _MIDDLE,
    ),
}
