"""The cloth that every picture is drawn on."""

from functools import cache

from PIL import Image

from bot.ui.drawing.palette import FELT, indexed

WIDTH = 740
"""About twice a phone's message column, which is why no text is much under 20 pixels."""
MARGIN = 16
INNER_WIDTH = WIDTH - 2 * MARGIN


def cloth(height: int, width: int = WIDTH) -> Image.Image:
    return Image.new("RGB", (width, height), FELT)


def indexed_cloth(height: int, width: int = WIDTH) -> Image.Image:
    """Already in the palette, which is quicker. Draw on it only with sprites, shapes and lettering."""
    felt, palette = _felt()
    image = Image.new("P", (width, height), felt)
    image.putpalette(palette)
    return image


@cache
def _felt() -> tuple[int, bytes]:
    pixel = indexed(cloth(1, 1))
    return pixel.tobytes()[0], bytes(pixel.getpalette() or ())
