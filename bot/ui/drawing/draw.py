"""From a picture's description to PNG bytes."""

from io import BytesIO
from typing import Protocol

from PIL import Image

from bot.ui.drawing.palette import indexed


class Picture(Protocol):
    """A frozen value. Equal ones draw the same bytes, so comparing them tells when to upload again."""

    def paint(self) -> Image.Image: ...


def draw(picture: Picture, _seed: int = 0) -> bytes:
    """Every job of a worker is given a seed."""
    png = BytesIO()
    indexed(picture.paint()).save(png, "PNG", compress_level=1)
    return png.getvalue()
