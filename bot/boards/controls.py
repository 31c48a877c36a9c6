"""The controls of a board game's table, and how far someone has got with them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.ui.controls import Control, control
from data.table_record import TableRecord
from engine.boards.match import Match
from engine.boards.model import BoardMove, Square

Moment = tuple[int, int]
"""A battle's number, and how many moves have been made in it."""


class BoardVerb(StrEnum):
    """Each control carries the table and the moment that it was made for."""

    ACCEPT = auto()
    CALL_OFF = auto()
    ALONE = auto()
    BOARD = auto()
    PICK = auto()
    PAGE = auto()
    GO = auto()
    HINT = auto()
    PANEL = auto()
    OFFER = auto()
    AGREE = auto()
    PLAY_ON = auto()
    RESIGN = auto()
    NEXT = auto()

    def at(self, key: str) -> str:
        """As it is in a control's id, which names the game that the table is stored under."""
        return f"{key}-{self}"


class Panel(StrEnum):
    MORE = auto()
    RESIGN = auto()


@dataclass(frozen=True)
class Choosing:
    """How far someone has got in choosing a move, or which panel they have open. A move ends it."""

    moment: Moment
    start: Square = ""
    end: Square = ""
    page: int = 0
    hint: BoardMove | None = None
    panel: Panel | None = None


def table_control(record: TableRecord[Match], verb: BoardVerb, *args: str | int) -> Control:
    """Its handler finds `args` from place 3 on."""
    return control(verb.at(record.game), record.id, *record.table.moment, *args)


def moment_of(pressed: Control) -> Moment:
    return pressed.number(1), pressed.number(2)
