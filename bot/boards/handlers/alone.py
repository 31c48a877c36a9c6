"""A private game against the computer."""

from functools import partial

from bot.boards.controls import BoardVerb, table_control
from bot.boards.words import game_name
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables.opening import open_private
from bot.tables.private import NewGame
from bot.tables.running import RunningTables
from bot.ui.controls import Control, control, read_among
from bot.ui.screens import Button, Tone, rows, screen
from bot.ui.text import say
from data.modes import Practice
from engine.boards import match_play
from engine.boards.games import BOARD_GAMES
from engine.boards.match import Match, MatchTerms
from engine.boards.match_rules import TABLE_KEYS
from engine.boards.model import Side
from engine.computer.characters import Strength, free_character
from engine.values import PlayerId

BATTLES = 1
"""Against the computer, unless more are asked for. A match of two is too long for a first game."""
_ANY_SIDE = "any"


async def play(
    request: Request,
    tables: RunningTables,
    terms: MatchTerms,
    strength: Strength,
    giving_up: int | None = None,
) -> None:
    """A game that they have put moves into is given up only once they have been asked about it."""

    def match(owner: PlayerId) -> Match:
        return match_play.accept(Match(terms, owner, None), free_character(strength, ()), tables.service.rng)

    new = NewGame(TABLE_KEYS[terms.game], Practice(), match)
    old = await open_private(request, tables, new, lambda old: old.id == giving_up or not old.table.contested)
    if old is None:
        return
    side = _ANY_SIDE if terms.side is None else terms.side.value
    anew = control("b-anew", old.id, terms.game, ",".join(terms.house), terms.battles, side, strength)
    buttons = [
        Button(say("boards.button.carry_on"), table_control(old.record, BoardVerb.BOARD), Tone.MAIN),
        Button(say("boards.button.anew"), anew),
    ]
    await request.turn_to(screen(say("boards.under_way", game=game_name(old.table.game)), *rows(buttons)))


def first_game(game: str, strength: Strength) -> Control:
    """Begins a game in which the first move is theirs."""
    return control("b-solo", game, strength)


async def _first_game(tables: RunningTables, request: Request, pressed: Control) -> None:
    game = read_among(pressed.text(0), BOARD_GAMES)
    strength = pressed.named(1, Strength) if pressed.args[1:] else Strength.EASY
    await play(request, tables, MatchTerms(game, frozenset(), BATTLES, Side.FIRST), strength)


async def _anew(tables: RunningTables, request: Request, pressed: Control) -> None:
    game, house = (
        read_among(pressed.text(1), BOARD_GAMES),
        frozenset(filter(None, pressed.text(2).split(","))),
    )
    side = None if pressed.text(4) == _ANY_SIDE else Side(pressed.number(4) == Side.SECOND)
    terms, strength = MatchTerms(game, house, pressed.number(3), side), pressed.named(5, Strength)
    await play(request, tables, terms, strength, giving_up=pressed.number(0))


def handlers(tables: RunningTables) -> Handlers:
    return {"b-solo": partial(_first_game, tables), "b-anew": partial(_anew, tables)}
