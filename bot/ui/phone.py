"""About how tall a screen is on a phone, so that a crowded one can say less and still fit."""

import re
from collections.abc import Callable
from math import ceil

from bot.ui.screens import Block, Buttons, Image, Menu, Screen

TALLEST = 600
"""What a phone shows of a chat."""

_COLUMN = 265
_FRAME = 60
_LINE, _LETTERS = 22, 31
_SMALL_LINE, _SMALL_LETTERS = 19, 36
_BUTTON_ROW, _BUTTON_EDGES, _BUTTON_LETTER = 40, 32, 7
_MENU = 44
_MARKUP = re.compile(r"^-?#+ |\*\*|\\|[\u200b\u2060]")
_SHOWN_BY_DISCORD = re.compile(r"<(t:|#)[^>]*>")


def fitting(draw: Callable[[int], Screen], steps: int, picture: float) -> Screen:
    """The screen at the first step of saying less that fits. `picture` is its height over its width."""
    for step in range(steps):
        shown = draw(step)
        if shown.image is None or _FRAME + picture * _COLUMN + sum(map(_height, shown.blocks)) <= TALLEST:
            return shown
    return draw(steps)


def _height(block: Block) -> int:
    match block:
        case str():
            return sum(map(_line_height, block.splitlines()))
        case Buttons():
            return _BUTTON_ROW * _rows(block)
        case Image():
            return 0
        case Menu():
            return _MENU
    return _SMALL_LINE


def _line_height(line: str) -> int:
    letters = len(_SHOWN_BY_DISCORD.sub("about eleven", _MARKUP.sub("", line)))
    height, room = (_SMALL_LINE, _SMALL_LETTERS) if line.startswith("-#") else (_LINE, _LETTERS)
    return height * ceil(letters / room)


def _rows(block: Buttons) -> int:
    rows, used = 1, 0
    for button in block.buttons:
        width = _BUTTON_EDGES + _BUTTON_LETTER * len(button.label)
        rows, used = (rows, used + width) if not used or used + width <= _COLUMN + 8 else (rows + 1, width)
    return rows
