"""Screens and forms as the arguments of discord.py's calls."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import discord
from discord import ui

from bot.discord_io.internals import Upload
from bot.discord_io.layout import PICTURE_NAME, Layout, cut, fill_button
from bot.ui.controls import stamp, unstamped
from bot.ui.drawing.painter import painter
from bot.ui.screens import Buttons, Form, Screen
from bot.ui.times import LONGEST_TEXT
from data.ids import UserId


def _plain(screen: Screen) -> tuple[ui.View, str]:
    view = ui.View(timeout=None)
    for row in (block for block in screen.blocks if isinstance(block, Buttons)):
        for button in row.buttons:
            item: ui.Button[Any] = ui.Button(custom_id="")
            fill_button(item, button)
            view.add_item(item)
    view.stop()
    return view, "\n".join(block for block in screen.blocks if isinstance(block, str))


def message_parts(screen: Screen) -> dict[str, Any]:
    """The arguments that every way of sending or editing takes."""
    view, content = _plain(screen) if screen.plain else (Layout.of(screen), None)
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
    """Around a request. When that is over, its layout may serve another screen."""
    try:
        yield parts
    finally:
        if isinstance(parts["view"], Layout):
            parts["view"].give_back()
        else:
            # Its buttons refer back to it, so only a collection would free them.
            parts["view"].clear_items()


def nonce(name: str) -> str:
    """For a few minutes, Discord answers a second send with the same nonce with the first message."""
    return hashlib.sha256(name.encode()).hexdigest()[:25]


def control_ids(message: discord.Message) -> set[str]:
    """Those of a message's buttons."""
    items = ui.LayoutView.from_message(message, timeout=None).walk_children()
    return {unstamped(item.custom_id or "") for item in items if isinstance(item, ui.Button)}


async def picture_files(screen: Screen) -> list[discord.File]:
    if screen.image is None:
        return []
    return [Upload(io.BytesIO(await painter.draw(screen.image.picture)), PICTURE_NAME)]


def modal(form: Form) -> ui.Modal:
    built = ui.Modal(title=cut(form.title, 45), custom_id=stamp.on(form.control))
    for field in form.fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.key,
            placeholder=cut(field.hint, 100) or None,
            default=field.value or None,
            required=field.required,
            max_length=LONGEST_TEXT,
        )
        built.add_item(ui.Label(text=cut(field.label, 45), component=box))
    built.stop()
    return built
