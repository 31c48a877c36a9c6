"""An opponent in their haunt, and all of them on the ladder."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from PIL import Image

from bot.onion.pictures import emblems
from bot.onion.pictures.haunts import HAUNTS
from bot.onion.pictures.likenesses import LIKENESSES
from bot.ui.drawing.canvas import MARGIN, WIDTH, cloth
from bot.ui.drawing.cartoon import INK, lay, with_own_palette
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import CHALK, FADED, GOLD, MUTED, PANEL, mix
from bot.ui.drawing.shapes import path, rounded, stamp
from engine.computer.characters import CHARACTERS
from engine.values import PlayerId

_MIDNIGHT = (8, 6, 16)
"""Darker than Discord's dark theme, so that a portrait has an edge there."""
_SCENERY = 80
_ACROSS, _FACE, _STOREY = 3, 150, 180
_PLATE, _CORNER = 38, 14
_STEP = (WIDTH - 2 * MARGIN) // _ACROSS


@dataclass(frozen=True, slots=True)
class Portrait:
    who: PlayerId
    name: str
    haunt: str
    caption: str
    height: ClassVar[int] = 260

    def paint(self) -> Image.Image:
        key = CHARACTERS[self.who].key
        haunt, side = HAUNTS[key], self.height
        night = mix(_MIDNIGHT, haunt.light, 0.08)
        image = Image.new("RGB", (WIDTH, side), night)
        for x in range(WIDTH - _SCENERY // 2, side - _SCENERY, -_SCENERY):
            stamp(image, haunt.scenery, (x, side - _SCENERY // 2), _SCENERY, mix(night, haunt.light, 0.3))
        rounded(image, (-side, -30, 2 * side + 18, side + 60), side // 2 + 30, haunt.light)
        lay(image, LIKENESSES[key], 2, 0, side)

        left = side + 40
        room, top = WIDTH - MARGIN - left, 34 if self.caption else 14
        fit(self.caption, room, 30, 22).write(image, left, top, haunt.light)
        fit(self.name, room, 80, 40).write(image, left, top + 56, CHALK)
        fit(self.haunt, room, 32, 22).write(image, left, top + 118, haunt.light)
        return with_own_palette(image)


class RungMark(StrEnum):
    STARRED = auto()
    BEATEN = auto()
    NEXT = auto()
    UNMET = auto()


_MARKS = {
    RungMark.STARRED: (emblems.STAR, GOLD),
    RungMark.BEATEN: ((path("M8,54 L22,40 L40,58 L78,16 L93,30 L40,88"),), CHALK),
    RungMark.NEXT: ((path("M26,12 L92,50 L26,88"),), GOLD),
}


@dataclass(frozen=True, slots=True)
class PicturedRung:
    who: PlayerId
    name: str
    progress: RungMark


@dataclass(frozen=True, slots=True)
class LadderPicture:
    rungs: tuple[PicturedRung, ...]
    height: ClassVar[int] = 560

    def paint(self) -> Image.Image:
        """It is climbed from the bottom left."""
        image = cloth(self.height)
        for index, rung in enumerate(self.rungs):
            storey, along = divmod(index, _ACROSS)
            left = MARGIN + _STEP * along
            self._paint_rung(image, rung, index + 1, left, self.height - 10 - _STOREY * storey)
        return with_own_palette(image)

    def _paint_rung(self, image: Image.Image, rung: PicturedRung, number: int, left: int, foot: int) -> None:
        key = CHARACTERS[rung.who].key
        is_next, is_met = rung.progress is RungMark.NEXT, rung.progress is not RungMark.UNMET
        left, width, top = left + 6, _STEP - 12, foot - _STOREY + 10
        if is_next:
            rounded(image, (left - 6, top - 6, width + 12, foot - top + 12), _CORNER + 6, GOLD)
        ground = HAUNTS[key].light if is_met else PANEL
        rounded(image, (left, top, width, foot - top - _CORNER), _CORNER, ground)
        face = left + (width - _FACE) // 2 - 4, foot - _PLATE - _FACE + 20
        lay(image, LIKENESSES[key], *face, _FACE, None if is_met else FADED)
        plate = GOLD if is_next else INK
        rounded(image, (left, foot - _PLATE, width, _PLATE), _CORNER, plate)
        image.paste(plate, (left, foot - _PLATE, left + width, foot - _CORNER))
        ink = INK if is_next else CHALK if is_met else MUTED
        fit(rung.name, width - 16, 32, 22).write(image, left + width // 2, foot - _PLATE // 2, ink, "centre")
        fit(str(number), width, 36).write(image, left + 12, top + 25, INK if is_met else MUTED)
        if is_met:
            x, y = left + width - 25, top + 25
            rounded(image, (x - 22, y - 22, 44, 44), 22, INK)
            mark, colour = _MARKS[rung.progress]
            stamp(image, mark, (x, y), 30, colour)
