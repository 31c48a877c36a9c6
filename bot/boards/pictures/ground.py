"""The empty board and its coordinates."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from PIL import Image

from bot.boards.pictures.colours import DARK, DEEP_SLURK, GOAL, LIGHT, MOSS, SKY, SLURK
from bot.boards.pictures.layout import LABELS, SLURKS, Layout, View, layout
from bot.boards.pictures.sprites import Drawing, Part, line, put
from bot.ui.drawing.canvas import WIDTH, cloth
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import BLACK, CHALK, PANEL, Colour
from bot.ui.drawing.shapes import Box, path, rounded
from engine.boards.model import Grid, Square

_LABEL_SIZE = 34
_HATCH_WIDTH = 8
_FLAG: Drawing = (Part(path("M32 16 L82 35 L32 54"), MOSS), line(path("M30 15 L30 86"), MOSS, 8))


def fill(image: Image.Image, box: Box, colour: Colour, inset: int = 0) -> None:
    left, top, width, height = box
    image.paste(colour, (left + inset, top + inset, left + width - inset, top + height - inset))


@lru_cache(maxsize=6)
def empty_board(view: View) -> Image.Image:
    """It is shared, so draw on a copy."""
    plan, grid = layout(view), Grid(*view.board)
    image = cloth(plan.height)
    for file, rank in product(view.files, view.ranks):
        square = f"{file}{rank}"
        box, is_dark = plan.box(square), (grid.files.index(file) + rank) % 2 == 0
        if square not in grid.places:
            _guide(image, box)
        elif file in SLURKS:
            _slurk(image, box)
        elif view.goal and rank == 1:
            fill(image, box, MOSS)
            fill(image, box, GOAL, inset=1)
            put(image, _FLAG, plan.centre(square), plan.cell)
        else:
            fill(image, box, DARK if is_dark else LIGHT)
    for name in (*view.files, *view.ranks):
        for x, y in _label_places(plan, name):
            fit(str(name), LABELS, _LABEL_SIZE).write(image, x, y, CHALK, "centre")
    return image


def point_out(image: Image.Image, plan: Layout, square: Square) -> None:
    """Light up a square's own file and rank among the coordinates."""
    for name in (square[0], int(square[1:])):
        for x, y in _label_places(plan, name):
            rounded(image, (x - LABELS // 2 + 1, y - LABELS // 2 + 1, LABELS - 2, LABELS - 2), 8, SKY)
            fit(str(name), LABELS, _LABEL_SIZE).write(image, x, y, BLACK, "centre")


def _label_places(plan: Layout, name: str | int) -> Iterator[tuple[int, int]]:
    if isinstance(name, str):
        left, width = plan.columns[name]
        # Small letters have tails.
        yield left + width // 2, plan.height - LABELS // 2 - 3 * name.islower()
        if plan.labelled_all_round:
            yield left + width // 2, LABELS // 2
    else:
        yield LABELS // 2, plan.rows[name] + plan.cell // 2
        if plan.labelled_all_round:
            yield WIDTH - LABELS // 2, plan.rows[name] + plan.cell // 2


def _guide(image: Image.Image, box: Box) -> None:
    """Lines across a cut corner, to lead the eye from a square to its coordinates."""
    left, top, width, height = box
    fill(image, (left, top + height // 2 - 1, width, 3), PANEL)
    fill(image, (left + width // 2 - 1, top, 3, height), PANEL)


def _slurk(image: Image.Image, box: Box) -> None:
    left, top, width, height = box
    fill(image, box, SLURK)
    for y in range(top, top + height):
        for x in range(left - y % (2 * _HATCH_WIDTH), left + width, 2 * _HATCH_WIDTH):
            image.paste(DEEP_SLURK, (max(x, left), y, max(min(x + _HATCH_WIDTH, left + width), left), y + 1))
    fill(image, (left, top, width, 1), BLACK)
    fill(image, (left, top + height - 1, width, 1), BLACK)
