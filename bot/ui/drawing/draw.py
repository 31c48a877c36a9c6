"""From a picture's description to PNG bytes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Protocol

from PIL import Image

from bot.ui.drawing.palette import indexed

# One thread: FreeType's faces and Pillow's palette lookup change as they are used, and the allocator keeps
# a few megabytes for every thread that has ever drawn.
_PAINTER = ThreadPoolExecutor(1, "painter")


class Picture(Protocol):
    """A frozen value. Equal ones draw the same bytes, so comparing them tells when to upload again."""

    def paint(self) -> Image.Image: ...


async def drawn(picture: Picture) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_PAINTER, draw, picture)


def draw(picture: Picture) -> bytes:
    png = BytesIO()
    indexed(picture.paint()).save(png, "PNG", compress_level=2)
    return png.getvalue()
