"""Sending people their data, one at a time, in files that Discord will take."""

import asyncio
import io
import zlib
from collections.abc import AsyncIterator
from enum import StrEnum, auto

import discord

from bot.discord_io.request import Request
from bot.ui.controls import Control
from bot.ui.text import say
from data.ids import NO_SERVER, UserId
from data.privacy import export
from engine.refusal import Refusal

NAME = "cripple-mr-onion.json"
LARGEST_FILE = 8 * 2**20
"""Discord takes 10 MiB."""
MOST_AT_ONCE = 4
"""The one being made, and those waiting."""
_GZIP = 31


class ExportReason(StrEnum):
    CANNOT_ATTACH = auto()
    ALREADY_EXPORTING = auto()
    EXPORTS_BUSY = auto()


class Exporter:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._asked: set[UserId] = set()

    async def send(self, request: Request, _: Control) -> None:
        if request.server_id != NO_SERVER and not request.interaction.app_permissions.attach_files:
            raise Refusal(ExportReason.CANNOT_ATTACH)
        if request.user_id in self._asked:
            raise Refusal(ExportReason.ALREADY_EXPORTING)
        if len(self._asked) >= MOST_AT_ONCE:
            raise Refusal(ExportReason.EXPORTS_BUSY)
        self._asked.add(request.user_id)
        try:
            async with self._turn:
                async for note, name, content in files(export.stream(request.db, request.user_id)):
                    await request.reply(note, files=[discord.File(io.BytesIO(content), name)])
        finally:
            self._asked.remove(request.user_id)


async def files(texts: AsyncIterator[str]) -> AsyncIterator[tuple[str, str, bytes]]:
    """Plain if that fits in one file, else gzipped, and then cut into as many as it takes."""
    held = bytearray()
    async for text in texts:
        held += text.encode()
        if len(held) > LARGEST_FILE:
            break
    else:
        yield say("privacy.exported"), NAME, bytes(held)
        return
    packer, part = zlib.compressobj(wbits=_GZIP), 0
    held = bytearray(await asyncio.to_thread(packer.compress, held))
    ended = False
    while held or not ended:
        if len(held) > LARGEST_FILE or ended:
            content, held, part = bytes(held[:LARGEST_FILE]), held[LARGEST_FILE:], part + 1
            if part == 1 and not held:
                yield say("privacy.exported"), f"{NAME}.gz", content
            else:
                note = "privacy.exported_part" if held else "privacy.exported_last"
                yield say(note, part=part), f"{NAME}.gz.{part:03}", content
        elif (more := await anext(texts, None)) is not None:
            held += await asyncio.to_thread(packer.compress, more.encode())
        else:
            held, ended = held + packer.flush(), True
