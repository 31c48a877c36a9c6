"""`/cmo stats`."""

import discord

from bot.community.handlers.people import named, names_of, reader
from bot.community.screens.stats import stats
from bot.discord_io.long_reads import long_read
from bot.discord_io.request import Request
from bot.now import now
from bot.ui.text import say
from data.economy import in_play, wealth
from data.onion import careers
from data.records import ratings
from engine.boards.games import BOARD_GAMES

ENTRIES_CHARTED = 400


async def show(request: Request, member: discord.abc.User | None, public: bool) -> None:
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
        name = (await names_of(session, [player]))(player)
    await request.reply(stats(name, career, rated, course, held, await request.wants_words()), public=public)
