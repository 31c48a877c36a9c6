"""The boards' colours, and a fixed palette of their own, since the cards' has no room for them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import product

from PIL import Image

from bot.ui.drawing.palette import BLACK, CHALK, FELT, GOLD, PAPER, RED, Colour, mix
from bot.ui.drawing.shapes import Box

GUIDE: Colour = (56, 92, 92)
LIGHT: Colour = (240, 228, 196)
DARK: Colour = (208, 188, 148)
SLURK: Colour = (140, 120, 172)
DEEP_SLURK: Colour = (116, 96, 152)
GOAL: Colour = (132, 196, 132)
SKY: Colour = (176, 220, 252)
ROYAL: Colour = (24, 92, 208)
AMBER: Colour = (168, 92, 8)

BEARD: Colour = (216, 72, 20)
STEEL: Colour = (192, 204, 216)
SLATE: Colour = (52, 68, 92)
LIT_SLATE: Colour = (96, 120, 148)
MOSS: Colour = (40, 124, 64)
AMETHYST: Colour = (148, 64, 204)
LILAC: Colour = (212, 168, 244)

_BACKGROUNDS = (LIGHT, DARK, GOLD, SKY, SLURK)
# Smooth edges need the shades between each two colours that touch.
_NEIGHBOURS = (
    *product((*_BACKGROUNDS, PAPER, BEARD, STEEL, GOAL), (BLACK,)),
    *product((LIGHT, DARK, PAPER), (RED, AMBER)),
    *product((LIGHT, DARK), (BEARD, SLATE)),
    *product((FELT,), (CHALK, SKY)),
    *product((SKY, PAPER), (ROYAL,)),
    *product((SLATE,), (LIT_SLATE, GOLD, MOSS)),
    (FELT, GUIDE),
    (GOLD, AMBER),
    (GOLD, RED),
    (SKY, RED),
    (GOAL, MOSS),
    (SLURK, DEEP_SLURK),
    (SLURK, PAPER),
    (BEARD, PAPER),
    (AMETHYST, LILAC),
    (AMETHYST, BLACK),
)
_STEPS = 6


@cache
def _palette() -> Image.Image:
    shades = {mix(start, end, step / _STEPS) for start, end in _NEIGHBOURS for step in range(_STEPS + 1)}
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for shade in sorted(shades) for channel in shade])
    return holder


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@contextmanager
def retouching(image: Image.Image, box: Box) -> Iterator[Image.Image]:
    """A part of an indexed picture in full colour, since only that can be blended."""
    left, top, width, height = box
    patch = image.crop((left, top, left + width, top + height)).convert("RGB")
    yield patch
    image.paste(indexed(patch), (left, top))
