"""`/cmo leaderboard` and `/cmo stats`."""

import discord

from bot.community.handlers.people import named, reader
from bot.community.screens.leaderboard import leaderboard_screen
from bot.community.screens.stats import stats
from bot.discord_io.long_reads import long_read
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.ui.controls import Control, read_named
from bot.ui.names import Names
from bot.ui.text import in_language, say
from data import players
from data.economy import in_play, wealth
from data.onion import careers
from data.records import leaderboards, ratings
from data.records.calendar import Period
from data.records.leaderboards import Leaderboard
from engine.boards.games import BOARD_GAMES

ENTRIES_CHARTED = 400


async def show_stats(request: Request, member: discord.abc.User | None, public: bool) -> None:
    me = await reader(request)
    player = me if member is None else await named(request, member)
    if player is None:
        own = member is None or member.id == request.user_id
        await request.reply(say("stats.stranger.you" if own else "stats.stranger.they"))
        return
    async with long_read(request) as session:
        career = await careers.of(session, request.server_id, player)
        rated = await ratings.by_game(session, request.server_id, BOARD_GAMES, player)
        course = await wealth.course(session, request.server_id, player, ENTRIES_CHARTED, now())
        held = await in_play.total(session, request.server_id, player)
        people = await players.by_ids(session, [player])
    with in_language(await request.language_for(public=public)):
        shown = stats(Names(people)(player), career, rated, course, held, await request.wants_words())
    await request.reply(shown, public=public)


async def show(
    request: Request, by: Leaderboard, period: Period, number: int = 0, public: bool = False
) -> None:
    me = await reader(request)
    me, period = None if public else me, period if by.has_periods else Period.ALL
    async with long_read(request) as session:
        page = await leaderboards.page(session, request.server_id, by, period, number, me, now())
        people = await players.by_ids(session, page.players)
    with in_language(await request.language_for(public=public)):
        shown = leaderboard_screen(by, period, page, Names(people), public=public)
    await request.turn_to(shown, public=public)


async def turn_page(request: Request, pressed: Control) -> None:
    await show(request, pressed.named(0, Leaderboard), pressed.named(1, Period), pressed.number(2))


async def choose_leaderboard(request: Request, pressed: Control) -> None:
    await show(request, read_named("".join(request.values), Leaderboard), pressed.named(0, Period))


async def choose_period(request: Request, pressed: Control) -> None:
    await show(request, pressed.named(0, Leaderboard), read_named("".join(request.values), Period))


# Messages already posted carry these verbs, so they keep the older word for a leaderboard.
HANDLERS: Handlers = {"board": turn_page, "board-by": choose_leaderboard, "board-for": choose_period}
