"""Asking first. The question's button carries all that was asked, and a key under which it is done once."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.ui.controls import Control, control
from bot.ui.screens import Accent, Button, Tone, rows, screen
from bot.ui.text import say
from engine.refusal import Refusal

GOOD_FOR_MINUTES = 10


class ConfirmReason(StrEnum):
    QUESTION_EXPIRED = auto()


async def ask(request: Request, question: str, label: str, verb: str, *args: str | int) -> None:
    """The verb's handler finds `args` from place 2 on."""
    await ask_which(request, question, verb, {label: args})


async def ask_which(
    request: Request, question: str, verb: str, answers: Mapping[str, Sequence[str | int]]
) -> None:
    """Each label with its arguments. Only one of them can be done."""
    asked = request.interaction.id
    yes = [
        Button(label, control(verb, asked, int(now()), *args), Tone.DANGER) for label, args in answers.items()
    ]
    no = Button(say("admin.cancel"), control("cancel"))
    await request.reply(screen(question, *rows([*yes, no]), accent=Accent.ALARM))


def key(pressed: Control) -> str:
    """Refuses an old question, since what it described may have changed."""
    if now() - pressed.number(1) > 60 * GOOD_FOR_MINUTES:
        raise Refusal(ConfirmReason.QUESTION_EXPIRED, count=GOOD_FOR_MINUTES)
    return pressed.text(0)


async def cancel(request: Request, _: Control) -> None:
    await request.update(say("admin.cancelled"))


HANDLERS: Handlers = {"cancel": cancel}
