"""A player's own hand in its groups, below what they can see of the others'."""

from msgspec import Struct, field, structs
from PIL import Image

from bot.onion.pictures import emblems
from bot.onion.pictures.faces import LARGE, MINI, CardLayout, FaceStyle, Size
from bot.onion.pictures.model import Cluster, Legend, Row, legend
from bot.onion.pictures.spread import Spread
from bot.ui.drawing.canvas import INNER_WIDTH, MARGIN, WIDTH, indexed_cloth
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import CHALK, GOLD, MUTED, PANEL
from bot.ui.drawing.shapes import rounded, stamp
from engine.cards import DeckName

NARROW = Size(
    plain=CardLayout(67, rank=(25, 25, 46), suit=(33, 75, 50)),
    named=CardLayout(67, rank=(25, 22, 46), suit=(33, 58, 30)),
    height=108,
    radius=8,
    band=33,
    name_size=22,
    note_size=21,
)
"""Ten of these lie in one line."""

_LONGEST_WHOLE = 7
"""The cloth widens a little for a seven-card onion. A longer cluster takes two lines."""
_BLOCK_GAP = 14
_CARD_GAP = 4
_KEY_HEIGHT = 32
_KEY_SIZE = 27
_LABEL_HEIGHT = 38
_ONE_LINE = 5
_MOST_LINES = 3
_GAP = 6
_PADDING = 7
_NAME_HEIGHT = 36
_MOST_IN_HALF = 7
"""With more cards face up than this, a seat needs the cloth's whole width."""

Spreads = tuple[Spread, ...]
"""Lines that lie close together: one line of whole clusters, or the two halves of a long cluster."""


class HandPicture(Struct, frozen=True):
    """One hand of up to ten cards, in its groups."""

    deck: DeckName
    discworld: bool
    clusters: tuple[Cluster, ...]
    others: tuple[Row, ...] = ()
    """Each with one cluster: the face-up cards, then the face-down ones."""
    key: str = ""
    """What a note on a card means."""
    tallest: int | None = None
    """The hand shrinks to one line if the picture would be taller than this."""
    words: Legend = field(default_factory=legend)

    @property
    def height(self) -> int:
        """At most this. It draws nothing, so any thread may ask."""
        above = _others_height(self.others) + 2 * _BLOCK_GAP + _KEY_HEIGHT
        narrow, large = (above + size.height + size.note_size + _LABEL_HEIGHT for size in (NARROW, LARGE))
        lines = 1 if sum(len(cluster.faces) for cluster in self.clusters) <= _ONE_LINE else _MOST_LINES
        return max(narrow, min(lines * large, self.tallest or lines * large))

    def paint(self) -> Image.Image:
        return _paint(self)


def _paint(picture: HandPicture) -> Image.Image:
    style = FaceStyle(picture.deck, picture.discworld, picture.words)
    has_hidden = any(face.hidden for cluster in picture.clusters for face in cluster.faces)
    top = _others_height(picture.others) + _BLOCK_GAP
    keys = _KEY_HEIGHT if has_hidden or picture.key else 0
    placed, bottom = _placed(_blocks(picture.clusters, style), top)
    if picture.tallest and bottom + keys > picture.tallest:
        line = Spread(picture.clusters, style, NARROW, cluster_gap=9, label_size=27)
        placed, bottom = _placed([(line,)], top)

    width = max([WIDTH, *(line.width + 2 * _GAP for line, _ in placed)])
    image = indexed_cloth(bottom + keys, width)
    _paint_others(image, picture.others, style)
    for line, line_top in placed:
        line.paint(image, (width - line.width) // 2, line_top)
    _paint_key(image, bottom + 10, picture, has_hidden)
    return image


def _placed(blocks: list[Spreads], top: int) -> tuple[list[tuple[Spread, int]], int]:
    """Each line with its top, and where the last one ends."""
    placed = []
    for block in blocks:
        for line in block:
            placed.append((line, top))
            top += line.height + _CARD_GAP
        top += _BLOCK_GAP - _CARD_GAP
    return placed, top


def _blocks(clusters: tuple[Cluster, ...], style: FaceStyle) -> list[Spreads]:
    def line(*together: Cluster) -> Spread:
        return Spread(together, style, LARGE, _CARD_GAP, cluster_gap=22, label_size=32)

    blocks: list[Spreads] = []
    unfinished: tuple[Cluster, ...] = ()
    for cluster in clusters:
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
    return structs.replace(cluster, label="", faces=cluster.faces[:half]), structs.replace(
        cluster, faces=cluster.faces[half:]
    )


def _paint_key(image: Image.Image, middle: int, picture: HandPicture, has_hidden: bool) -> None:
    icon = 36 if has_hidden else 0
    hidden = (picture.words.hidden if picture.key else picture.words.only_you) if has_hidden else ""
    words = fit(" · ".join(filter(None, (hidden, picture.key))), INNER_WIDTH - icon, _KEY_SIZE, 22)
    left = (image.width - icon - words.width) // 2
    if has_hidden:
        stamp(image, emblems.HIDDEN, (left + 14, middle), 28, MUTED)
    words.write(image, left + icon, middle, MUTED)


def _face_up(row: Row) -> int:
    return sum(face.card is not None for face in row.clusters[0].faces)


def _grid(others: tuple[Row, ...]) -> tuple[int, int]:
    """How many seats lie side by side, and the height of each."""
    if len(others) == 1 or any(_face_up(row) > _MOST_IN_HALF for row in others):
        return 1, MINI.height + _PADDING
    return 2, _NAME_HEIGHT + MINI.height + _PADDING


def _others_height(others: tuple[Row, ...]) -> int:
    columns, height = _grid(others)
    return -(-len(others) // columns) * (height + _GAP)


def _paint_others(image: Image.Image, others: tuple[Row, ...], style: FaceStyle) -> None:
    columns, height = _grid(others)
    width = (image.width - _GAP) // columns - _GAP
    for place, row in enumerate(others):
        line, column = divmod(place, columns)
        left, top = _GAP + column * (width + _GAP), _GAP + line * (height + _GAP)
        rounded(image, (left, top, width, height), 10, PANEL)
        left, room = left + _PADDING, width - 2 * _PADDING
        if columns == 1:
            cards = _fanned(row, style, 10 * (MINI.plain.width + 2))
            middle = top + height // 2
            name = fit(row.title, room - cards.width - _PADDING, 30, 22)
            name.write(image, left, middle - 15 if row.detail else middle, CHALK)
            fit(row.detail, room - cards.width, 26).write(image, left, middle + 17, GOLD)
            cards.paint(image, left + room - cards.width, top + _PADDING // 2)
        else:
            middle, detail = top + _NAME_HEIGHT // 2, fit(row.detail, room // 3, 26)
            detail.write(image, left + room, middle, GOLD, "right")
            fit(row.title, room - detail.width - MARGIN, 29, 24).write(image, left + 2, middle, CHALK)
            _fanned(row, style, room).paint(image, left, top + _NAME_HEIGHT)


def _fanned(row: Row, style: FaceStyle, room: int) -> Spread:
    """Face-down cards close up to fit, and are left out when the face-up ones need all the room."""
    for step in (14, 9, 5):
        if (spread := Spread(row.clusters, style, MINI, back_step=step)).width <= room:
            return spread
    shown = row.clusters[0].faces[: _face_up(row)]
    gap = min(2, (room - len(shown) * MINI.plain.width) // (len(shown) - 1))
    return Spread((Cluster("", shown),), style, MINI, gap)
