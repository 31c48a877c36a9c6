"""Home's Learn page, and the list of commands that `/cmo help` shows."""

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.learning.pages import TOPICS
from bot.onion.screens.practice import options_button
from bot.ui.controls import Control, control
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Accent, Button, Choice, Menu, Tone, rows, screen
from bot.ui.text import say
from engine.lessons import LESSONS


async def show(request: Request, _: Control) -> None:
    lessons = tuple(
        Choice(say("learn.lesson", number=number, title=say(f"tutorial.{lesson}.title")), lesson)
        for number, lesson in enumerate(LESSONS, 1)
    )
    buttons = [
        Button(say("learn.button.tutorial"), control("tutorial-from"), Tone.MAIN),
        Button(say("learn.button.rules"), control("rules-page", TOPICS[0])),
        options_button(),
        Button(say("learn.button.commands"), control("commands")),
    ]
    await request.turn_to(
        screen(
            say("learn.page"),
            *rows(buttons),
            Menu(say("learn.lessons"), control("tutorial-from", "chosen"), lessons),
            *rows([menu_button(WayOn.BOARD_GAMES), menu_button(WayOn.HOME)]),
            accent=Accent.FELT,
        )
    )


async def show_commands(request: Request) -> None:
    buttons = [menu_button(WayOn.HOME, Tone.MAIN), menu_button(WayOn.PLAY_NOW), menu_button(WayOn.LEARN)]
    await request.turn_to(screen(say("rules.help"), *rows(buttons)))


HANDLERS: Handlers = {WayOn.LEARN: show, "commands": lambda request, _: show_commands(request)}
