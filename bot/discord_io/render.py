"""Screens and forms as discord.py's components."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import discord
from discord import ui

from bot.discord_io.internals import Upload
from bot.ui.drawing.painter import painter
from bot.ui.screens import (
    MAX_ALT,
    MAX_TEXT,
    Block,
    Button,
    Buttons,
    Choice,
    Divider,
    Form,
    Image,
    Menu,
    Screen,
    Tone,
    units,
)
from data.ids import UserId
from engine.money import MAX_AMOUNT_TEXT

PICTURE_NAME = "cards.png"

_NESTING = (ui.ActionRow, ui.Container)
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}


def _cut(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or units(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def _fitted(blocks: tuple[Block, ...]) -> list[Block]:
    """A last guard: a cut message is better than one that Discord refuses."""
    texts = [block for block in blocks if isinstance(block, str)]
    if 2 * sum(map(len, texts)) <= MAX_TEXT or (excess := sum(map(units, texts)) - MAX_TEXT) <= 0:
        return list(blocks)
    longest = max(texts, key=units)
    shortened = _cut(longest, max(units(longest) - excess, units(longest) // 2))
    return _fitted(tuple(shortened if block is longest else block for block in blocks))


def _button(button: Button) -> ui.Button[Any]:
    label = _cut(button.label, 80)
    if isinstance(button.target, str):
        return ui.Button(label=label, url=button.target)
    return ui.Button(
        label=label, custom_id=str(button.target), style=_STYLES[button.tone], disabled=button.disabled
    )


def _menu(menu: Menu) -> ui.Select[Any]:
    return ui.Select(
        custom_id=str(menu.control),
        id=menu.serial or None,
        placeholder=_cut(menu.placeholder, 150),
        min_values=menu.fewest,
        max_values=min(menu.most, len(menu.choices)),
        options=list(map(_option, menu.choices)),
    )


@lru_cache(maxsize=1024)
def _option(choice: Choice) -> discord.SelectOption:
    """Unlike a button, it belongs to no one view."""
    return discord.SelectOption(
        label=_cut(choice.label, 100),
        value=choice.value,
        description=_cut(choice.description, 100) or None,
        default=choice.chosen,
    )


def _item(block: Block) -> ui.Item[Any]:
    match block:
        case str():
            return ui.TextDisplay(block)
        case Image():
            picture = discord.MediaGalleryItem(
                f"attachment://{PICTURE_NAME}", description=_cut(block.alt, MAX_ALT)
            )
            return ui.MediaGallery(picture)
        case Buttons():
            return ui.ActionRow(*map(_button, block.buttons))
        case Menu():
            return ui.ActionRow(_menu(block))
        case Divider():
            return ui.Separator()


def _laid_out(screen: Screen) -> ui.LayoutView:
    container: ui.Container[Any] = ui.Container(
        *map(_item, _fitted(screen.blocks)), accent_colour=int(screen.accent)
    )
    return ui.LayoutView(timeout=None).add_item(container)


def _plain(screen: Screen) -> tuple[ui.View, str]:
    view = ui.View(timeout=None)
    for row in (block for block in screen.blocks if isinstance(block, Buttons)):
        for button in row.buttons:
            view.add_item(_button(button))
    return view, "\n".join(block for block in screen.blocks if isinstance(block, str))


def message_parts(screen: Screen) -> dict[str, Any]:
    """The arguments that every way of sending or editing takes."""
    view, content = _plain(screen) if screen.plain else (_laid_out(screen), None)
    # Presses are routed by their ids, so discord.py need not keep the view.
    view.stop()
    return {
        **({"content": content} if content else {}),
        "view": view,
        "allowed_mentions": _mentions(screen.pings),
    }


@lru_cache(maxsize=16)
def _mentions(pings: tuple[UserId, ...]) -> discord.AllowedMentions:
    return discord.AllowedMentions(everyone=False, roles=False, users=[*map(discord.Object, pings)] or False)


@contextmanager
def released(parts: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Take the view apart afterwards. Its items refer back to it, so only a collection would free them."""
    try:
        yield parts
    finally:
        _take_apart(parts["view"])


def _take_apart(holder: ui.LayoutView | ui.View | ui.Container[Any] | ui.ActionRow[Any]) -> None:
    children = holder.children
    holder.clear_items()
    for child in children:
        if isinstance(child, _NESTING):
            _take_apart(child)


def control_ids(message: discord.Message) -> set[str | None]:
    """Those of a message's buttons."""
    items = ui.LayoutView.from_message(message, timeout=None).walk_children()
    return {item.custom_id for item in items if isinstance(item, ui.Button)}


async def picture_files(screen: Screen) -> list[discord.File]:
    if screen.image is None:
        return []
    return [Upload(io.BytesIO(await painter.draw(screen.image.picture)), PICTURE_NAME)]


def modal(form: Form) -> ui.Modal:
    built = ui.Modal(title=_cut(form.title, 45), custom_id=str(form.control))
    for field in form.fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.key,
            placeholder=_cut(field.hint, 100) or None,
            default=field.value or None,
            required=field.required,
            max_length=MAX_AMOUNT_TEXT,
        )
        built.add_item(ui.Label(text=_cut(field.label, 45), component=box))
    built.stop()
    return built
