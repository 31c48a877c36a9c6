"""Screens and forms as the arguments of discord.py's calls."""

import hashlib
import io
from typing import Any

import discord
from discord import ui

from bot.discord_io.internals import Upload
from bot.discord_io.layout import PICTURE_NAME, cut, framed, only_buttons
from bot.painter import painter
from bot.ui.controls import stamp, unstamped
from bot.ui.screens import Form, Screen
from bot.ui.times import LONGEST_TEXT


def message_parts(screen: Screen) -> dict[str, Any]:
    """The arguments that every way of sending or editing takes."""
    users = [*map(discord.Object, screen.pings)]
    mentions = discord.AllowedMentions(everyone=False, roles=False, users=users or False)
    if not screen.plain:
        return {"view": framed(screen), "allowed_mentions": mentions}
    text = "\n".join(block for block in screen.blocks if isinstance(block, str))
    return {"content": text, "view": only_buttons(screen), "allowed_mentions": mentions}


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
