"""Which game a typed command is for. A move or a draw is final, so where two could be meant, it asks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.boards.handlers.requests import board_meant, explaining_the_end, in_board_words, worded
from bot.boards.words import game_name
from bot.discord_io.request import Request
from bot.tables.requests import TableHandler, handle_at
from bot.tables.running import RunningTables
from bot.ui.controls import Control
from bot.ui.names import Names
from bot.ui.screens import Button, Screen, lines, rows, screen
from bot.ui.text import say
from data import tables as stored
from data.boards.game import saved_at
from data.ids import NO_SERVER
from data.table_record import TableRecord
from engine.boards.match import Match
from engine.game import Status
from engine.values import PlayerId

MOST_OFFERED = 10


@dataclass(frozen=True)
class OwnGame:
    record: TableRecord[Match]
    player: PlayerId
    names: Names


async def at_game_meant(
    request: Request,
    tables: RunningTables,
    key: str,
    handler: TableHandler[Match],
    question: str,
    control_for: Callable[[OwnGame], Control | None],
) -> None:
    """`control_for` gives the button that does the same as `handler` in a game, if it can be done there."""
    with in_board_words(key):
        games = await own_games(request, tables, key)
        options = [(game, target) for game in games if (target := control_for(game))]
        # A challenge is in the way only of what could be done to it.
        games = [one for one in games if one.record.table.status is not Status.LOBBY or control_for(one)]
        if options and [game for game, _ in options] != _likeliest(games):
            await request.reply(_asking(question, options[:MOST_OFFERED]))
            return
        async with explaining_the_end(request, tables, key):
            if games and games[0].record.options.private:
                await tables.private.of(request.user_id, key)
            live = (
                tables.service.get(games[0].record.id) if games else await board_meant(request, tables, key)
            )
            await handle_at(request, tables, live, partial(worded, key, handler))


async def own_games(request: Request, tables: RunningTables, key: str) -> list[OwnGame]:
    """Those that can be played from here. The computer's is first if they were last at it, or else last."""
    games = [
        OwnGame(live.record, player.id, Names(live.players))
        for live in tables.service.seats_of(request.user_id)
        if live.record.game == key and not live.record.options.private
        if request.server_id == NO_SERVER or live.record.channel_id == request.channel_id
        if (player := live.player_of(request.user_id))
    ]
    games.sort(key=lambda game: game.record.table.to_move != game.player)
    if live := tables.private.recent(request.user_id, key):
        private, in_front = live.record, tables.private.in_front(request.user_id, key) is live
    else:
        # It is only read, since taking it up would count as being at it.
        async with request.db.read() as session:
            found = await stored.private_game(session, request.user_id, key)
            if not isinstance(found, TableRecord):
                return games
            others = [await saved_at(session, game.record.id) for game in games]
            private, in_front = found, await saved_at(session, found.id) >= max(others, default=0)
    games.insert(0 if in_front else len(games), OwnGame(private, private.table.host, Names({})))
    return games


def _likeliest(games: list[OwnGame]) -> list[OwnGame]:
    """The one that they are taken to be looking at. Among several against members, none is."""
    against_members = sum(not game.record.options.private for game in games)
    return games[:1] if games[0].record.options.private or against_members == 1 else []


def _asking(question: str, options: list[tuple[OwnGame, Control]]) -> Screen:
    described, buttons = zip(*(_option(game, target) for game, target in options), strict=True)
    return screen(lines(question, *described), *rows(buttons))


def _option(game: OwnGame, target: Control) -> tuple[str, Button]:
    record, match = game.record, game.record.table
    blanks = {"game": game_name(match.game), "channel": record.channel_id}
    if match.status is Status.LOBBY:
        return say("boards.which.challenge", **blanks), Button(say("boards.button.challenge"), target)
    other, number = match.opponent(game.player), len(match.battle(match.number).moves) // 2 + 1
    key = "boards.which.computer" if record.options.private else "boards.which.member"
    label = say("boards.button.against", name=game.names.plain(other), number=number)
    return say(key, name=game.names(other), number=number, **blanks), Button(label, target)
