"""The chart of groups, highest first, each with an example."""

from dataclasses import dataclass, field

from PIL import Image

from bot.onion.pictures.faces import TINY, FaceStyle
from bot.onion.pictures.model import Legend, Row, legend
from bot.onion.pictures.spread import Spread
from bot.ui.drawing.canvas import MARGIN, WIDTH, cloth
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import CHALK, GOLD, MUTED, PANEL
from engine.cards import DeckName

_PADDING = 4
_TEXT_LEFT = 54


@dataclass(frozen=True, slots=True)
class RankingPicture:
    """A row for each group, highest first: its name, what it is, and an example."""

    rows: tuple[Row, ...]
    deck: DeckName = DeckName.STANDARD
    discworld: bool = False
    words: Legend = field(default_factory=legend)

    def paint(self) -> Image.Image:
        return _paint(self)


def _paint(picture: RankingPicture) -> Image.Image:
    style = FaceStyle(picture.deck, picture.discworld, picture.words)
    spreads = [Spread(row.clusters, style, TINY) for row in picture.rows]
    image = cloth(sum(spread.height + 2 * _PADDING for spread in spreads) + 2 * _PADDING)
    top = _PADDING
    for place, (row, spread) in enumerate(zip(picture.rows, spreads, strict=True), start=1):
        bottom = top + spread.height + 2 * _PADDING
        if place % 2 == 0:
            image.paste(PANEL, (0, top, WIDTH, bottom))
        middle = (top + bottom) // 2
        cards_left = WIDTH - MARGIN - spread.width
        room = cards_left - _TEXT_LEFT - 8
        fit(str(place), _TEXT_LEFT, 26).write(image, _TEXT_LEFT // 2, middle, GOLD, "centre")
        fit(row.title, room, 26, 20).write(image, _TEXT_LEFT, middle - 13, CHALK)
        fit(row.detail, room, 21, 17).write(image, _TEXT_LEFT, middle + 14, MUTED)
        spread.paint(image, cards_left, top + _PADDING)
        top = bottom
    return image
