"""Drawings in many colours: flat shapes with an inked edge, laid one over another in a square of 100."""

from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.ui.drawing.palette import Colour
from bot.ui.drawing.shapes import Outline, disc, path

INK: Colour = (36, 26, 40)
_EDGE = 2.2
_OVERSAMPLE = 3

Shape = Outline | str
"""A string is a path."""


@dataclass(frozen=True, slots=True, eq=False)
class Cutout:
    outlines: tuple[Outline, ...]
    fill: Colour | None
    pen: Colour = INK
    pen_width: float = 0


Cartoon = tuple[Cutout, ...]
"""From the back."""


def solid(colour: Colour, *shapes: Shape) -> Cutout:
    """Shapes that overlap share one edge."""
    return Cutout(_outlines(shapes), colour, INK, _EDGE)


def flat(colour: Colour, *shapes: Shape) -> Cutout:
    return Cutout(_outlines(shapes), colour)


def strokes(*shapes: Shape, colour: Colour = INK, width: float = 1.2) -> Cutout:
    return Cutout(_outlines(shapes), None, colour, width)


def oval(x: float, y: float, across: float, down: float) -> Outline:
    return Outline(tuple((x + across * dx, y + down * dy) for dx, dy in disc(0, 0, 1).points))


def box(left: float, top: float, width: float, height: float) -> Outline:
    right, bottom = left + width, top + height
    return Outline(((left, top), (right, top), (right, bottom), (left, bottom)))


def whole(half: str) -> Outline:
    return path(half).symmetric()


def pair(shape: Shape) -> tuple[Outline, Outline]:
    (one,) = _outlines((shape,))
    return one, one.mirrored()


def placed(cartoon: Cartoon, x: float = 50, y: float = 50, scale: float = 1, degrees: float = 0) -> Cartoon:
    """As `Outline.placed`."""
    return tuple(
        replace(layer, outlines=tuple(one.placed(x, y, scale, degrees) for one in layer.outlines))
        for layer in cartoon
    )


def lay(
    image: Image.Image, cartoon: Cartoon, left: int, top: int, size: int, shadow: Colour | None = None
) -> None:
    """With a `shadow`, only its silhouette in that colour."""
    drawn = _drawn(cartoon, size)
    image.paste(shadow or drawn, (left, top), drawn)


def with_own_palette(image: Image.Image) -> Image.Image:
    """The cards' palette has no room for a cartoon's colours."""
    return image.quantize(method=Image.Quantize.FASTOCTREE)


def _outlines(shapes: tuple[Shape, ...]) -> tuple[Outline, ...]:
    return tuple(path(shape) if isinstance(shape, str) else shape for shape in shapes)


@lru_cache(maxsize=32)
def _drawn(cartoon: Cartoon, size: int) -> Image.Image:
    side = size * _OVERSAMPLE
    image = Image.new("RGBA", (side, side))
    canvas, unit = ImageDraw.Draw(image), side / 100
    for layer in cartoon:
        shapes = [[(x * unit, y * unit) for x, y in outline.points] for outline in layer.outlines]
        if radius := layer.pen_width * unit / 2:
            for points in shapes:
                canvas.line(points + points[:1] if layer.fill else points, layer.pen, round(2 * radius))
                # Pillow's own joints leave cracks, and its lines' ends are square.
                for point in points:
                    canvas.circle(point, max(radius - 0.5, 0), layer.pen)
        if layer.fill:
            for points in shapes:
                canvas.polygon(points, layer.fill)
    return image.reduce(_OVERSAMPLE)
