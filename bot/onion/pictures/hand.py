"""A player's own hand: large cards in their groups."""

from dataclasses import dataclass, replace

from PIL import Image

from bot.onion.pictures import emblems
from bot.onion.pictures.faces import LARGE, Style
from bot.onion.pictures.model import Cluster
from bot.onion.pictures.spread import Spread
from bot.ui.drawing.canvas import INNER_WIDTH, MARGIN, WIDTH, cloth
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import MUTED
from bot.ui.drawing.shapes import stamp
from bot.ui.text import say
from engine.cards import DeckName

_LONGEST_WHOLE = 7
"""The cloth widens a little for a seven-card onion. A longer cluster takes two lines."""
_BLOCK_GAP = 18
_CARD_GAP = 4
_KEY_HEIGHT = 32

Block = tuple[Spread, ...]
"""Lines that lie close together: one line of whole clusters, or the two halves of a long cluster."""


@dataclass(frozen=True, slots=True)
class HandPicture:
    """One hand of up to ten large cards, in its groups."""

    deck: DeckName
    discworld: bool
    clusters: tuple[Cluster, ...]

    def paint(self) -> Image.Image:
        return _paint(self)


def _paint(picture: HandPicture) -> Image.Image:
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
