"""Asking first. The question's button carries all that was asked, and a key under which it is done once."""

from enum import StrEnum, auto

from bot.call import Call, now
from bot.controls import Control, control
from bot.screens.model import Accent, Button, Tone, rows, screen
from bot.serving import Handlers
from bot.text import say
from engine.refusal import Refusal

GOOD_FOR_MINUTES = 10


class ConfirmReason(StrEnum):
    QUESTION_EXPIRED = auto()


async def ask(call: Call, question: str, label: str, verb: str, *args: str | int) -> None:
    """The verb's handler finds `args` from place 2 on."""
    yes = Button(label, control(verb, call.interaction.id, int(now()), *args), Tone.DANGER)
    no = Button(say("admin.cancel"), control("cancel"))
    await call.reply(screen(question, *rows([yes, no]), accent=Accent.ALARM))


def key_of(pressed: Control) -> str:
    """Refuses an old question, since what it described may have changed."""
    if now() - pressed.number(1) > 60 * GOOD_FOR_MINUTES:
        raise Refusal(ConfirmReason.QUESTION_EXPIRED, count=GOOD_FOR_MINUTES)
    return pressed.text(0)


async def cancel(call: Call, _: Control) -> None:
    await call.update(say("admin.cancelled"))


HANDLERS: Handlers = {"cancel": cancel}
