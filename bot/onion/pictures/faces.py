"""One card, in any of its sizes. Each is drawn once and kept."""

from dataclasses import dataclass
from functools import lru_cache
from textwrap import wrap

from msgspec import Struct, field
from PIL import Image, ImageOps

from bot.onion.pictures import emblems
from bot.onion.pictures.model import ARCANA_RANKS, Legend, legend
from bot.ui.drawing.canvas import Sprite
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import (
    BLACK,
    BLUE,
    FADED,
    FELT,
    GILT,
    GREEN,
    PAPER,
    RED,
    ROSE,
    VIOLET,
    WINE,
    Colour,
    indexed,
)
from bot.ui.drawing.shapes import Emblem, framed, rounded, stamp, tablet
from engine.cards import ARCANA, DECKS, RANKS, Card, DeckName, Special

_NOTE_LINE = 7
_EMBLEMS = {
    "clubs": emblems.CLUB,
    "swords": emblems.SWORD,
    "spades": emblems.SPADE,
    "staves": emblems.STAVES,
    "hearts": emblems.HEART,
    "cups": emblems.CUP,
    "diamonds": emblems.DIAMOND,
    "coins": emblems.COIN,
    "elephants": emblems.ELEPHANT,
    "crowns": emblems.CROWN,
    "daggers": emblems.DAGGER,
    "octograms": emblems.OCTOGRAM,
    "turtles": emblems.TURTLE,
    "arcana": emblems.MOON,
}
# A pair shares its colour, since flushes go by pair.
_INKS = {
    DeckName.STANDARD: {"c": GREEN, "s": BLACK, "h": RED, "d": BLUE},
    DeckName.CAROC: {"o": RED, "e": GREEN, "t": BLUE, "c": BLACK, ARCANA: VIOLET},
}


class FaceStyle(Struct, frozen=True):
    deck: DeckName
    discworld: bool = False
    words: Legend = field(default_factory=legend)

    def suit(self, card: Card) -> tuple[Emblem, Colour]:
        deck = DECKS[self.deck]
        return _EMBLEMS[deck.suit(card, self.discworld)], _INKS[self.deck][deck.pairs[card[1]]]

    def name(self, card: Card, idle: bool = False) -> str:
        """What is printed on a special card or one of the Arcana; otherwise nothing."""
        if card[1] == ARCANA:
            name = self.words.arcana[ARCANA_RANKS.index(card[0])]
            return name.partition("\n(")[0] if idle else name
        part = None if idle else DECKS[self.deck].special(card)
        return self.words.specials[list(Special).index(part)] if part else ""


@dataclass(frozen=True, slots=True)
class CardLayout:
    """A card's width, and the centre and size of its rank and its suit."""

    width: int
    rank: tuple[int, int, int]
    suit: tuple[int, int, int]


@dataclass(frozen=True, slots=True, eq=False)
class Size:
    """Each is a constant, so a sprite is looked up by which it is and not by all that it holds."""

    plain: CardLayout
    named: CardLayout
    height: int
    radius: int
    band: int
    """The height of the band that holds a name. With none, a star marks a special card."""
    name_size: int
    note_size: int
    """With none, a note is written on the card's band, and so takes no more room."""


LARGE = Size(
    plain=CardLayout(108, rank=(32, 31, 50), suit=(54, 100, 74)),
    named=CardLayout(108, rank=(28, 27, 46), suit=(60, 71, 52)),
    height=150,
    radius=10,
    band=49,
    name_size=28,
    note_size=24,
)
SMALL = Size(
    plain=CardLayout(64, rank=(32, 21, 45), suit=(32, 58, 34)),
    named=CardLayout(64, rank=(19, 22, 45), suit=(48, 22, 26)),
    height=78,
    radius=7,
    band=34,
    name_size=22,
    note_size=0,
)
MINI = Size(
    plain=CardLayout(52, rank=(26, 20, 45), suit=(26, 53, 27)),
    named=CardLayout(52, rank=(26, 20, 45), suit=(26, 53, 27)),
    height=70,
    radius=6,
    band=0,
    name_size=0,
    note_size=17,
)
"""The least card whose rank can be read on a phone."""
TINY = Size(
    plain=CardLayout(38, rank=(19, 14, 25), suit=(19, 38, 23)),
    named=CardLayout(54, rank=(14, 14, 24), suit=(39, 14, 22)),
    height=52,
    radius=5,
    band=24,
    name_size=17,
    note_size=15,
)


@lru_cache(maxsize=512)
def sprite(
    card: Card | None, style: FaceStyle, size: Size, faded: bool = False, idle: bool = False, note: str = ""
) -> Sprite:
    image = _back(size) if card is None else _front(card, style, size, idle, note)
    if faded:
        image = ImageOps.colorize(image.convert("L"), FELT, FADED)
    return tablet(*image.size, size.radius).inked(indexed(image))


@lru_cache(maxsize=64)
def fan(back: Sprite, count: int, step: int) -> Sprite:
    """Face-down cards that overlap, so that `step` of each shows."""
    size = back.width + (count - 1) * step, back.height
    mask, design = Image.new("L", size), Image.new("RGB", size, ROSE)
    for left in range(0, count * step, step):
        mask.paste(255, (left, 0), back.mask)
        back.lay(design, left, 0)
    return Sprite(mask, indexed(design))


def _back(size: Size) -> Image.Image:
    width, height = size.plain.width, size.height
    image = Image.new("RGB", (width, height), WINE)
    framed(image, (0, 0, width, height), size.radius, 2, ROSE, WINE)
    stamp(image, emblems.ONION, (width // 2, height // 2), width * 5 // 8, ROSE)
    return image


def _front(card: Card, style: FaceStyle, size: Size, idle: bool, note: str) -> Image.Image:
    emblem, ink = style.suit(card)
    special = DECKS[style.deck].special(card) and not idle
    name = style.name(card, idle) if size.band else ""
    if note and special:
        name = name.splitlines()[0].rstrip("-") + "\n" + note
    elif note:
        name = "\n".join(wrap(note, _NOTE_LINE, break_long_words=False))
    layout = size.named if name else size.plain
    image = Image.new("RGB", (layout.width, size.height), GILT if special else PAPER)

    x, y, side = layout.suit
    if card[0] in RANKS:
        stamp(image, emblem, (x, y), side, ink)
        _rank(image, style.words.ranks[RANKS.index(card[0])], layout, ink)
    else:
        stamp(image, emblem, (layout.width // 2, y if name else size.height // 2), side, ink)
    if name:
        _name_band(image, name.splitlines(), size, WINE if note else ink)
    elif special:
        stamp(image, emblems.STAR, (8, size.height - 9), 13, ink)
    return image


def _rank(image: Image.Image, rank: str, layout: CardLayout, ink: Colour) -> None:
    """A ten that is short of room is narrowed, so that it is as tall as any other rank."""
    x, y, side = layout.rank
    line = fit(rank, 2 * side, side)
    line.narrowed(2 * x - 6).write(image, x, y, ink, "centre")


def _name_band(image: Image.Image, lines: list[str], size: Size, ink: Colour) -> None:
    top = size.height - size.band
    # A rim of paper keeps a dark band from melting into the cloth.
    rim = size.radius // 3
    rounded(image, (rim, top, image.width - 2 * rim, size.band - rim), size.radius - rim, ink)
    leading = (size.band - rim - 2) // len(lines)
    largest = min(size.name_size, leading + 1)
    for index, text in enumerate(lines):
        line = fit(text, image.width - 3 * rim - 1, largest, largest // 2)
        line.write(image, image.width // 2, top + index * leading + leading // 2, PAPER, "centre")
