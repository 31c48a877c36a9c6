"""`/cmo privacy`: what is stored, a copy of it, and erasing it."""

import asyncio
import gzip
import io
from enum import StrEnum, auto
from functools import partial

import discord

from bot.call import Call
from bot.controls import Control, control
from bot.handlers.community import confirming
from bot.keeping.eraser import Eraser
from bot.screens.model import Button, Tone, rows, screen
from bot.serving import Handlers
from bot.text import say
from data.privacy import erasure, export, retention
from data.servers import NO_SERVER
from engine.refusal import Refusal

EXPORT_NAME = "cripple-mr-onion.json"
LARGEST_PLAIN_EXPORT = 8 * 2**20
"""Discord takes 10 MiB."""


class PrivacyReason(StrEnum):
    CANNOT_ATTACH = auto()


async def show(call: Call) -> None:
    async with call.bot.db.read() as session:
        waiting = call.user_id in await erasure.pending(session)
    stored = say(
        "privacy.stored",
        history=retention.HISTORY_DAYS,
        tables=retention.CLOSED_TABLE_DAYS,
        server=retention.REMOVED_SERVER_DAYS,
    )
    buttons = [
        Button(say("privacy.export"), control("export")),
        None if waiting else Button(say("privacy.erase"), control("ask-erase"), Tone.DANGER),
    ]
    await call.reply(screen(stored, say("privacy.waiting") if waiting else None, *rows(buttons)))


async def send_export(call: Call, _: Control) -> None:
    if call.server_id != NO_SERVER and not call.interaction.app_permissions.attach_files:
        raise Refusal(PrivacyReason.CANNOT_ATTACH)
    async with call.bot.db.read() as session:
        gathered = await export.gather(session, call.user_id)
    content, name = await asyncio.to_thread(export.as_json, gathered), EXPORT_NAME
    if len(content) > LARGEST_PLAIN_EXPORT:
        content, name = await asyncio.to_thread(gzip.compress, content), f"{name}.gz"
    await call.reply(say("privacy.exported"), files=[discord.File(io.BytesIO(content), name)])


async def ask_to_erase(call: Call, _: Control) -> None:
    await confirming.ask(call, say("privacy.sure"), say("privacy.yes"), "erase")


async def erase(eraser: Eraser, call: Call, pressed: Control) -> None:
    confirming.key_of(pressed)
    await call.update(say("privacy.erased" if await eraser.request(call.user_id) else "privacy.waiting"))


def handlers(eraser: Eraser) -> Handlers:
    return {"export": send_export, "ask-erase": ask_to_erase, "erase": partial(erase, eraser)}
