"""`/cmo privacy`: what is stored, a copy of it, and erasing it."""

import asyncio
import gzip
import io
from enum import StrEnum, auto
from functools import partial

import discord

from bot.community.maintenance.eraser import Eraser
from bot.discord_io import confirming
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.ui.controls import Control, control
from bot.ui.screens import Button, Tone, rows, screen
from bot.ui.text import say
from data.ids import NO_SERVER
from data.privacy import erasure, export, retention
from engine.refusal import Refusal

EXPORT_NAME = "cripple-mr-onion.json"
LARGEST_PLAIN_EXPORT = 8 * 2**20
"""Discord takes 10 MiB."""


class PrivacyReason(StrEnum):
    CANNOT_ATTACH = auto()


async def show(request: Request) -> None:
    async with request.db.read() as session:
        waiting = request.user_id in await erasure.pending(session)
    stored = say(
        "privacy.stored",
        history=retention.HISTORY_DAYS,
        tables=retention.CLOSED_TABLE_DAYS,
        private=retention.PRIVATE_GAME_DAYS,
        server=retention.REMOVED_SERVER_DAYS,
    )
    buttons = [
        Button(say("privacy.export"), control("export")),
        None if waiting else Button(say("privacy.erase"), control("ask-erase"), Tone.DANGER),
    ]
    await request.reply(screen(stored, say("privacy.waiting") if waiting else None, *rows(buttons)))


async def send_export(request: Request, _: Control) -> None:
    if request.server_id != NO_SERVER and not request.interaction.app_permissions.attach_files:
        raise Refusal(PrivacyReason.CANNOT_ATTACH)
    async with request.db.read() as session:
        gathered = await export.gather(session, request.user_id)
    content, name = await asyncio.to_thread(export.as_json, gathered), EXPORT_NAME
    if len(content) > LARGEST_PLAIN_EXPORT:
        content, name = await asyncio.to_thread(gzip.compress, content), f"{name}.gz"
    await request.reply(say("privacy.exported"), files=[discord.File(io.BytesIO(content), name)])


async def ask_to_erase(request: Request, _: Control) -> None:
    await confirming.ask(request, say("privacy.sure"), say("privacy.yes"), "erase")


async def erase(eraser: Eraser, request: Request, pressed: Control) -> None:
    await confirming.key_of(request, pressed)
    await request.update(
        say("privacy.erased" if await eraser.request(request.user_id) else "privacy.waiting")
    )


def handlers(eraser: Eraser) -> Handlers:
    return {"export": send_export, "ask-erase": ask_to_erase, "erase": partial(erase, eraser)}
