"""The table and the Showdown: a panel for each player."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from PIL import Image

from bot.onion.pictures import emblems
from bot.onion.pictures.faces import SMALL, Style
from bot.onion.pictures.model import Row
from bot.onion.pictures.spread import Spread
from bot.ui.drawing.canvas import INNER_WIDTH, MARGIN, WIDTH, cloth
from bot.ui.drawing.lettering import drawable, fit
from bot.ui.drawing.palette import CHALK, FELT, GOLD, LIT_PANEL, MUTED, PANEL, Colour
from bot.ui.drawing.shapes import framed, rounded, stamp
from bot.ui.text import say
from engine.cards import DeckName

_GAP = 6
_PADDING = 7
_HEADING = 38
_RADIUS = 10
_LEAST_NAME_WIDTH = 160
_BACK_STEPS = (None, 12, 8)
"""Face-down cards lie apart while there is room, and then closer and closer."""


@dataclass(frozen=True, slots=True)
class TablePicture:
    """A row for each seat, holding one unlabelled cluster of up to ten cards."""

    deck: DeckName
    discworld: bool
    rows: tuple[Row, ...]

    def paint(self) -> Image.Image:
        return _paint_table(self)


@dataclass(frozen=True, slots=True)
class ShowdownPicture:
    """A row for each hand, in its labelled groups."""

    deck: DeckName
    discworld: bool
    rows: tuple[Row, ...]

    def paint(self) -> Image.Image:
        return _names_above(self.rows, _spreads(self))


def _paint_table(picture: TablePicture) -> Image.Image:
    """Names go beside the cards, which keeps seven seats square, unless too many cards are face up."""
    for step in _BACK_STEPS:
        spreads = [replace(spread, card_gap=4, back_step=step) for spread in _spreads(picture)]
        name_width = INNER_WIDTH - MARGIN - max((spread.width for spread in spreads), default=0)
        if name_width >= _LEAST_NAME_WIDTH:
            return _names_beside(picture.rows, spreads, name_width)
    return _names_above(picture.rows, _spreads(picture))


def _spreads(picture: TablePicture | ShowdownPicture) -> list[Spread]:
    style = Style(picture.deck, picture.discworld)
    return [Spread(row.clusters, style, SMALL, faded=row.folded) for row in picture.rows]


def _names_beside(rows: Sequence[Row], spreads: Sequence[Spread], name_width: int) -> Image.Image:
    image, tops = _panels(rows, [spread.height + 2 * _PADDING for spread in spreads])
    left = MARGIN + 2
    for number, (row, spread, top) in enumerate(zip(rows, spreads, tops, strict=True), start=1):
        middle = top + _PADDING + SMALL.height // 2
        star = 30 if row.winner else 0
        name_middle = middle - 15 if row.detail else middle
        if row.winner:
            stamp(image, emblems.STAR, (left + 12, name_middle), 24, GOLD)
        name = fit(_name(row, number), name_width - star, 30, 23)
        name.write(image, left + star, name_middle, _name_colour(row))
        fit(row.detail, name_width, 23, 19).write(image, left, middle + 18, MUTED)
        spread.paint(image, 2 * MARGIN + name_width, top + _PADDING)
    return image


def _names_above(rows: Sequence[Row], spreads: Sequence[Spread]) -> Image.Image:
    heights = [
        _HEADING + spread.height + _PADDING * (2 if row.winner else 1)
        for row, spread in zip(rows, spreads, strict=True)
    ]
    image, tops = _panels(rows, heights)
    for number, (row, spread, top) in enumerate(zip(rows, spreads, tops, strict=True), start=1):
        inset = 4 if row.winner else 0
        _paint_heading(image, row, number, top + _HEADING // 2)
        spread.paint(image, MARGIN, top + _HEADING + inset)
    return image


def _panels(rows: Sequence[Row], heights: Sequence[int]) -> tuple[Image.Image, list[int]]:
    """The cloth with an empty panel for each row, and where each panel starts."""
    *tops, bottom = accumulate((height + _GAP for height in heights), initial=_GAP)
    image = cloth(bottom)
    for row, top, height in zip(rows, tops, heights, strict=True):
        box = (_GAP, top, WIDTH - 2 * _GAP, height)
        if row.winner:
            framed(image, box, _RADIUS, 2, GOLD, LIT_PANEL)
        elif row.folded:
            framed(image, box, _RADIUS, 2, PANEL, FELT)
        else:
            rounded(image, box, _RADIUS, PANEL)
    return image, tops


def _paint_heading(image: Image.Image, row: Row, number: int, middle: int) -> None:
    left, right = MARGIN + 2, WIDTH - MARGIN - 2
    detail = fit(row.detail, INNER_WIDTH // 2, 23, 19)
    detail.write(image, right, middle, CHALK if row.winner else MUTED, "right")
    if row.winner:
        left += _paint_winner_badge(image, left, middle) + 10
    name = fit(_name(row, number), right - detail.width - MARGIN - left, 27, 23)
    name.write(image, left, middle, _name_colour(row))


def _paint_winner_badge(image: Image.Image, left: int, middle: int) -> int:
    """Returns the badge's width."""
    word = fit(say("pictures.winner"), 140, 20)
    width = word.width + 42
    rounded(image, (left, middle - 13, width, 26), 13, GOLD)
    stamp(image, emblems.CROWN, (left + 19, middle), 19, FELT)
    word.write(image, left + 32, middle, FELT)
    return width


def _name(row: Row, number: int) -> str:
    return drawable(row.title) or say("pictures.unnamed", number=number)


def _name_colour(row: Row) -> Colour:
    return GOLD if row.winner else MUTED if row.folded else CHALK
