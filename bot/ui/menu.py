"""Buttons for Home and its pages, so that any screen can lead on to one without importing it."""

from enum import StrEnum

from msgspec import structs

from bot.ui.controls import APART, IN_SERVER, Control, control, in_server
from bot.ui.screens import Accent, Button, Buttons, Menu, Screen, Tone, rows, screen
from bot.ui.text import say
from data.ids import ServerId

COPY_POST = "copy-post"
"""The verb of In words on the panel, and with a period and its key, on a result."""


class WayOn(StrEnum):
    """Each is the verb of a control that takes no arguments."""

    HOME = "home"
    PLAY_NOW = "play-now"
    LADDER = "ladder"
    FIND = "find"
    TODAYS_HAND = "todays-hand"
    DEALS = "weekly-deals"
    MY_GAMES = "my-games"
    BOARD_GAMES = "board-games"
    LEARN = "learning"
    ME = "me"
    STANDINGS = "rankings"
    DAILY = "daily"
    PREFERENCES = "my-preferences"
    PRIVACY = "my-privacy"


_HOME_ROWS = (
    (WayOn.PLAY_NOW, WayOn.FIND, WayOn.TODAYS_HAND, WayOn.DEALS, WayOn.MY_GAMES),
    (WayOn.BOARD_GAMES, WayOn.LEARN, WayOn.ME, WayOn.STANDINGS),
)


def menu_button(page: WayOn, tone: Tone = Tone.PLAIN) -> Button:
    return Button(say(f"menu.{page}"), control(page), tone)


def apart(button: Button) -> Button:
    """The same button, answered in a new message. For a private screen that must stay, such as a game's."""
    return button.with_control(lambda target: target.inside(APART))


def leading_on(shown: Screen, *pages: WayOn) -> Screen:
    """A screen with nothing to press gains buttons for these pages, and for Home."""
    if any(isinstance(block, Buttons | Menu) for block in shown.blocks):
        return shown
    buttons = [menu_button(page) for page in (*pages, WayOn.HOME)]
    # A page cannot replace a plain message's text, and would throw away its files.
    return structs.replace(
        shown, blocks=(*shown.blocks, *rows(map(apart, buttons) if shown.plain else buttons))
    )


def for_server(target: Control, server_id: ServerId) -> Control:
    """A control for a DM, once a server has been chosen. Those for all of someone's servers stay so."""
    return target if target.verb in (WayOn.HOME, WayOn.MY_GAMES, IN_SERVER) else in_server(target, server_id)


def home_buttons(main: WayOn | None, last: Button | None) -> list[Buttons]:
    playing, others = (
        [menu_button(page, Tone.MAIN if page is main else Tone.PLAIN) for page in row] for row in _HOME_ROWS
    )
    return [*rows(playing), *rows([*others, last])]


def panel() -> Screen:
    """Public, and made to be pinned. It says nothing that can change, and no id has a number to go stale."""
    buttons = home_buttons(WayOn.PLAY_NOW, menu_button(WayOn.HOME, Tone.GOOD))
    words = Button(say("table.button.words"), control(COPY_POST))
    return screen(say("home.panel"), *buttons, *rows([words]), accent=Accent.FELT)
