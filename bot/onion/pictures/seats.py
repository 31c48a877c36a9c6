"""The table and the Showdown: a panel for each player."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct, field, structs
from PIL import Image

from bot.onion.pictures import emblems
from bot.onion.pictures.faces import MINI, SMALL, FaceStyle
from bot.onion.pictures.model import Legend, Row, legend
from bot.onion.pictures.spread import Spread
from bot.ui.drawing.canvas import INNER_WIDTH, MARGIN, WIDTH, indexed_cloth
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import CHALK, FELT, GOLD, LIT_PANEL, MUTED, PANEL, Colour
from bot.ui.drawing.shapes import framed, rounded, stamp
from engine.cards import DeckName

_GAP = 5
_PADDING = 5
_HEADING = 38
_RADIUS = 10
_LEAST_NAME_WIDTH = 190
"""Enough for seven wide letters and a tag."""
_BACK_STEPS = (30, 12, 8)
"""Face-down cards are fanned out while there is room, and then lie closer and closer."""


class TablePicture(Struct, frozen=True):
    """A row for each seat, holding one unlabelled cluster of up to ten cards, or none if it has folded."""

    deck: DeckName
    discworld: bool
    rows: tuple[Row, ...]
    words: Legend = field(default_factory=legend)

    @property
    def height(self) -> int:
        return self._layout().height

    def paint(self) -> Image.Image:
        return self._layout().paint()

    def _layout(self) -> "_Panels":
        """Names go beside the cards, which keeps the picture low, unless too many cards are face up."""
        room = INNER_WIDTH - MARGIN - _LEAST_NAME_WIDTH
        for step in _BACK_STEPS:
            spreads = [structs.replace(spread, card_gap=4, back_step=step) for spread in _spreads(self)]
            if all(spread.width <= room for spread in spreads):
                break
        spreads = [
            one if one.width <= room else structs.replace(one, size=MINI, card_gap=2) for one in spreads
        ]
        name_width = INNER_WIDTH - MARGIN - max((spread.width for spread in spreads), default=0)
        if name_width < _LEAST_NAME_WIDTH:
            return _Panels(self.rows, _spreads(self))
        return _Panels(self.rows, spreads, name_width)


class ShowdownPicture(Struct, frozen=True):
    """A row for each hand, in its labelled groups, and a bare one for each player who folded."""

    deck: DeckName
    discworld: bool
    rows: tuple[Row, ...]
    settled: bool = True
    """Otherwise the best hand only leads."""
    words: Legend = field(default_factory=legend)

    @property
    def height(self) -> int:
        return self._layout().height

    def paint(self) -> Image.Image:
        return self._layout().paint()

    def _layout(self) -> "_Panels":
        badge = self.words.winner if self.settled else self.words.leader
        return _Panels(self.rows, _spreads(self), badge=badge)


def _spreads(picture: TablePicture | ShowdownPicture) -> list[Spread]:
    style = FaceStyle(picture.deck, picture.discworld, picture.words)
    return [Spread(row.clusters, style, SMALL, label_size=24, faded=row.folded) for row in picture.rows]


class _Panels(Struct, frozen=True):
    rows: Sequence[Row]
    spreads: Sequence[Spread]
    name_width: int = 0
    """The room for names beside the cards. With none, each goes above its cards."""
    badge: str = ""

    @property
    def height(self) -> int:
        return _GAP + sum(height + _GAP for height in self._heights())

    def _heights(self) -> list[int]:
        def one(row: Row, spread: Spread) -> int:
            if not row.clusters:
                return _HEADING
            if self.name_width:
                return spread.height + 2 * _PADDING
            labelled = any(cluster.label for cluster in row.clusters)
            return _HEADING + spread.height + (3 * _PADDING if row.winner else 0 if labelled else _PADDING)

        return list(map(one, self.rows, self.spreads))

    def paint(self) -> Image.Image:
        image, heights = indexed_cloth(self.height), self._heights()
        tops = accumulate((height + _GAP for height in heights), initial=_GAP)
        for row, spread, top, height in zip(self.rows, self.spreads, tops, heights, strict=False):
            _paint_panel(image, row, top, height)
            if self.name_width and row.clusters:
                self._paint_name_beside(image, row, top + height // 2)
                spread.paint(image, 2 * MARGIN + self.name_width, top + _PADDING)
            else:
                inset = _PADDING if row.winner else 0
                self._paint_heading(image, row, top + (_HEADING + inset) // 2)
                spread.paint(image, MARGIN, top + _HEADING + inset + inset // 2)
        return image

    def _paint_name_beside(self, image: Image.Image, row: Row, middle: int) -> None:
        name = fit(row.title, self.name_width, 33, 23)
        name.write(image, MARGIN + 2, middle - 15 if row.detail else middle, _name_colour(row))
        fit(row.detail, self.name_width, 25, 20).write(image, MARGIN + 2, middle + 19, MUTED)

    def _paint_heading(self, image: Image.Image, row: Row, middle: int) -> None:
        left, right = MARGIN + 2, WIDTH - MARGIN - 2
        detail = fit(row.detail, INNER_WIDTH * 2 // 5, 30, 22)
        detail.write(image, right, middle, _name_colour(row), "right")
        if row.winner and self.badge:
            left += _paint_badge(image, self.badge, left, middle) + 10
        name = fit(row.title, right - detail.width - MARGIN - left, 30, 23)
        name.write(image, left, middle, _name_colour(row))


def _paint_panel(image: Image.Image, row: Row, top: int, height: int) -> None:
    box = (_GAP, top, WIDTH - 2 * _GAP, height)
    if row.winner:
        framed(image, box, _RADIUS, 2, GOLD, LIT_PANEL)
    elif row.folded:
        framed(image, box, _RADIUS, 2, PANEL, FELT)
    else:
        rounded(image, box, _RADIUS, PANEL)


def _paint_badge(image: Image.Image, text: str, left: int, middle: int) -> int:
    """Returns the badge's width."""
    word = fit(text, 140, 22)
    width = word.width + 44
    rounded(image, (left, middle - 14, width, 28), 14, GOLD)
    stamp(image, emblems.CROWN, (left + 19, middle), 20, FELT)
    word.write(image, left + 33, middle, FELT)
    return width


def _name_colour(row: Row) -> Colour:
    return GOLD if row.winner else MUTED if row.folded else CHALK
