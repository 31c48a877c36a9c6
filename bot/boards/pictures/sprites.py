"""Small drawings of several colours, made once for each size."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.ui.drawing.palette import BLACK, Colour
from bot.ui.drawing.shapes import OVERSAMPLE, Outline


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """A shape in a square of 100 units. With no fill it is an open line."""

    outline: Outline
    fill: Colour | None
    edge: Colour = BLACK
    thickness: float = 0


Drawing = tuple[Part, ...]


def line(outline: Outline, colour: Colour, thickness: float) -> Part:
    return Part(outline, None, colour, thickness)


def put(image: Image.Image, drawing: Drawing, centre: tuple[int, int], size: int, opacity: float = 1) -> None:
    sprite = _sprite(drawing, size, opacity)
    image.paste(sprite, (centre[0] - size // 2, centre[1] - size // 2), sprite)


@lru_cache(maxsize=160)
def _sprite(drawing: Drawing, size: int, opacity: float) -> Image.Image:
    side = size * OVERSAMPLE
    large = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(large)
    for part in drawing:
        points = [(x * side / 100, y * side / 100) for x, y in part.outline.points]
        if part.fill:
            pen.polygon(points, fill=part.fill)
            points.append(points[0])
        if width := round(part.thickness * side / 100):
            pen.line(points, fill=part.edge, width=width)
            for point in points:
                pen.circle(point, (width - 1) / 2, fill=part.edge)
    sprite = large.reduce(OVERSAMPLE)
    sprite.putalpha(sprite.getchannel("A").point(lambda alpha: round(alpha * opacity)))
    return sprite
