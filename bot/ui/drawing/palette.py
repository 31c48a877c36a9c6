"""Every colour, and the fixed palette that keeps a PNG small and quick to compress."""

from functools import cache

from PIL import Image

Colour = tuple[int, int, int]

FELT: Colour = (16, 36, 40)
PANEL: Colour = (28, 56, 60)
LIT_PANEL: Colour = (60, 72, 48)
CHALK: Colour = (244, 240, 228)
MUTED: Colour = (164, 192, 188)
FADED: Colour = (104, 128, 128)
GOLD: Colour = (248, 200, 84)

PAPER: Colour = (252, 248, 240)
GILT: Colour = (252, 228, 160)
WINE: Colour = (112, 40, 68)
ROSE: Colour = (196, 132, 124)

BLACK: Colour = (28, 28, 40)
RED: Colour = (196, 28, 44)
GREEN: Colour = (12, 116, 60)
BLUE: Colour = (20, 88, 200)
VIOLET: Colour = (116, 48, 168)

# Smooth edges need the shades between each two colours that touch.
_NEIGHBOURS = (
    *((paper, ink) for paper in (PAPER, GILT) for ink in (BLACK, RED, GREEN, BLUE, VIOLET)),
    *((ground, ink) for ground in (FELT, PANEL, LIT_PANEL) for ink in (CHALK, MUTED, GOLD)),
    (FELT, FADED),
    (FELT, PANEL),
    (PANEL, WINE),
    (WINE, ROSE),
    (GOLD, PAPER),
    (WINE, PAPER),
)
_STEPS = 10


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


@cache
def shades() -> list[Colour]:
    """The palette, in order."""
    return sorted(
        {mix(start, end, step / _STEPS) for start, end in _NEIGHBOURS for step in range(_STEPS + 1)}
    )


@cache
def _palette() -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for shade in shades() for channel in shade])
    return holder


def indexed(image: Image.Image) -> Image.Image:
    """A picture that has a palette of its own keeps it."""
    if image.mode == "P":
        return image
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)
