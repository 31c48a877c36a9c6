"""The cloth that every picture is drawn on."""

from PIL import Image

from bot.ui.drawing.palette import FELT

WIDTH = 740
"""About twice a phone's message column, which is why no text is much under 20 pixels."""
MARGIN = 16
INNER_WIDTH = WIDTH - 2 * MARGIN


def cloth(height: int, width: int = WIDTH) -> Image.Image:
    return Image.new("RGB", (width, height), FELT)
