"""The podium: second, first and third, from the left."""

from dataclasses import dataclass

from PIL import Image

from bot.ui.drawing.canvas import MARGIN, WIDTH, cloth
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import CHALK, GOLD, LIT_PANEL, MUTED, PANEL
from bot.ui.drawing.shapes import rounded, stamp, star

HEIGHT = 520
_GAP = 8
_COLUMN = (WIDTH - 2 * MARGIN - 2 * _GAP) // 3
_COLUMNS = (1, 0, 2)
_RISES = (300, 230, 170)
_STAR = (star(50, 54, 50, 21, 5),)


@dataclass(frozen=True, slots=True)
class PodiumPlace:
    name: str
    figure: str


@dataclass(frozen=True, slots=True)
class PodiumPicture:
    steps: tuple[PodiumPlace, ...]
    """From first place."""

    @property
    def height(self) -> int:
        return HEIGHT

    def paint(self) -> Image.Image:
        image = cloth(HEIGHT)
        # With no third step, the other two move over to the middle.
        shift = (_COLUMN + _GAP) // 2 if len(self.steps) == 2 else 0
        for place, (step, column, rise) in enumerate(zip(self.steps, _COLUMNS, _RISES, strict=False), 1):
            left, top, first = MARGIN + shift + column * (_COLUMN + _GAP), HEIGHT - MARGIN - rise, place == 1
            middle, ink = left + _COLUMN // 2, GOLD if first else CHALK
            rounded(image, (left, top, _COLUMN, rise), 16, LIT_PANEL if first else PANEL)
            room = 2 * _COLUMN if first else _COLUMN
            fit(step.name, room, 56 if first else 44, 36).write(image, middle, top - 36, ink, "centre")
            fit(str(place), _COLUMN, 96).write(image, middle, top + 58, ink, "centre")
            fit(step.figure, _COLUMN, 44, 36).write(
                image, middle, top + 132, CHALK if first else MUTED, "centre"
            )
            if first:
                stamp(image, _STAR, (middle, top - 128), 112, GOLD)
        return image
