"""A screen's blocks as Discord's components: https://discord.com/developers/docs/components/reference"""

import zlib
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from discord import ButtonStyle, ChannelType, ComponentType

from bot.discord_io.internals import Components
from bot.ui.controls import stamp
from bot.ui.screens import (
    MAX_ALT,
    MAX_TEXT,
    Block,
    Button,
    Buttons,
    ChannelMenu,
    Choice,
    Divider,
    Image,
    MemberMenu,
    Menu,
    Screen,
    Tone,
    rows,
    units,
)

PICTURE_NAME = "cards.png"
MOST_COMPONENTS = 40
_TEXT_CHANNELS = [ChannelType.text.value, ChannelType.news.value]
_FIRST_SERIAL = 2**30 + 64
"""Above any that a screen gives its own menus."""

_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary,
    Tone.MAIN: ButtonStyle.primary,
    Tone.GOOD: ButtonStyle.success,
    Tone.DANGER: ButtonStyle.danger,
}

Json = dict[str, Any]


def framed(screen: Screen) -> Components:
    inside = list(map(_component, _fitted(screen.blocks), count()))
    if 1 + sum(1 + len(one.get("components", ())) for one in inside) > MOST_COMPONENTS:
        raise ValueError(f"A message can have only {MOST_COMPONENTS} components")
    frame = {"type": ComponentType.container.value, "accent_color": int(screen.accent), "components": inside}
    return Components([frame], framed=True)


def only_buttons(screen: Screen) -> Components:
    """For a plain message, whose text is its content."""
    buttons = (one for block in screen.blocks if isinstance(block, Buttons) for one in block.buttons)
    return Components([_row(map(_button, row.buttons)) for row in rows(buttons)], framed=False)


def _component(block: Block, place: int) -> Json:
    match block:
        case str():
            return {"type": ComponentType.text_display.value, "content": block}
        case Buttons():
            return _row(map(_button, block.buttons))
        case Menu():
            return _row([_menu(block, block.serial or _serial(block, place))])
        case Image():
            picture = {"media": {"url": f"attachment://{PICTURE_NAME}"}}
            items = [picture | _optional("description", block.alt, MAX_ALT)]
            return {"type": ComponentType.media_gallery.value, "items": items}
        case Divider():
            return {"type": ComponentType.separator.value}


def _row(controls: Iterable[Json]) -> Json:
    return {"type": ComponentType.action_row.value, "components": list(controls)}


def _button(button: Button) -> Json:
    common = {"type": ComponentType.button.value, "label": cut(button.label, 80), "disabled": button.disabled}
    if isinstance(button.target, str):
        return common | {"style": ButtonStyle.link.value, "url": button.target}
    return common | {"style": _STYLES[button.tone].value, "custom_id": stamp.on(button.target)}


def _menu(menu: Menu, serial: int) -> Json:
    common = {"custom_id": stamp.on(menu.control), "id": serial, "min_values": 1, "max_values": 1}
    common |= _optional("placeholder", menu.placeholder, 150)
    match menu:
        case MemberMenu():
            return common | {"type": ComponentType.user_select.value}
        case ChannelMenu():
            chosen = {"default_values": [{"id": menu.chosen, "type": "channel"}]} if menu.chosen else {}
            return common | {
                "type": ComponentType.channel_select.value,
                "channel_types": _TEXT_CHANNELS,
                **chosen,
            }
    return common | {
        "type": ComponentType.string_select.value,
        "min_values": menu.fewest,
        "max_values": min(menu.most, len(menu.choices)),
        "options": list(map(_option, menu.choices)),
    }


def _serial(menu: Menu, place: int) -> int:
    """When one page replaces another, a client would carry a tick over to the menu in the same place."""
    shown = " ".join([str(menu.control), *(choice.value for choice in menu.choices if choice.chosen)])
    return _FIRST_SERIAL + zlib.crc32(shown.encode()) % 2**22 * 64 + place


def _option(choice: Choice) -> Json:
    option = {"label": cut(choice.label, 100), "value": choice.value, "default": choice.chosen}
    return option | _optional("description", choice.description, 100)


def _optional(name: str, text: str, limit: int) -> Json:
    """Discord refuses some texts if they are empty."""
    return {name: cut(text, limit)} if text else {}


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
