"""Short ways to describe a picture and to look at the result."""

from io import BytesIO

from PIL import Image, ImageChops

from bot.onion.pictures.model import Cluster, PicturedCard
from bot.ui.drawing.draw import draw
from engine.cards import Card


def cluster(text, label="", marked=False, **face):
    """Cards from their codes, with `-` for one that is face down."""
    return Cluster(
        label,
        tuple(PicturedCard(None if code == "-" else Card(code), **face) for code in text.split()),
        marked,
    )


def seen(picture):
    return Image.open(BytesIO(draw(picture))).convert("RGB")


def changed(first, second):
    """The box around all that differs between two pictures of one size, or None."""
    first, second = seen(first), seen(second)
    assert first.size == second.size
    return ImageChops.difference(first, second).getbbox()
