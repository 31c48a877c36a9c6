"""From a picture's description to PNG bytes."""

from io import BytesIO
from threading import Lock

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

# FreeType's faces and Pillow's palette lookup both change as they are used, and all threads share them.
_PAINTING = Lock()


def draw(picture: Picture) -> bytes:
    """The picture as a PNG. Safe to call from any thread; equal pictures give equal bytes."""
    with _PAINTING:
        image = indexed(_paint(picture))
    png = BytesIO()
    image.save(png, "PNG", compress_level=3)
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
