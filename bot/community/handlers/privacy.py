"""`/cmo privacy`: what is stored, a copy of it, and erasing it."""

from functools import partial

from bot.community.handlers.exporting import Exporter
from bot.community.maintenance.eraser import Eraser
from bot.community.maintenance.scrubber import PROMISED_HOURS
from bot.discord_io import confirming
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.ui.controls import Control, control
from bot.ui.screens import Button, Tone, rows, screen
from bot.ui.text import say
from data.privacy import erasure, retention


async def show(request: Request) -> None:
    async with request.db.read() as session:
        waiting = request.user_id in await erasure.pending(session)
    stored = say(
        "privacy.stored",
        history=retention.HISTORY_DAYS,
        tables=retention.CLOSED_TABLE_DAYS,
        tournaments=retention.TOURNAMENT_DAYS,
        private=retention.PRIVATE_GAME_DAYS,
        server=retention.REMOVED_SERVER_DAYS,
    )
    buttons = [
        Button(say("privacy.export"), control("export")),
        None if waiting else Button(say("privacy.erase"), control("ask-erase"), Tone.DANGER),
    ]
    await request.reply(screen(stored, say("privacy.waiting") if waiting else None, *rows(buttons)))


async def ask_to_erase(request: Request, _: Control) -> None:
    await confirming.ask(request, say("privacy.sure", hours=PROMISED_HOURS), say("privacy.yes"), "erase")


async def erase(eraser: Eraser, request: Request, pressed: Control) -> None:
    await confirming.key_of(request, pressed)
    await request.update(
        say("privacy.erased" if await eraser.request(request.user_id) else "privacy.waiting")
    )


def handlers(eraser: Eraser) -> Handlers:
    return {"export": Exporter().send, "ask-erase": ask_to_erase, "erase": partial(erase, eraser)}
