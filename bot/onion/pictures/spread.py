"""Clusters of cards laid side by side, with their notes and labels beneath."""

from itertools import accumulate, groupby, pairwise

from msgspec import Struct
from PIL import Image

from bot.onion.pictures import emblems
from bot.onion.pictures.faces import FaceStyle, Size, fan, sprite
from bot.onion.pictures.model import Cluster, PicturedCard
from bot.ui.drawing.canvas import Sprite
from bot.ui.drawing.lettering import squeeze
from bot.ui.drawing.palette import CHALK, FADED, FELT, GOLD, MUTED, PAPER, WINE
from bot.ui.drawing.shapes import rounded, stamp

_RIM = 4
"""How far the gold of a marked cluster shows around its cards."""


class Spread(Struct, frozen=True):
    clusters: tuple[Cluster, ...]
    style: FaceStyle
    size: Size
    card_gap: int = 2
    cluster_gap: int = 12
    label_size: int = 22
    back_step: int | None = None
    """If set, face-down cards in a run overlap so that this much of each shows."""
    faded: bool = False

    @property
    def width(self) -> int:
        gaps = self.cluster_gap * max(len(self.clusters) - 1, 0)
        return sum(sum(self._steps(cluster)) for cluster in self.clusters) + gaps

    @property
    def height(self) -> int:
        return self.size.height + self._note_height + self._label_height

    @property
    def _note_height(self) -> int:
        noted = any(face.note for cluster in self.clusters for face in cluster.faces)
        return self.size.note_size + 2 if noted and self.size.note_size else 0

    @property
    def _label_height(self) -> int:
        return self.label_size + 6 if any(cluster.label for cluster in self.clusters) else 0

    def _sprite(self, face: PicturedCard) -> Sprite:
        note = "" if self.size.note_size else face.note
        return sprite(face.card, self.style, self.size, self.faded, face.idle, note)

    def _width(self, face: PicturedCard) -> int:
        """Known without drawing, which only the painter may do."""
        named = face.card is not None and self.size.band and self.style.name(face.card, face.idle)
        return (self.size.named if named else self.size.plain).width

    def _steps(self, cluster: Cluster) -> list[int]:
        """How far it is from each card to the next, and from the last to the cluster's edge."""
        steps = [
            self.back_step
            if self.back_step and face.card is None and following.card is None
            else self._width(face) + self.card_gap
            for face, following in pairwise(cluster.faces)
        ]
        return steps + [self._width(face) for face in cluster.faces[-1:]]

    def paint(self, image: Image.Image, left: int, top: int) -> None:
        for cluster in self.clusters:
            edges = list(accumulate(self._steps(cluster), initial=left))
            width = edges[-1] - left
            if cluster.marked and cluster.faces:
                box = (left - _RIM, top - _RIM, width + 2 * _RIM, self.height + 2 * _RIM - 2)
                rounded(image, box, self.size.radius + _RIM, GOLD)
            self._paint_faces(image, list(zip(cluster.faces, edges, strict=False)), top)
            if cluster.label and cluster.faces:
                self._paint_label(image, cluster, left + width // 2, top, width)
            left += width + self.cluster_gap

    def _paint_faces(self, image: Image.Image, placed: list[tuple[PicturedCard, int]], top: int) -> None:
        for face_down, run in groupby(placed, lambda one: one[0].card is None):
            if face_down and self.back_step:
                (back, left), *others = run
                fan(self._sprite(back), 1 + len(others), self.back_step).lay(image, left, top)
            else:
                for face, left in run:
                    self._paint_face(image, face, left, top)

    def _paint_face(self, image: Image.Image, face: PicturedCard, left: int, top: int) -> None:
        card = self._sprite(face)
        if face.note and self.size.note_size:
            # A tab from behind the card, so that a note never hides a rank, suit or name.
            bottom, radius, height = top + card.height, self.size.radius, self._note_height
            rounded(image, (left, bottom - 2 * radius, card.width, 2 * radius + height), radius, WINE)
            note = squeeze(face.note, card.width - 2, self.size.note_size, self.size.note_size * 3 // 4)
            note.write(image, left + card.width // 2, bottom + height // 2 - 1, PAPER, "centre")
        card.lay(image, left, top)
        if face.hidden and face.card:
            side = card.width // 4
            stamp(
                image, emblems.HIDDEN, (left + card.width - side * 3 // 4, top + side * 3 // 4), side, FADED
            )

    def _paint_label(self, image: Image.Image, cluster: Cluster, centre: int, top: int, width: int) -> None:
        middle = top + self.height - self._label_height // 2
        star = self.label_size if cluster.marked else 0
        label = squeeze(cluster.label, width - star, self.label_size, self.label_size * 3 // 4)
        left = centre - (label.width + star) // 2
        if cluster.marked:
            stamp(image, emblems.STAR, (left + star // 2 - 2, middle), star - 4, FELT)
        label.write(image, left + star, middle, FELT if cluster.marked else MUTED if self.faded else CHALK)
