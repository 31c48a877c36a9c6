"""A player's own hand: large cards in their groups."""

from dataclasses import replace

from PIL import Image

from bot.pictures import emblems
from bot.pictures.canvas import INNER_WIDTH, MARGIN, WIDTH, cloth
from bot.pictures.faces import LARGE, Style
from bot.pictures.lettering import fit
from bot.pictures.model import Cluster, HandPicture
from bot.pictures.palette import MUTED
from bot.pictures.shapes import stamp
from bot.pictures.spread import Spread
from bot.text import say

_LONGEST_WHOLE = 7
"""The cloth widens a little for a seven-card onion. A longer cluster takes two lines."""
_BLOCK_GAP = 18
_CARD_GAP = 4
_KEY_HEIGHT = 32

Block = tuple[Spread, ...]
"""Lines that lie close together: one line of whole clusters, or the two halves of a long cluster."""


def paint_hand(picture: HandPicture) -> Image.Image:
    placed: list[tuple[Spread, int]] = []
    top = _BLOCK_GAP
    for block in _blocks(picture):
        for line in block:
            placed.append((line, top))
            top += line.height + _CARD_GAP
        top += _BLOCK_GAP - _CARD_GAP

    has_key = any(face.private for cluster in picture.clusters for face in cluster.faces)
    width = max([WIDTH, *(line.width + 2 * MARGIN for line, _ in placed)])
    image = cloth(top + (_KEY_HEIGHT if has_key else 0), width)
    for line, line_top in placed:
        line.paint(image, (width - line.width) // 2, line_top)
    if has_key:
        _paint_key(image, top + 8)
    return image


def _blocks(picture: HandPicture) -> list[Block]:
    style = Style(picture.deck, picture.discworld)

    def line(*clusters: Cluster) -> Spread:
        return Spread(clusters, style, LARGE, _CARD_GAP, cluster_gap=22, label_size=28)

    blocks: list[Block] = []
    unfinished: tuple[Cluster, ...] = ()
    for cluster in picture.clusters:
        if len(cluster.faces) > _LONGEST_WHOLE:
            blocks.append(tuple(map(line, _halves(cluster))))
            unfinished = ()
        elif unfinished and line(*unfinished, cluster).width <= INNER_WIDTH:
            unfinished += (cluster,)
            blocks[-1] = (line(*unfinished),)
        elif cluster.faces:
            unfinished = (cluster,)
            blocks.append((line(cluster),))
    return blocks


def _halves(cluster: Cluster) -> tuple[Cluster, Cluster]:
    """Only the lower half is labelled, so that the two read as one group."""
    half = (len(cluster.faces) + 1) // 2
    return replace(cluster, label="", faces=cluster.faces[:half]), replace(
        cluster, faces=cluster.faces[half:]
    )


def _paint_key(image: Image.Image, middle: int) -> None:
    icon, gap = 26, 8
    words = fit(say("pictures.private"), INNER_WIDTH - 2 * MARGIN, 22)
    left = (image.width - icon - gap - words.width) // 2
    stamp(image, emblems.HIDDEN, (left + icon // 2, middle), icon, MUTED)
    words.write(image, left + icon + gap, middle, MUTED)
