"""`/cmo privacy`: what is stored, a copy of it, and erasing it."""

import asyncio
import io
import zlib
from collections.abc import AsyncIterator
from enum import StrEnum, auto
from functools import partial

import discord

from bot.community.maintenance.eraser import Eraser
from bot.community.maintenance.retention import PROMISED_HOURS
from bot.discord_io import confirming
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.ui.controls import Control, control
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Button, Tone, rows, screen
from bot.ui.text import say
from data import challenges
from data.deals.retention import KEPT_WEEKS
from data.ids import UserId
from data.privacy import erasure, export, retention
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
        if not request.in_dm and not request.interaction.app_permissions.attach_files:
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


async def show(request: Request) -> None:
    async with request.db.read() as session:
        waiting = request.user_id in await erasure.pending(session)
    buttons = [
        Button(say("privacy.export"), control("export")),
        None if waiting else Button(say("privacy.erase"), control("ask-erase"), Tone.DANGER),
        Button(say("privacy.how_long"), control("kept-for")),
        menu_button(WayOn.ME),
    ]
    await request.turn_to(
        screen(say("privacy.stored"), say("privacy.waiting") if waiting else None, *rows(buttons))
    )


async def show_how_long(request: Request, _: Control) -> None:
    kept = say(
        "privacy.kept",
        history=retention.HISTORY_DAYS,
        tables=retention.CLOSED_TABLE_DAYS,
        tournaments=retention.TOURNAMENT_DAYS,
        private=retention.PRIVATE_GAME_DAYS,
        deals=KEPT_WEEKS,
        challenges=challenges.KEPT_DAYS,
        server=retention.REMOVED_SERVER_DAYS,
    )
    await request.turn_to(screen(kept, *rows([Button(say("privacy.back"), control(WayOn.PRIVACY))])))


async def ask_to_erase(request: Request, _: Control) -> None:
    await confirming.ask(request, say("privacy.sure", hours=PROMISED_HOURS), say("privacy.yes"), "erase")


async def erase(eraser: Eraser, request: Request, pressed: Control) -> None:
    confirming.key(pressed)
    told = say("privacy.erased" if await eraser.request(request.user_id) else "privacy.waiting")
    await request.update(screen(told, *rows([menu_button(WayOn.HOME)])))


def handlers(eraser: Eraser) -> Handlers:
    return {
        WayOn.PRIVACY: lambda request, _: show(request),
        "kept-for": show_how_long,
        "export": Exporter().send,
        "ask-erase": ask_to_erase,
        "erase": partial(erase, eraser),
    }
