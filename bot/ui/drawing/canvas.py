"""The cloth that every picture is drawn on, and soft-edged things to lay on it."""

from functools import cache, cached_property

from PIL import Image

from bot.ui.drawing.palette import FELT, Colour, indexed, shades

_ANY_INK = [0] + [255] * 255


WIDTH = 740
"""About twice a phone's message column, which is why no text is much under 20 pixels."""
MARGIN = 16
INNER_WIDTH = WIDTH - 2 * MARGIN


class Sprite:
    """A shape, as how much ink each pixel takes, and perhaps a design to ink it with.

    A palette cannot blend. So there the edge is blended with the one colour under the sprite's centre, and
    the outcome is kept for the next time. That saves matching every pixel of every picture to the palette.
    """

    def __init__(self, mask: Image.Image, design: Image.Image | None = None) -> None:
        self.mask, self.design = mask, design
        self.width, self.height = mask.size
        self._blended: dict[tuple[Colour | None, int], Image.Image] = {}

    def inked(self, design: Image.Image) -> "Sprite":
        """The same shape with another design. Hundreds of cards share a few shapes."""
        twin = Sprite(self.mask, design)
        twin._covered = self._covered
        return twin

    def lay(self, image: Image.Image, left: int, top: int, colour: Colour | None = None) -> None:
        """In that colour, or else in its design."""
        ink = colour or self.design
        assert ink is not None
        if image.mode != "P":
            image.paste(ink, (left, top), self.mask)
            return
        width, height = image.size
        centre = min(left + self.width // 2, width - 1), min(top + self.height // 2, height - 1)
        ground = image.getpixel(centre)
        assert isinstance(ground, int)
        if (colour, ground) not in self._blended:
            patch = Image.new("RGB", self.mask.size, shades()[ground])
            patch.paste(ink, (0, 0), self.mask)
            # Without its copy of the palette, which weighs more than most sprites.
            self._blended[colour, ground] = Image.frombytes("P", patch.size, indexed(patch).tobytes())
        image.paste(self._blended[colour, ground], (left, top), self._covered)

    @cached_property
    def _covered(self) -> Image.Image:
        return self.mask.point(_ANY_INK, "1")


def cloth(height: int, width: int = WIDTH) -> Image.Image:
    return Image.new("RGB", (width, height), FELT)


def indexed_cloth(height: int, width: int = WIDTH) -> Image.Image:
    """Already in the palette, which is quicker. Draw on it only with sprites, shapes and lettering."""
    felt, palette = _felt()
    image = Image.new("P", (width, height), felt)
    image.putpalette(palette)
    return image


@cache
def _felt() -> tuple[int, bytes]:
    pixel = indexed(cloth(1, 1))
    return pixel.tobytes()[0], bytes(pixel.getpalette() or ())
