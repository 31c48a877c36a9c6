"""About how tall a screen is on a phone 390 px wide, so that its lesser details can give way.

The figures are those of the simulator's preview, rounded up. A browser test measures the screens.
"""

import re
from collections.abc import Iterable
from math import ceil
from string import ascii_uppercase, printable

from bot.ui.drawing.canvas import WIDTH
from bot.ui.screens import Block, Buttons, Divider, Image, Menu, Screen

PHONE = 700
"""The tallest screen that a phone shows whole."""
COLUMN = 265
_FRAME = 36
_BUTTON_PADDING, _BUTTON_GAP, _BUTTON_ROW = 26, 8, 40
_MENU, _DIVIDER, _AROUND_PICTURE = 50, 17, 8
_STYLES = {"### ": (17.5, 22, 6), "## ": (22, 24, 6), "-# ": (14, 19.25, 0), "": (16, 22, 0)}
"""By a line's prefix: the size of its letters, its leading and its margin."""
_ITEM_INDENT, _ITEM_MARGIN = 24, 4
_LIST = re.compile(r"\n(?:-|[0-9]+\.) (.*(?:\n(?!#).+)*)")
"""From its first bullet or number to a blank line or a heading."""
_NEXT_ITEM = re.compile(r"\n(?:-|[0-9]+\.) ")


class _LetterWidths(dict[str, float]):
    """In ems."""

    def __missing__(self, letter: str) -> float:
        return 1.2 if ord(letter) > 0x2000 else 0.68 if letter.isupper() else 0.59


_EMS = _LetterWidths(
    {
        **dict.fromkeys(printable, 0.59),
        **dict.fromkeys(ascii_uppercase, 0.68),
        **dict.fromkeys(" \u00a0iljI.,:;'·!()", 0.28),
        **dict.fromkeys("ftr-", 0.4),
        **dict.fromkeys("mwMW…", 0.95),
        **dict.fromkeys("*\\\u200b\u2060\u2068\u2069\ufe0f", 0),
    }
)
_TIMESTAMP = re.compile(r"<t:[0-9]+:(.)>")
_LONGEST_TIMES = {
    "R": "in 59 seconds",
    "t": "10:59 PM",
    "T": "10:59:59 PM",
    "f": "Dec 25, 2030, 10:59 PM",
    "F": "Wednesday, September 25, 2030 at 10:59 PM",
}


def first_within(most: int, fullest_first: Iterable[Screen]) -> Screen:
    """The first that is short enough, or else the last."""
    for shown in fullest_first:
        if height(shown) <= most:
            break
    return shown


def height(shown: Screen) -> float:
    return _FRAME + sum(map(_block, shown.blocks))


def _block(block: Block) -> float:
    match block:
        case str():
            timeless = _TIMESTAMP.sub(_longest_time, block) if "<t:" in block else block
            # Every second part is a list. Blank lines around one take no room.
            parts = [part.strip("\n") for part in _LIST.split(f"\n{timeless}")]
            return sum(map(_lines, filter(None, parts[::2]))) + sum(map(_list, parts[1::2]))
        case Image():
            return block.picture_height * COLUMN / WIDTH + _AROUND_PICTURE
        case Buttons():
            return _BUTTON_ROW * _rows(
                [_width(one.label, 14) + _BUTTON_PADDING for one in block.buttons], _BUTTON_GAP
            )
        case Menu():
            return _MENU
        case Divider():
            return _DIVIDER


def _longest_time(found: re.Match[str]) -> str:
    return _LONGEST_TIMES[found[1]]


def _list(text: str) -> float:
    items = _NEXT_ITEM.split(text)
    return _ITEM_MARGIN + sum(_ITEM_MARGIN + _lines(item, COLUMN - _ITEM_INDENT) for item in items)


def _lines(text: str, column: int = COLUMN) -> float:
    return sum([_line(line, column) for line in text.split("\n")])


def _line(text: str, column: int) -> float:
    first_word = text[: text.find(" ") + 1]
    prefix = first_word if first_word in _STYLES else ""
    size, leading, margin = _STYLES[prefix]
    text = text.removeprefix(prefix)
    if _width(text, size) < column - 1:
        return margin + leading
    return margin + leading * _rows(
        [_width(word, size) for word in text.split(" ")], _width(" ", size), column
    )


def _width(text: str, size: float) -> float:
    return size * sum(map(_EMS.__getitem__, text))


def _rows(widths: Iterable[float], gap: float, column: int = COLUMN) -> int:
    rows, used = 0, float(column)
    for width in widths:
        if used + gap + width <= column:
            used += gap + width
        else:
            rows, used = rows + max(ceil(width / column), 1), width % column
    return rows
