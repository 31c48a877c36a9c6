"""Where each square of a board, or of a part of one, lies in its picture."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from bot.ui.drawing.canvas import WIDTH
from bot.ui.drawing.shapes import Box
from engine.boards.model import Grid, Square

SLURKS = "yz"
LABELS = 40
"""The width of an edge that has coordinates."""
_BARE = 8
_SLURK_EXTRA, _SLURK_GAP = 16, 4
"""A Slurk is wider than a file, to hold a count and an entry."""


@dataclass(frozen=True, slots=True)
class View:
    board: tuple[str, int, int]
    """Its `Grid`, as plain values."""
    files: str
    """From the left."""
    ranks: tuple[int, ...]
    """From the top."""
    goal: bool
    """Whether rank 1 is the Rock's."""

    def shows(self, square: Square) -> bool:
        return square[0] in self.files and int(square[1:]) in self.ranks


@dataclass(frozen=True)
class BoardLayout:
    cell: int
    height: int
    columns: Mapping[str, tuple[int, int]]
    """Each file's left edge and width."""
    rows: Mapping[int, int]
    """Each rank's top edge."""
    labelled_all_round: bool

    def box(self, square: Square) -> Box:
        left, width = self.columns[square[0]]
        return left, self.rows[int(square[1:])], width, self.cell

    def centre(self, square: Square) -> tuple[int, int]:
        left, top, width, height = self.box(square)
        return left + width // 2, top + height // 2


@lru_cache(maxsize=32)
def layout(view: View) -> BoardLayout:
    grid = Grid(*view.board)
    # The octagon's squares are small and many, so it is labelled on all four sides.
    all_round = bool(grid.corner) and len(view.ranks) == grid.ranks
    far = LABELS if all_round else _BARE
    slurks = sum(file in SLURKS for file in view.files)
    cell, spare = divmod(WIDTH - LABELS - far - slurks * (_SLURK_EXTRA + _SLURK_GAP), len(view.files))
    columns, left = {}, LABELS + spare // 2
    for place, file in enumerate(view.files):
        if place and (file in SLURKS or view.files[place - 1] in SLURKS):
            left += _SLURK_GAP
        columns[file] = left, cell + _SLURK_EXTRA * (file in SLURKS)
        left += columns[file][1]
    rows = {rank: far + place * cell for place, rank in enumerate(view.ranks)}
    return BoardLayout(cell, far + cell * len(rows) + LABELS, columns, rows, all_round)
