"""`/cmo stats`."""

from bot.community.handlers.people import names_of, reader
from bot.community.screens.stats import stats
from bot.discord_io.request import Request
from bot.now import now
from bot.ui.text import say
from data import players
from data.economy import statements
from data.ids import UserId
from data.onion import careers

ENTRIES_CHARTED = 400


async def show(request: Request, discord_id: UserId | None, public: bool) -> None:
    await reader(request)
    discord_id = discord_id or request.user_id
    async with request.db.read() as session:
        player = await players.find(session, request.server_id, discord_id)
        if player is not None:
            career = await careers.of(session, request.server_id, player.id)
            statement = await statements.statement(session, request.server_id, player.id, ENTRIES_CHARTED)
            name = (await names_of(session, [player.id]))(player.id)
    if player is None:
        await request.reply(
            say("stats.stranger.you" if discord_id == request.user_id else "stats.stranger.they")
        )
    else:
        course = statement.course(now()) if statement else ()
        await request.reply(stats(name, career, course, await request.prefers_text()), public=public)
