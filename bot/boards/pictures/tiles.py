"""One square, with whatever is on it. A board has few different ones, so each is drawn once."""

from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from bot.boards.looks import LOOKS
from bot.boards.pictures.colours import (
    AMBER,
    BEARD,
    DARK,
    DEEP_SLURK,
    GOAL,
    LIGHT,
    MOSS,
    ROYAL,
    SKY,
    SLATE,
    SLURK,
    indexed,
)
from bot.boards.pictures.figures import Drawing, Part, line, put
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import BLACK, GOLD, PAPER, RED, Colour
from bot.ui.drawing.shapes import Box, disc, framed, path, star
from engine.boards.model import Piece, PieceKind, Side, Square

_FIGURES = {piece: drawing for look in LOOKS.values() for piece, drawing in look.figures.items()}

_GHOST = 0.55
_HATCH = 8
_TAG = 36
_SMALLEST_FIGURE = 30
_NAME_TAG = 25
_NAME_COLOURS = {PieceKind.DWARF: (BEARD, PAPER), PieceKind.TROLL: (SLATE, PAPER)}
"""A name hides half of a small piece, so it takes that half's colour."""

_FLAG: Drawing = (Part(path("M32 16 L82 35 L32 54"), MOSS), line(path("M30 15 L30 86"), MOSS, 8))
_STROKES = (path("M22 22 L78 78"), path("M78 22 L22 78"))
_CROSS: Drawing = (*(line(one, PAPER, 22) for one in _STROKES), *(line(one, RED, 14) for one in _STROKES))
_BURST: Drawing = (Part(star(50, 50, 68, 45, 12), RED), Part(disc(50, 50, 36), PAPER))
_SIGHTS: Drawing = tuple(
    Part(path("M-2 -2 L36 -2 L-2 36").placed(degrees=degrees), RED) for degrees in range(0, 360, 90)
)
_BARRED: Drawing = (Part(disc(50, 50, 44), PAPER, RED, 11), line(path("M19 81 L81 19"), RED, 11))


class Background(Enum):
    LIGHT = auto()
    DARK = auto()
    SLURK = auto()
    GOAL = auto()
    MOVED = auto()
    TARGET = auto()
    CHOSEN = auto()


_FILLS: dict[Background, tuple[Colour, Colour, int]] = {
    Background.LIGHT: (LIGHT, LIGHT, 0),
    Background.DARK: (DARK, DARK, 0),
    Background.SLURK: (SLURK, BLACK, 1),
    Background.GOAL: (GOAL, MOSS, 1),
    Background.MOVED: (GOLD, AMBER, 3),
    Background.TARGET: (SKY, ROYAL, 1),
    Background.CHOSEN: (PAPER, ROYAL, 6),
}
"""Each one's colour, and its border's colour and width."""


class Tile(NamedTuple):
    width: int
    height: int
    background: Background
    piece: Piece | None = None
    taken: Piece | None = None
    """What the last move took here."""
    name: Square | None = None
    """Written on an empty square, so that one in a menu can be found without counting."""
    tag: Square | None = None
    """Written on a piece, for the same reason."""
    doors: tuple[Side, ...] = ()
    """Whose assassins have this square as their entry."""
    check: bool = False
    doomed: bool = False


@lru_cache(maxsize=512)
def painted(tile: Tile) -> Image.Image:
    """It is shared, so nothing may draw on it."""
    image, cell = _background(tile), tile.height
    centre = tile.width // 2, cell // 2
    if tile.piece:
        _occupied(image, tile, tile.piece)
    elif tile.name:
        lettering = fit(tile.name, 3 * cell, min(cell * 2 // 3, 38)).narrowed(tile.width - 5)
        lettering.write(image, *centre, BLACK, "centre")
    elif tile.doors:
        for place, side in enumerate(tile.doors, 1):
            x = tile.width * (2 * place - 1) // (2 * len(tile.doors))
            put(image, _door(side), (x, centre[1]), cell * 3 // 4)
    elif tile.taken:
        put(image, _FIGURES[tile.taken.kind, tile.taken.side], centre, cell, _GHOST)
        put(image, _CROSS, centre, cell * 3 // 4)
    elif tile.background is Background.GOAL:
        put(image, _FLAG, centre, cell)
    if tile.doomed:
        put(image, _CROSS, centre, cell * 3 // 4)
    return indexed(image)


def _background(tile: Tile) -> Image.Image:
    colour, edge, border = _FILLS[tile.background]
    right, bottom = tile.width - border, tile.height - border
    image = Image.new("RGB", (tile.width, tile.height), edge)
    image.paste(colour, (border, border, right, bottom))
    if tile.background is Background.SLURK:
        for y in range(border, bottom):
            for x in range(-(y % (2 * _HATCH)), tile.width, 2 * _HATCH):
                image.paste(DEEP_SLURK, (x, y, x + _HATCH, y + 1))
    return image


def _occupied(image: Image.Image, tile: Tile, piece: Piece) -> None:
    cell, centre = tile.height, (tile.width // 2, tile.height // 2)
    if tile.check:
        put(image, _BURST, centre, cell)
    if tile.background is Background.TARGET:
        put(image, _SIGHTS, centre, cell)
    # A piece on a marked square is smaller, or a troll would hide the mark.
    size = cell - 8 if tile.background in (Background.MOVED, Background.TARGET, Background.CHOSEN) else cell
    has_badge = piece.entry or tile.taken
    put(image, _FIGURES[piece.kind, piece.side], (cell * 2 // 5, centre[1]) if has_badge else centre, size)
    if piece.entry:
        _tag(image, (tile.width - _TAG, 1, _TAG, 34), str(piece.wound), GOLD)
        _tag(image, (tile.width - _TAG, cell - 31, _TAG, 30), piece.entry, PAPER)
    elif tile.tag:
        width = _TAG - 4 if tile.tag.islower() else min(tile.width, 2 * _NAME_TAG)
        colours = _NAME_COLOURS.get(piece.kind, (SKY, BLACK))
        _tag(image, (0, cell - _NAME_TAG, width, _NAME_TAG), tile.tag, *colours)
    if tile.taken:
        size = cell // 2
        corner = tile.width - size // 2, size // 2
        if size < _SMALLEST_FIGURE:
            put(image, _CROSS, corner, size * 4 // 3)
        else:
            put(image, _BARRED, corner, size)
            put(image, _FIGURES[tile.taken.kind, tile.taken.side], corner, size * 3 // 4)


def _tag(image: Image.Image, box: Box, text: str, colour: Colour, ink: Colour = BLACK) -> None:
    left, top, width, height = box
    framed(image, box, 8, 2, BLACK, colour)
    lettering = fit(text, 3 * width, height - 2).narrowed(width - 7)
    # Small letters have tails.
    lettering.write(image, left + width // 2, top + height // 2 - 2 * text.islower(), ink, "centre")


@cache
def _door(side: Side) -> Drawing:
    body, detail = (PAPER, BLACK) if side is Side.FIRST else (BLACK, PAPER)
    arch = path("M50 8 C30 8 20 22 20 42 L20 92 L50 92").symmetric()
    return Part(arch, body, detail, 7), Part(disc(65, 58, 6), detail)
