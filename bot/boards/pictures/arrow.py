"""The arrow that follows the last move."""

from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.boards.pictures.colours import AMBER, retouching
from bot.boards.pictures.layout import BoardLayout
from engine.boards.model import BoardMove, Grid, Square, Way

_SMOOTH = 2


def route(move: BoardMove, grid: Grid) -> tuple[Square, ...]:
    """Where it begins and each square that it lands on. A trample's is one of those that take its victims."""
    if move.way is not Way.TRAMPLE:
        return move.start, move.end
    squares = {place: square for square, place in grid.places.items()}

    def onward(at: Square, left: frozenset[Square]) -> tuple[Square, ...]:
        if not left:
            return (at,) if at == move.end else ()
        x, y = grid.places[at]
        for victim in sorted(left):
            over_x, over_y = grid.places[victim]
            beyond = squares.get((2 * over_x - x, 2 * over_y - y))
            is_next = max(abs(over_x - x), abs(over_y - y)) == 1
            if is_next and beyond and (rest := onward(beyond, left - {victim})):
                return at, *rest
        return ()

    return onward(move.start, frozenset(move.victims))


def draw_arrow(image: Image.Image, plan: BoardLayout, stops: Sequence[Square]) -> None:
    """From the middle of the first square to the edge of the last."""
    cell, centres = plan.cell, [plan.centre(stop) for stop in stops]
    left, top = (min(axis) - cell // 3 for axis in zip(*centres, strict=True))
    right, bottom = (max(axis) + cell // 3 for axis in zip(*centres, strict=True))
    points = [complex(x - left, y - top) * _SMOOTH for x, y in centres]
    unit = cell * _SMOOTH
    heading = (points[-1] - points[-2]) / abs(points[-1] - points[-2]) * unit
    # A Slurk is wider than it is tall, and has a count to keep clear of.
    widening = plan.box(stops[-1])[2] / cell if heading.real else 1
    tip = points[-1] - 0.46 * widening * heading
    neck = tip - 0.34 * heading
    mask = Image.new("L", ((right - left) * _SMOOTH, (bottom - top) * _SMOOTH))
    pen = ImageDraw.Draw(mask)
    for start, end in pairwise((*points[:-1], neck)):
        pen.line((start.real, start.imag, end.real, end.imag), fill=255, width=round(0.11 * unit))
        pen.circle((start.real, start.imag), 0.12 * unit, fill=255)
    head = (tip, neck + 0.24j * heading, neck - 0.24j * heading)
    pen.polygon([(corner.real, corner.imag) for corner in head], fill=255)
    with retouching(image, (left, top, right - left, bottom - top)) as patch:
        patch.paste(AMBER, mask=mask.reduce(_SMOOTH))
