"""Each board game's rules, as a few short pages."""

from collections.abc import Mapping

from bot.boards.looks import LOOKS, Diagram
from bot.boards.pictures.board import BoardPicture, board_picture
from bot.boards.words import alt_text, board_in_words, game_name
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.ui import menu
from bot.ui.controls import Control, control, read_among
from bot.ui.screens import Block, Button, Choice, Image, Menu, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.boards.battle import Battle
from engine.boards.games import BOARD_GAMES, LESSONS

FIRST = "start"
"""Every game's first page. Its diagram is the opening position."""
PAGES: Mapping[str, Mapping[str, Diagram | None]] = {
    key: {FIRST: None, **look.pages} for key, look in LOOKS.items()
}


async def show_rules(request: Request, game_key: str) -> None:
    await request.reply(page(game_key, FIRST, words=await request.wants_words()))


async def _open(request: Request, pressed: Control) -> None:
    """Always as a new message, since the one that was pressed may be a private game."""
    await show_rules(request, read_among(pressed.text(0), PAGES))


async def _turn(request: Request, pressed: Control) -> None:
    """A button names its page, and the menu leaves that to the choice."""
    game_key = read_among(pressed.text(0), PAGES)
    name = read_among("".join(request.values) or pressed.text(1), PAGES[game_key])
    await request.turn_to(page(game_key, name, words=await request.wants_words()))


def page(game_key: str, name: str, *, words: bool) -> Screen:
    order = list(PAGES[game_key])
    place = order.index(name)
    back = Button(say("board_rules.back"), control("b-rules-page", game_key, order[place - 1]))
    if name == order[-1]:
        onward = Button(say("board_rules.learn"), control("b-learn", game_key), Tone.MAIN)
    else:
        onward = Button(
            say("board_rules.next"), control("b-rules-page", game_key, order[place + 1]), Tone.MAIN
        )
    game = game_name(BOARD_GAMES[game_key])
    return screen(
        lines(
            f"### {_title(game_key, name)}",
            say("board_rules.place", game=game, number=place + 1, count=len(order)) if place else None,
            say(f"board_rules.{game_key}.{name}.text"),
        ),
        _illustration(game_key, name, words),
        *rows([back if place else menu.menu_button(menu.WayOn.BOARD_GAMES), onward]),
        Menu(
            say("board_rules.choose"),
            control("b-rules-page", game_key),
            tuple(Choice(_title(game_key, one), one) for one in order),
        ),
    )


def full_title(game_key: str, name: str) -> str:
    game = game_name(BOARD_GAMES[game_key])
    return game if name == FIRST else say("board_rules.full_title", game=game, title=_title(game_key, name))


def _title(game_key: str, name: str) -> str:
    return say(f"board_rules.{game_key}.{name}.title")


def _illustration(game_key: str, name: str, words: bool) -> Block | None:
    if name == FIRST:
        opening = Battle.begin(BOARD_GAMES[game_key])
        return board_in_words(opening) if words else Image(board_picture(opening), alt_text(opening))
    if (diagram := PAGES[game_key][name]) is None:
        return None
    example = say(f"board_rules.{game_key}.{name}.example")
    return (
        say("board_rules.example", example=example) if words else Image(_picture(game_key, diagram), example)
    )


def _picture(game_key: str, diagram: Diagram) -> BoardPicture:
    step = LESSONS[game_key][diagram.step]
    if diagram.played:
        return board_picture(step.after(step.answer), part=diagram.part)
    start = step.move(step.answer).start
    targets = [move.end for move in step.battle.legal if move.start == start]
    return board_picture(step.battle, chosen=start, targets=targets, part=diagram.part)


HANDLERS: Handlers = {"b-rules": _open, "b-rules-page": _turn}
