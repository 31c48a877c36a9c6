"""A private game against the computer."""

from functools import partial

from bot.boards.controls import Verb, table_control
from bot.boards.handlers.requests import in_board_words
from bot.boards.words import game_name
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables.live import LiveTable
from bot.tables.private import ALONE, owner
from bot.tables.running import RunningTables
from bot.ui.controls import Control, control, unknown_control
from bot.ui.screens import Button, Tone, rows, screen
from bot.ui.text import say
from engine.boards import match_play
from engine.boards.games import BOARD_GAMES
from engine.boards.match import Match, MatchTerms
from engine.boards.match_rules import TABLE_KEYS
from engine.boards.model import Side
from engine.computer.characters import Strength, free_character

BATTLES = 1
"""Unless more are asked for. A match is too long for a first game."""
_ANY_SIDE = "any"


async def play(request: Request, tables: RunningTables, terms: MatchTerms, strength: Strength) -> None:
    """A game that they have put moves into is not given up without asking."""
    old: LiveTable[Match] | None = await tables.private.of(request.user_id, TABLE_KEYS[terms.game])
    if old is None or not old.table.contested:
        await _begin(request, tables, terms, strength)
        return
    side = _ANY_SIDE if terms.side is None else terms.side.value
    anew = control("b-anew", old.id, terms.game, ",".join(terms.house), terms.battles, side, strength)
    buttons = [
        Button(say("boards.button.carry_on"), table_control(old.record, Verb.BOARD), Tone.MAIN),
        Button(say("boards.button.anew"), anew),
    ]
    await request.turn_to(screen(say("boards.under_way", game=game_name(old.table.game)), *rows(buttons)))


async def _after_a_lesson(tables: RunningTables, request: Request, pressed: Control) -> None:
    game = _game(pressed, 0)
    with in_board_words(TABLE_KEYS[game]):
        await play(request, tables, MatchTerms(game, frozenset(), BATTLES, Side.FIRST), Strength.EASY)


async def _anew(tables: RunningTables, request: Request, pressed: Control) -> None:
    game, house = _game(pressed, 1), frozenset(filter(None, pressed.text(2).split(",")))
    side = None if pressed.text(4) == _ANY_SIDE else Side(pressed.number(4) == Side.SECOND)
    terms, strength = MatchTerms(game, house, pressed.number(3), side), pressed.named(5, Strength)
    with in_board_words(TABLE_KEYS[game]):
        old = await tables.private.of(request.user_id, TABLE_KEYS[game])
        # Only the game that was asked about may be given up.
        await (_begin if old and old.id == pressed.number(0) else play)(request, tables, terms, strength)


def _game(pressed: Control, place: int) -> str:
    if pressed.text(place) not in BOARD_GAMES:
        raise unknown_control()
    return pressed.text(place)


async def _begin(request: Request, tables: RunningTables, terms: MatchTerms, strength: Strength) -> None:
    challenge = Match(terms, await owner(request), None)
    match = match_play.accept(challenge, free_character(strength, ()), tables.service.rng)
    await tables.show_private(
        request, await tables.private.begin(request.user_id, TABLE_KEYS[terms.game], ALONE, match)
    )


def handlers(tables: RunningTables) -> Handlers:
    return {"b-solo": partial(_after_a_lesson, tables), "b-anew": partial(_anew, tables)}
