"""`/cmo stats`."""

from bot.call import Call, now
from bot.handlers.community.people import names_of, reader
from bot.screens.community.stats import stats
from bot.text import say
from data import players
from data.economy import statements
from data.records import careers

ENTRIES_CHARTED = 400


async def show(call: Call, discord_id: int | None, public: bool) -> None:
    await reader(call)
    discord_id = discord_id or call.user_id
    async with call.bot.db.read() as session:
        player = await players.find(session, call.server_id, discord_id)
        if player is not None:
            career = await careers.of(session, call.server_id, player.id)
            statement = await statements.statement(session, call.server_id, player.id, ENTRIES_CHARTED)
            name = (await names_of(session, [player.id]))(player.id)
    if player is None:
        await call.reply(say("stats.stranger.you" if discord_id == call.user_id else "stats.stranger.they"))
    else:
        course = statement.course(now()) if statement else ()
        await call.reply(stats(name, career, course, await call.prefers_text()), public=public)
