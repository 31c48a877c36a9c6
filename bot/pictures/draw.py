"""From a picture's description to PNG bytes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from PIL import Image

from bot.pictures.hand import paint_hand
from bot.pictures.model import (
    HandPicture,
    Picture,
    RankingPicture,
    ShowdownPicture,
    TablePicture,
    WalletChart,
)
from bot.pictures.palette import indexed
from bot.pictures.ranking import paint_ranking
from bot.pictures.seats import paint_showdown, paint_table
from bot.pictures.wallet import paint_wallet

# One thread: FreeType's faces and Pillow's palette lookup change as they are used, and the allocator keeps
# a few megabytes for every thread that has ever drawn.
_PAINTER = ThreadPoolExecutor(1, "painter")


async def drawn(picture: Picture) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_PAINTER, draw, picture)


def draw(picture: Picture) -> bytes:
    """The picture as a PNG. Equal pictures give equal bytes."""
    png = BytesIO()
    indexed(_paint(picture)).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _paint(picture: Picture) -> Image.Image:
    match picture:
        case HandPicture():
            return paint_hand(picture)
        case TablePicture():
            return paint_table(picture)
        case ShowdownPicture():
            return paint_showdown(picture)
        case RankingPicture():
            return paint_ranking(picture)
        case WalletChart():
            return paint_wallet(picture)
