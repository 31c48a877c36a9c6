"""Home's Board games page: choosing a game, and then how to play it."""

from functools import partial

from bot.boards.handlers import alone
from bot.boards.handlers.challenges import USUAL_TURN
from bot.boards.rules_pages import FIRST
from bot.boards.words import game_name
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables import placing
from bot.tables.deadlines import DAILY_TURN, turn_time
from bot.tables.opening import server_settings
from bot.tables.running import RunningTables
from bot.ui.controls import Control, control, read_among
from bot.ui.menu import WayOn, menu_button
from bot.ui.refusals import refusal_text
from bot.ui.screens import Accent, Button, Buttons, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.boards.games import BOARD_GAMES, LESSONS
from engine.boards.match_rules import TABLE_KEYS
from engine.computer.characters import Strength
from engine.refusal import Refusal


def games_page() -> Screen:
    return screen(
        say("board_pages.heading"),
        *(
            lines(f"**{game_name(game)}**", say(f"board_pages.about.{key}"))
            for key, game in BOARD_GAMES.items()
        ),
        *rows(
            Button(game_name(game), control("b-game", key), Tone.MAIN) for key, game in BOARD_GAMES.items()
        ),
        *rows([menu_button(WayOn.HOME)]),
        accent=Accent.FELT,
    )


def game_page(key: str) -> Screen:
    learn = control("b-learn-step", key, next(iter(LESSONS[key])))
    return screen(
        lines(say("boards.title", game=game_name(BOARD_GAMES[key])), say(f"board_pages.about.{key}")),
        *rows(
            [
                Button(say("board_pages.learn"), learn, Tone.MAIN),
                Button(say("boards.button.rules"), control("b-rules-page", key, FIRST)),
            ]
        ),
        say("board_pages.computer"),
        *rows(Button(say(f"board_pages.strength.{one}"), alone.first_game(key, one)) for one in Strength),
        say("board_pages.people"),
        *rows([Button(say("board_pages.challenge"), control("b-whom", key)), menu_button(WayOn.BOARD_GAMES)]),
        accent=Accent.FELT,
    )


def challenge_page(key: str, *, in_dm: bool = False) -> Screen:
    """Find a game handles its buttons, since that calls players. A DM has no list of members to pick from."""
    name = game_name(BOARD_GAMES[key])
    live = [
        None if in_dm else Button(say("board_pages.live.member"), control("find-pick", key, USUAL_TURN)),
        Button(say("board_pages.live.anyone"), control("find-open", key, USUAL_TURN)),
    ]
    slow = [
        None if in_dm else Button(say("board_pages.slow.member"), control("find-pick", key, DAILY_TURN)),
        Button(say("board_pages.slow.anyone"), control("find-open", key, DAILY_TURN)),
    ]
    return screen(
        say("board_pages.challenge_heading", game=name),
        say("board_pages.live.about", time=turn_time(USUAL_TURN)),
        *rows(live),
        say("board_pages.slow.about", time=turn_time(DAILY_TURN)),
        *rows(slow),
        say("finding.new.whom_in_dm") if in_dm else None,
        *_ways_back(key),
        accent=Accent.FELT,
    )


def _ways_back(key: str) -> list[Buttons]:
    return rows([Button(say("boards.button.back"), control("b-game", key)), menu_button(WayOn.HOME)])


async def _games(request: Request, _: Control) -> None:
    await request.turn_to(games_page())


async def _game(request: Request, pressed: Control) -> None:
    await request.turn_to(game_page(read_among(pressed.text(0), BOARD_GAMES)))


async def _whom(tables: RunningTables, request: Request, pressed: Control) -> None:
    key = read_among(pressed.text(0), BOARD_GAMES)
    try:
        if request.member:
            placing.check_has_place(request, tables, await server_settings(request), TABLE_KEYS[key])
    except Refusal as refusal:
        await request.turn_to(screen(refusal_text(refusal), *_ways_back(key)))
    else:
        await request.turn_to(challenge_page(key, in_dm=request.in_dm))


def handlers(tables: RunningTables) -> Handlers:
    return {WayOn.BOARD_GAMES: _games, "b-game": _game, "b-whom": partial(_whom, tables)}
