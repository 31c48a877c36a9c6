"""A screen's blocks as discord.py's components. Filling a layout again is much cheaper than making one."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import discord
from discord import ui

from bot.ui.controls import stamp
from bot.ui.screens import (
    MAX_ALT,
    MAX_TEXT,
    Block,
    Button,
    Buttons,
    Choice,
    Divider,
    Image,
    Menu,
    Screen,
    Tone,
    units,
)

PICTURE_NAME = "cards.png"
SPARES_OF_A_SHAPE = 8

_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}

Shape = tuple[type | int, ...]
"""The kind of each block or, for a row of buttons, how many it has."""


class Layout(ui.LayoutView):
    def __init__(self, shape: Shape) -> None:
        super().__init__(timeout=None)
        self.shape = shape
        blanks = list(map(_blank, shape))
        self.places: list[Any] = [one.children if isinstance(one, ui.ActionRow) else one for one in blanks]
        self.frame: ui.Container[Any] = ui.Container(*blanks)
        self.add_item(self.frame)
        # Presses are routed by their ids, so discord.py need not keep the view.
        self.stop()

    @classmethod
    def of(cls, screen: Screen) -> "Layout":
        shape = tuple([len(one.buttons) if isinstance(one, Buttons) else type(one) for one in screen.blocks])
        spares = _spares(shape)
        layout = spares.pop() if spares else cls(shape)
        layout.frame.accent_colour = int(screen.accent)
        for place, block in zip(layout.places, _fitted(screen.blocks), strict=True):
            _fill(place, block)
        return layout

    def give_back(self) -> None:
        """Only once its request is over: the next screen to fill it may be someone else's hand."""
        _spares(self.shape).append(self)


@lru_cache(maxsize=64)
def _spares(shape: Shape) -> deque[Layout]:
    return deque(maxlen=SPARES_OF_A_SHAPE)


def _blank(kind: type | int) -> ui.Item[Any]:
    if isinstance(kind, int):
        return ui.ActionRow(*(ui.Button(custom_id="") for _ in range(kind)))
    if kind is Menu:
        return ui.ActionRow(ui.Select(custom_id=""))
    if kind is Image:
        return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{PICTURE_NAME}"))
    return ui.Separator() if kind is Divider else ui.TextDisplay("")


def _fill(place: Any, block: Block) -> None:
    """It sets all that it ever sets, so that nothing of an earlier screen is left."""
    match block:
        case str():
            place.content = block
        case Buttons():
            for item, button in zip(place, block.buttons, strict=True):
                fill_button(item, button)
        case Menu():
            _fill_menu(place[0], block)
        case Image():
            place.items[0].description = cut(block.alt, MAX_ALT)


def fill_button(item: ui.Button[Any], button: Button) -> None:
    item.label, item.disabled = cut(button.label, 80), button.disabled
    if isinstance(button.target, str):
        item.style, item.custom_id, item.url = discord.ButtonStyle.link, None, button.target
    else:
        item.style, item.custom_id, item.url = _STYLES[button.tone], stamp.on(button.target), None


def _fill_menu(item: ui.Select[Any], menu: Menu) -> None:
    item.custom_id, item.id = stamp.on(menu.control), menu.serial or None
    item.placeholder = cut(menu.placeholder, 150)
    item.min_values, item.max_values = menu.fewest, min(menu.most, len(menu.choices))
    item.options = list(map(_option, menu.choices))


@lru_cache(maxsize=1024)
def _option(choice: Choice) -> discord.SelectOption:
    """Unlike a button, it belongs to no one view."""
    return discord.SelectOption(
        label=cut(choice.label, 100),
        value=choice.value,
        description=cut(choice.description, 100) or None,
        default=choice.chosen,
    )


def cut(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or units(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def _fitted(blocks: Sequence[Block]) -> Sequence[Block]:
    """A last guard: a cut message is better than one that Discord refuses."""
    texts = [block for block in blocks if isinstance(block, str)]
    if 2 * sum(map(len, texts)) <= MAX_TEXT or (excess := sum(map(units, texts)) - MAX_TEXT) <= 0:
        return blocks
    longest = max(texts, key=units)
    shortened = cut(longest, max(units(longest) - excess, units(longest) // 2))
    return _fitted([shortened if block is longest else block for block in blocks])
