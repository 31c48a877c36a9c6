"""What is drawn on a board besides its pieces. Each mark has a shape of its own as well as a colour."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.boards.pictures.colours import AMBER, ROYAL, SKY
from bot.boards.pictures.ground import fill
from bot.boards.pictures.sprites import Drawing, Part, line
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import BLACK, GOLD, PAPER, RED, Colour
from bot.ui.drawing.shapes import Box, disc, framed, path, star
from engine.boards.model import Side, Square

_STROKES = (path("M22 22 L78 78"), path("M78 22 L22 78"))
CROSS: Drawing = (*(line(one, PAPER, 20) for one in _STROKES), *(line(one, RED, 12) for one in _STROKES))
BURST: Drawing = (Part(star(50, 50, 56, 38, 12), RED),)
MEDAL: Drawing = (Part(disc(50, 50, 45), PAPER, RED, 9),)
SLASH: Drawing = (line(path("M19 81 L81 19"), RED, 9),)
_SMOOTH = 2


@cache
def door(side: Side) -> Drawing:
    """An assassin's entry."""
    body, detail = (PAPER, BLACK) if side is Side.FIRST else (BLACK, PAPER)
    arch = path("M50 8 C30 8 20 22 20 42 L20 92 L50 92").symmetric()
    return Part(arch, body, detail, 7), Part(disc(65, 58, 6), detail)


def moved(image: Image.Image, box: Box) -> None:
    fill(image, box, AMBER)
    fill(image, box, GOLD, inset=2)


def chosen(image: Image.Image, box: Box) -> None:
    left, top, width, height = box
    framed(image, (left - 4, top - 4, width + 8, height + 8), 10, 4, PAPER, ROYAL)


def target(image: Image.Image, box: Box) -> None:
    fill(image, box, ROYAL)
    fill(image, box, SKY, inset=1)


def name(image: Image.Image, box: Box, square: Square) -> None:
    """So that a square in a menu can be found without counting."""
    left, top, width, height = box
    lettering = fit(square, 3 * width, min(height * 2 // 3, 38)).narrowed(width - 5)
    lettering.write(image, left + width // 2, top + height // 2, BLACK, "centre")


def tag(image: Image.Image, box: Box, text: str, ground: Colour, ink: Colour) -> None:
    left, top, width, height = box
    framed(image, box, 8, 2, ink, ground)
    lettering = fit(text, 3 * width, height - 2).narrowed(width - 7)
    lettering.write(image, left + width // 2, top + height // 2 - 2 * (not text.isdigit()), ink, "centre")


def arrow(image: Image.Image, route: Sequence[tuple[int, int]], cell: int) -> None:
    """From the middle of the first square to the edge of the last."""
    left, top = (min(axis) - cell // 2 for axis in zip(*route, strict=True))
    right, bottom = (max(axis) + cell // 2 for axis in zip(*route, strict=True))
    points = [complex(x - left, y - top) * _SMOOTH for x, y in route]
    unit = cell * _SMOOTH
    heading = (points[-1] - points[-2]) / abs(points[-1] - points[-2]) * unit
    tip = points[-1] - 0.38 * heading
    neck = tip - 0.4 * heading
    mask = Image.new("L", ((right - left) * _SMOOTH, (bottom - top) * _SMOOTH))
    pen = ImageDraw.Draw(mask)
    for start, end in pairwise((*points[:-1], neck)):
        pen.line((start.real, start.imag, end.real, end.imag), fill=255, width=round(0.13 * unit))
        pen.circle((start.real, start.imag), 0.13 * unit, fill=255)
    head = (tip, neck + 0.25j * heading, neck - 0.25j * heading)
    pen.polygon([(corner.real, corner.imag) for corner in head], fill=255)
    image.paste(AMBER, (left, top), mask.reduce(_SMOOTH))
