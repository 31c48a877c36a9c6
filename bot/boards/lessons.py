"""Each board game's lesson. A button carries the step and the move, so nothing is stored."""

from bot.boards import menus
from bot.boards.pictures.board import board_picture
from bot.boards.words import alt_text, board_in_words, game_name, move_in_words, move_label
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.ui import menu
from bot.ui.controls import Control, control, read_among
from bot.ui.screens import Accent, Block, Button, Image, Menu, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.boards.battle import Battle
from engine.boards.games import BOARD_GAMES, LESSONS
from engine.boards.lessons import Exercise
from engine.boards.model import Square

LAST_STEPS = 2
"""After a game's own steps come the menus, and how it ends."""


async def show_lesson(request: Request, game_key: str) -> None:
    first = next(iter(LESSONS[game_key]))
    await request.reply(question(game_key, first, words=await request.wants_words()))


async def _open(request: Request, pressed: Control) -> None:
    """Always as a new message, since the one that was pressed may be a private game."""
    await show_lesson(request, read_among(pressed.text(0), LESSONS))


async def _ask(request: Request, pressed: Control) -> None:
    await request.turn_to(question(*_step_named(pressed), words=await request.wants_words()))


async def _try(request: Request, pressed: Control) -> None:
    game_key, name = _step_named(pressed)
    tried = read_among(pressed.text(2), LESSONS[game_key][name].tries)
    await request.turn_to(outcome(game_key, name, tried, words=await request.wants_words()))


async def _practise(request: Request, pressed: Control) -> None:
    game_key = read_among(pressed.text(0), LESSONS)
    await request.turn_to(practice(game_key, "".join(request.values), words=await request.wants_words()))


async def _end(request: Request, pressed: Control) -> None:
    await request.turn_to(last_page(read_among(pressed.text(0), LESSONS)))


def _step_named(pressed: Control) -> tuple[str, str]:
    game_key = read_among(pressed.text(0), LESSONS)
    return game_key, read_among(pressed.text(1), LESSONS[game_key])


def question(game_key: str, name: str, *, words: bool) -> Screen:
    step = LESSONS[game_key][name]
    offered = (
        Button(
            move_label(step.battle, step.move(one)),
            control("b-learn-try", game_key, name, one),
            Tone.MAIN if one == step.answer else Tone.PLAIN,
        )
        for one in step.tries
    )
    return screen(
        _heading(game_key, name),
        _board(step, step.battle, words, chosen=step.move(step.answer).start),
        say(f"board_lessons.{game_key}.{name}.ask"),
        *rows(offered),
        accent=Accent.TURN,
    )


def outcome(game_key: str, name: str, tried: str, *, words: bool) -> Screen:
    step, order = LESSONS[game_key][name], list(LESSONS[game_key])
    right, following = tried == step.answer, order[order.index(name) + 1 :]
    if not right:
        onward = _to_step(say("board_lessons.again"), game_key, name)
    elif following:
        onward = _to_step(say("board_lessons.next"), game_key, following[0])
    else:
        onward = Button(say("board_lessons.next"), control("b-learn-menus", game_key), Tone.MAIN)
    played = move_in_words(step.battle, step.move(tried))
    return screen(
        _heading(game_key, name),
        _board(step, step.after(tried), words),
        lines(
            say("board_lessons.right" if right else "board_lessons.wrong", move=played),
            say(f"board_lessons.{game_key}.{name}.{tried}"),
        ),
        *rows([onward]),
        accent=Accent.FELT if right else Accent.PLAIN,
    )


def practice(game_key: str, chosen: str, *, words: bool) -> Screen:
    """A first move with a real game's menus. `chosen` is the value of the last choice, if there was one."""
    battle = Battle.begin(BOARD_GAMES[game_key])
    start, listings, onward = chosen.removeprefix(menus.SO_FAR), [], say("board_lessons.skip")
    if not chosen:
        picture = board_picture(battle, named=menus.movers(battle))
        listings, said = menus.pieces(battle), say("board_lessons.menus.piece")
    elif ends := menus.ends_of(battle, start):
        picture = board_picture(battle, chosen=start, targets=ends)
        listings, said = menus.squares(battle, start), say("board_lessons.menus.square")
    else:
        legal = {move.text: move for move in battle.legal}
        move = legal[read_among(chosen, legal)]
        said = lines(
            say("board_lessons.right", move=move_in_words(battle, move)), say("board_lessons.menus.done")
        )
        battle, onward = battle.play(move), say("board_lessons.next")
        picture = board_picture(battle)
    return screen(
        _numbered(game_key, len(LESSONS[game_key]) + 1, say("board_lessons.menus.title")),
        board_in_words(battle) if words else Image(picture, alt_text(battle)),
        said,
        *(
            Menu(one.placeholder, control("b-learn-menus", game_key, start, place), one.choices)
            for place, one in enumerate(listings)
        ),
        *rows([Button(onward, control("b-learn-end", game_key), Tone.PLAIN if listings else Tone.MAIN)]),
        accent=Accent.TURN if listings else Accent.FELT,
    )


def last_page(game_key: str) -> Screen:
    onward = [
        Button(say("board_lessons.solo"), control("b-solo", game_key), Tone.MAIN),
        Button(say("board_lessons.rules"), control("b-rules", game_key)),
        menu.menu_button(menu.WayOn.BOARD_GAMES),
    ]
    return screen(
        _numbered(game_key, len(LESSONS[game_key]) + LAST_STEPS, say("board_lessons.ending")),
        say(f"board_lessons.finished.{game_key}"),
        *rows(onward),
        accent=Accent.FELT,
    )


def _to_step(label: str, game_key: str, name: str) -> Button:
    return Button(label, control("b-learn-step", game_key, name), Tone.MAIN)


def _heading(game_key: str, name: str) -> str:
    number = list(LESSONS[game_key]).index(name) + 1
    return _numbered(game_key, number, say(f"board_lessons.{game_key}.{name}.title"))


def _numbered(game_key: str, number: int, title: str) -> str:
    game, count = game_name(BOARD_GAMES[game_key]), len(LESSONS[game_key]) + LAST_STEPS
    return say("board_lessons.heading", game=game, number=number, count=count, title=title)


def _board(step: Exercise, battle: Battle, words: bool, chosen: Square | None = None) -> Block:
    """The squares that the chosen piece can go to are marked, as they are at a table."""
    if words:
        return board_in_words(battle)
    targets = [move.end for move in battle.legal if move.start == chosen]
    return Image(board_picture(battle, chosen=chosen, targets=targets, part=step.part), alt_text(battle))


HANDLERS: Handlers = {
    "b-learn": _open,
    "b-learn-step": _ask,
    "b-learn-try": _try,
    "b-learn-menus": _practise,
    "b-learn-end": _end,
}
