"""The empty board and its coordinates."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from PIL import Image

from bot.boards.pictures.colours import GUIDE, SKY, indexed, retouching
from bot.boards.pictures.layout import LABELS, SLURKS, BoardLayout, View, layout
from bot.boards.pictures.tiles import Background, Tile, painted
from bot.ui.drawing.canvas import WIDTH, cloth
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import BLACK, CHALK
from bot.ui.drawing.shapes import rounded
from engine.boards.model import Grid, Square

_LABEL_SIZE = 34


def background_of(view: View, square: Square) -> Background:
    file, rank = square[0], int(square[1:])
    if file in SLURKS:
        return Background.SLURK
    if view.goal and rank == 1:
        return Background.GOAL
    return Background.LIGHT if (view.board[0].index(file) + rank) % 2 else Background.DARK


@lru_cache(maxsize=8)
def empty_board(view: View) -> Image.Image:
    """It is shared, so draw on a copy."""
    plan = layout(view)
    image = cloth(plan.height)
    _guides(image, plan)
    for name in (*view.files, *view.ranks):
        for x, y in _label_places(plan, name):
            _label(image, name, x, y, lit=False)
    image, places = indexed(image), Grid(*view.board).places
    for file, rank in product(view.files, view.ranks):
        if (square := f"{file}{rank}") in places:
            left, top, width, height = plan.box(square)
            image.paste(painted(Tile(width, height, background_of(view, square))), (left, top))
    return image


def point_out(image: Image.Image, plan: BoardLayout, square: Square) -> None:
    """Light up a square's own file and rank among the coordinates."""
    half = LABELS // 2
    for name in (square[0], int(square[1:])):
        for x, y in _label_places(plan, name):
            with retouching(image, (x - half, y - half, LABELS, LABELS)) as patch:
                rounded(patch, (1, 1, LABELS - 2, LABELS - 2), 8, SKY)
                _label(patch, name, half, half, lit=True)


def _label(image: Image.Image, name: str | int, x: int, y: int, *, lit: bool) -> None:
    # Small letters have tails.
    middle = y - 3 * str(name).islower()
    fit(str(name), LABELS, _LABEL_SIZE).write(image, x, middle, BLACK if lit else CHALK, "centre")


def _label_places(plan: BoardLayout, name: str | int) -> Iterator[tuple[int, int]]:
    if isinstance(name, str):
        left, width = plan.columns[name]
        yield left + width // 2, plan.height - LABELS // 2
        if plan.labelled_all_round:
            yield left + width // 2, LABELS // 2
    else:
        yield LABELS // 2, plan.rows[name] + plan.cell // 2
        if plan.labelled_all_round:
            yield WIDTH - LABELS // 2, plan.rows[name] + plan.cell // 2


def _guides(image: Image.Image, plan: BoardLayout) -> None:
    """Lines that show only in the cut corners, where they lead the eye from a square to its coordinates."""
    top, bottom = min(plan.rows.values()), max(plan.rows.values()) + plan.cell
    for left, width in plan.columns.values():
        image.paste(GUIDE, (left + width // 2 - 1, top, left + width // 2 + 2, bottom))
        for row in plan.rows.values():
            image.paste(GUIDE, (left, row + plan.cell // 2 - 1, left + width, row + plan.cell // 2 + 2))
