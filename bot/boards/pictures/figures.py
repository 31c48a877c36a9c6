"""What each piece looks like."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.boards.pictures.colours import AMETHYST, BEARD, LIGHT, LILAC, LIT_SLATE, MOSS, SLATE, STEEL
from bot.ui.drawing.palette import BLACK, GOLD, PAPER, Colour
from bot.ui.drawing.shapes import OVERSAMPLE, Outline, disc, path
from engine.boards.model import PieceKind, Side

_EDGE = 5.5


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """A shape in a square of 100 units. With no fill it is an open line."""

    outline: Outline
    fill: Colour | None
    edge: Colour = BLACK
    thickness: float = 0


Drawing = tuple[Part, ...]
Figures = Mapping[tuple[PieceKind, Side | None], Drawing]


def line(outline: Outline, colour: Colour, thickness: float) -> Part:
    return Part(outline, None, colour, thickness)


def put(image: Image.Image, drawing: Drawing, centre: tuple[int, int], size: int, opacity: float = 1) -> None:
    sprite = _sprite(drawing, size, opacity)
    image.paste(sprite, (centre[0] - size // 2, centre[1] - size // 2), sprite)


@lru_cache(maxsize=160)
def _sprite(drawing: Drawing, size: int, opacity: float) -> Image.Image:
    side = size * OVERSAMPLE
    large = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(large)
    for part in drawing:
        points = [(x * side / 100, y * side / 100) for x, y in part.outline.points]
        if part.fill:
            pen.polygon(points, fill=part.fill)
            points.append(points[0])
        if width := round(part.thickness * side / 100):
            pen.line(points, fill=part.edge, width=width)
            for point in points:
                pen.circle(point, (width - 1) / 2, fill=part.edge)
    sprite = large.reduce(OVERSAMPLE)
    sprite.putalpha(sprite.getchannel("A").point(lambda alpha: round(alpha * opacity)))
    return sprite


def _both(half: Outline) -> tuple[Outline, Outline]:
    return half, half.mirrored()


_HORN = path("M28 38 C10 38 3 24 8 6 C13 17 20 21 34 21")
_DWARF: Drawing = (
    *(Part(horn, PAPER, BLACK, _EDGE) for horn in _both(_HORN)),
    Part(
        path("M50 42 L22 42 C15 54 17 66 23 76 L28 73 C30 81 33 85 37 89 L40 85 L50 96").symmetric(),
        BEARD,
        BLACK,
        _EDGE,
    ),
    Part(path("M50 42 L29 42 C28 54 32 61 36 62 C42 58 46 57 50 57").symmetric(), LIGHT),
    *(Part(eye, BLACK) for eye in _both(disc(39, 51, 3.6))),
    line(path("M40 71 C45 66 55 66 60 71"), BLACK, 3.5),
    Part(path("M50 11 C35 11 24 22 23 42 L50 42").symmetric(), STEEL, BLACK, _EDGE),
    Part(path("M20 34 L80 34 L80 44 L20 44"), GOLD, BLACK, 3.5),
)

_CRAG = path("M12 94 L5 82 L5 58 L12 48 L12 22 L28 7 L47 11 L66 5 L87 19 L88 48 L95 58 L95 82 L88 94")
_TROLL: Drawing = (
    Part(_CRAG, SLATE),
    Part(path("M12 22 L28 7 L47 11 L66 5 L87 19 L87 29 L50 38 L12 29"), LIT_SLATE),
    Part(path("M47 11 L66 5 L87 19 L76 24 L68 18 L58 22"), MOSS),
    Part(path("M50 44 L40 63 L60 63"), LIT_SLATE),
    *(Part(eye, GOLD) for eye in _both(path("M21 37 L42 43 L39 52 L24 50"))),
    Part(path("M19 74 L81 74 L76 85 L24 85"), BLACK),
    *(Part(tusk, PAPER) for tusk in _both(path("M23 83 L28 63 L38 83"))),
    line(Outline((*_CRAG.points, _CRAG.points[0])), BLACK, _EDGE),
)

_MENHIR = path("M27 86 L33 24 L48 6 L66 20 L73 86")
_STONE: Drawing = (
    Part(_MENHIR, PAPER),
    Part(path("M48 6 L66 20 L73 86 L54 86 L53 28"), STEEL),
    line(_MENHIR, BLACK, _EDGE),
    Part(path("M20 82 L80 82 L86 94 L14 94"), LIT_SLATE, BLACK, _EDGE),
)

_GEM = path("M50 4 L83 22 L96 54 L50 96 L4 54 L17 22 L50 4")
_ROCK: Drawing = (
    Part(_GEM, AMETHYST),
    Part(path("M50 22 L70 46 L50 70 L30 46"), LILAC),
    *(
        line(path(facet), LILAC, 3)
        for facet in ("M50 4 L50 22", "M4 54 L30 46", "M96 54 L70 46", "M50 70 L50 96")
    ),
    Part(path("M50 22 L50 46 L30 46"), PAPER),
    line(_GEM, BLACK, _EDGE + 1),
)

_ARMIES: Figures = {(PieceKind.DWARF, Side.FIRST): _DWARF, (PieceKind.TROLL, Side.SECOND): _TROLL}
THUD_PIECES: Figures = {**_ARMIES, (PieceKind.STONE, None): _STONE}
KOOM_VALLEY_PIECES: Figures = {**_ARMIES, (PieceKind.ROCK, None): _ROCK}

_FOOT = path("M50 79 L27 79 C21 79 19 84 19 91 L50 91").symmetric()
_FOOT_LINE = path("M30 79 L70 79")
_CHESS_SHAPES: dict[PieceKind, tuple[tuple[Outline, ...], tuple[Outline, ...]]] = {
    PieceKind.KING: (
        (
            path("M50 5 L45 5 L45 13 L37 13 L37 23 L45 23 L45 42 L50 42").symmetric(),
            path("M50 42 C42 30 14 28 13 48 C13 60 25 66 29 79 L50 79").symmetric(),
            _FOOT,
        ),
        (_FOOT_LINE, path("M50 45 L50 64"), path("M30 68 C42 63 58 63 70 68")),
    ),
    PieceKind.QUEEN: (
        (
            path("M50 17 L41 49 L30 22 L27 52 L11 32 L27 79 L50 79").symmetric(),
            disc(50, 13, 5.5),
            *_both(disc(29, 18, 5.5)),
            *_both(disc(10, 29, 5.5)),
            _FOOT,
        ),
        (_FOOT_LINE, path("M29 68 C42 63 58 63 71 68")),
    ),
    PieceKind.ROOK: (
        (
            path("M50 36 L34 36 L30 79 L50 79").symmetric(),
            path("M50 14 L44 14 L44 23 L36 23 L36 14 L25 14 L25 32 L33 40 L50 40").symmetric(),
            _FOOT,
        ),
        (_FOOT_LINE, path("M36 40 L64 40")),
    ),
    PieceKind.BISHOP: (
        (
            path("M50 62 L40 62 C40 70 37 75 32 79 L50 79").symmetric(),
            path("M50 17 C38 26 29 36 29 47 C29 54 33 59 38 62 L50 62").symmetric(),
            disc(50, 13, 5.5),
            path("M50 60 L35 60 C31 61 31 67 35 68 L50 68").symmetric(),
            _FOOT,
        ),
        (_FOOT_LINE, path("M58 32 L48 47"), path("M39 60 L61 60")),
    ),
    PieceKind.KNIGHT: (
        (
            path(
                "M29 79 C29 64 44 60 47 46 C42 51 36 51 32 53 L25 60 C18 61 12 56 13 50 C18 42 23 32 31 24"
                "L33 10 L43 19 L49 9 L54 20 C74 26 80 50 75 79"
            ),
            _FOOT,
        ),
        (_FOOT_LINE, disc(35, 35, 1.6), path("M57 31 C66 39 68 54 66 69")),
    ),
    PieceKind.PAWN: (
        (
            path("M50 48 L42 48 C42 64 38 72 30 78 C26 81 25 86 25 91 L50 91").symmetric(),
            disc(50, 31, 13),
            path("M50 43 L38 43 C33 44 33 51 38 52 L50 52").symmetric(),
        ),
        (),
    ),
    PieceKind.ASSASSIN: (
        (
            path("M50 50 L32 52 C22 60 17 76 15 91 L50 91").symmetric(),
            path("M50 6 C38 15 24 28 24 45 C26 54 40 60 50 64").symmetric(),
        ),
        (path("M50 69 L50 86"), path("M43 74 L57 74")),
    ),
}
"""Each one's shapes, back to front, and the lines that are drawn over them."""
_MASK = path("M50 33 L33 31 C31 43 40 50 50 52").symmetric()
_EYE = path("M37 36 L47 40 L40 44")


def _chessman(kind: PieceKind, side: Side) -> Drawing:
    """White's pieces are outlines and Black's are solid, so they differ by more than colour."""
    shapes, lines = _CHESS_SHAPES[kind]
    body, detail = (PAPER, BLACK) if side is Side.FIRST else (BLACK, PAPER)
    face = (Part(_MASK, detail), *(Part(eye, body) for eye in _both(_EYE)))
    return (
        *(Part(shape, body, BLACK, 4) for shape in shapes),
        *(line(one, detail, 3.5) for one in lines),
        *(face if kind is PieceKind.ASSASSIN else ()),
    )


CHESSMEN: Figures = {(kind, side): _chessman(kind, side) for kind in _CHESS_SHAPES for side in Side}
