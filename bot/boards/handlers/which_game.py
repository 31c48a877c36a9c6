"""Which game a typed command is for. A move or a draw is final, so where two could be meant, it asks."""

from collections.abc import Callable

from bot.boards.handlers.requests import find_table
from bot.boards.words import game_name
from bot.discord_io.request import Request
from bot.tables.own_games import OwnGame, own_games
from bot.tables.requests import TableHandler, about_game, handle_at
from bot.tables.running import RunningTables
from bot.ui.controls import Control
from bot.ui.screens import Button, Screen, lines, rows, screen
from bot.ui.text import say
from engine.boards.match import Match
from engine.game import Status

MOST_OFFERED = 10


async def at_own_game(
    request: Request,
    tables: RunningTables,
    key: str,
    handler: TableHandler[Match],
    question: str,
    control_for: Callable[[OwnGame], Control | None],
) -> None:
    """`control_for` gives the button that does the same as `handler` in a game, if it can be done there."""
    games = await games_here(request, tables, key)
    options = [(game, target) for game in games if (target := control_for(game))]
    # A challenge counts as a second game only for a command that can act on one, such as `resign`.
    games = [one for one in games if one.record.table.status is not Status.LOBBY or control_for(one)]
    if options and [game for game, _ in options] != _likeliest(games):
        await request.reply(_asking(question, options[:MOST_OFFERED]))
        return
    async with about_game(request, tables, key):
        if games and games[0].record.private:
            await tables.private.take_up(request.user_id, games[0].record.id)
        live = tables.service.get(games[0].record.id) if games else await find_table(request, tables, key)
        await handle_at(request, tables, live, handler)


async def games_here(request: Request, tables: RunningTables, key: str) -> list[OwnGame]:
    """Those that can be played from here. The computer's is first if they were last at it, or else last."""
    found = await own_games(request.db, tables, request.user_id, request.server_or_none, key)
    games = [
        one
        for one in found
        if one.seated and not one.record.private
        if request.in_dm or one.record.channel_id == request.channel_id
    ]
    games.sort(key=lambda game: (game.record.table.to_move != game.player, game.record.id))
    recent = tables.private.recent(request, key)
    private = next(
        (one for one in found if one.record.private and (not recent or one.record.id == recent.id)), None
    )
    if private is None:
        return games
    if recent:
        in_front = tables.private.in_front(request, key) is recent
    else:
        in_front = all(private.record.saved_at >= one.record.saved_at for one in games)
    return [private, *games] if in_front else [*games, private]


def _likeliest(games: list[OwnGame]) -> list[OwnGame]:
    """The one that they are probably looking at. With several games against members, there is none."""
    against_members = sum(not game.record.private for game in games)
    return games[:1] if games[0].record.private or against_members == 1 else []


def _asking(question: str, options: list[tuple[OwnGame, Control]]) -> Screen:
    described, buttons = zip(*(_option(game, target) for game, target in options), strict=True)
    return screen(lines(question, *described), *rows(buttons))


def _option(game: OwnGame, target: Control) -> tuple[str, Button]:
    record, match = game.record, game.record.table
    blanks = {"game": game_name(match.game), "channel": record.channel_id}
    if match.status is Status.LOBBY:
        return say("boards.which.challenge", **blanks), Button(say("boards.button.challenge"), target)
    other, number = match.opponent(game.player), len(match.battle(match.number).moves) // 2 + 1
    key = "boards.which.computer" if record.private else "boards.which.member"
    label = say("boards.button.against", name=game.names.plain(other), number=number)
    return say(key, name=game.names(other), number=number, **blanks), Button(label, target)
