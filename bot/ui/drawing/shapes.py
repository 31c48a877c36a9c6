"""Smooth-edged shapes, which Pillow lacks: they are drawn large and reduced."""

import cmath
import math
import re
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.ui.drawing.canvas import Sprite
from bot.ui.drawing.palette import Colour

OVERSAMPLE = 4
_CURVE_STEPS = 16

Point = tuple[float, float]
Box = tuple[int, int, int, int]
"""Left, top, width and height."""


# Hashing its hundreds of points would take longer than stamping it.
@dataclass(frozen=True, slots=True, eq=False)
class Outline:
    """A closed shape in a square of 100 units, which adds ink or, as a hole, takes it away."""

    points: tuple[Point, ...]
    is_hole: bool = False

    def hole(self) -> "Outline":
        return Outline(self.points, is_hole=True)

    def mirrored(self) -> "Outline":
        return Outline(tuple((100 - x, y) for x, y in self.points), self.is_hole)

    def symmetric(self) -> "Outline":
        """The whole shape, of which this is one side."""
        return Outline(self.points + self.mirrored().points[::-1], self.is_hole)

    def placed(self, x: float = 50, y: float = 50, scale: float = 1, degrees: float = 0) -> "Outline":
        """Scaled and turned clockwise about the square's centre, which moves to (x, y)."""
        turn = cmath.rect(scale, math.radians(degrees))
        moved = (complex(px - 50, py - 50) * turn for px, py in self.points)
        return Outline(tuple((x + point.real, y + point.imag) for point in moved), self.is_hole)


Emblem = tuple[Outline, ...]


def path(commands: str) -> Outline:
    """An outline from the SVG path commands M, L and C."""
    points: list[Point] = []
    for command, arguments in re.findall(r"([MLC])([^MLC]+)", commands):
        numbers = [float(number) for number in arguments.replace(",", " ").split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        points += _curve(points[-1], *given) if command == "C" else given
    return Outline(tuple(points))


def _curve(*controls: Point) -> list[Point]:
    a, b, c, d = (complex(*control) for control in controls)
    times = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
    along = ((1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d for t in times)
    return [(point.real, point.imag) for point in along]


def star(x: float, y: float, outer: float, inner: float, spikes: int) -> Outline:
    corners = (
        cmath.rect(inner if corner % 2 else outer, math.pi * (corner / spikes - 0.5))
        for corner in range(2 * spikes)
    )
    return Outline(tuple((x + corner.real, y + corner.imag) for corner in corners))


def disc(x: float, y: float, radius: float) -> Outline:
    return star(x, y, radius, radius, 24)


@lru_cache(maxsize=128)
def _emblem(emblem: Emblem, size: int) -> Sprite:
    side = size * OVERSAMPLE
    mask = Image.new("L", (side, side))
    pen = ImageDraw.Draw(mask)
    for outline in emblem:
        corners = [(x * side / 100, y * side / 100) for x, y in outline.points]
        pen.polygon(corners, fill=0 if outline.is_hole else 255)
    return Sprite(mask.reduce(OVERSAMPLE))


def stamp(image: Image.Image, emblem: Emblem, centre: tuple[int, int], size: int, colour: Colour) -> None:
    _emblem(emblem, size).lay(image, centre[0] - size // 2, centre[1] - size // 2, colour)


@lru_cache(maxsize=16)
def _circle(radius: int) -> Image.Image:
    side = 2 * radius * OVERSAMPLE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), fill=255)
    return mask.reduce(OVERSAMPLE)


def rounded(image: Image.Image, box: Box, radius: int, colour: Colour | int) -> None:
    """Fill a box with round corners."""
    if image.mode == "P":
        assert isinstance(colour, tuple)
        tablet(*box[2:], radius).lay(image, *box[:2], colour)
        return
    # Only the corners are blended, so a large box costs little.
    left, top, width, height = box
    right, bottom = left + width, top + height
    for x in (left, right - 2 * radius):
        for y in (top, bottom - 2 * radius):
            image.paste(colour, (x, y), _circle(radius))
    image.paste(colour, (left + radius, top, right - radius, bottom))
    image.paste(colour, (left, top + radius, right, bottom - radius))


@lru_cache(maxsize=64)
def tablet(width: int, height: int, radius: int) -> Sprite:
    """A box with round corners."""
    mask = Image.new("L", (width, height))
    rounded(mask, (0, 0, width, height), radius, 255)
    return Sprite(mask)


def framed(image: Image.Image, box: Box, radius: int, thickness: int, edge: Colour, fill: Colour) -> None:
    left, top, width, height = box
    rounded(image, box, radius, edge)
    inside = (left + thickness, top + thickness, width - 2 * thickness, height - 2 * thickness)
    rounded(image, inside, radius - thickness, fill)
