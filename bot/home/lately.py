"""What Home says of slow games and challenges that ended, perhaps while their player was away."""

from collections.abc import Sequence
from typing import Any

from bot.discord_io import sight
from bot.discord_io.request import Request
from bot.now import now
from bot.tables.deadlines import DAILY_TURN
from bot.tables.running import RunningTables
from bot.ui.names import Names
from bot.ui.screens import lines
from bot.ui.text import listed, say
from data import home, players, tables
from data.games import GAMES
from data.ids import TableId
from data.table_record import TableRecord
from engine.boards.match import Match
from engine.game import Closing
from engine.table import accounts
from engine.values import PlayerId

MOST = 2
"""Of each kind. History has the rest."""
TABLES_READ = 10
NAMED = 2


async def lately(request: Request, running: RunningTables) -> str:
    """Each line stays for long enough that a daily visitor sees it."""
    server_id, since = request.server_id, now() - DAILY_TURN
    async with request.db.read() as session:
        if (me := await players.find(session, server_id, request.user_id)) is None:
            return ""

        async def read(ids: Sequence[TableId]) -> list[TableRecord[Any]]:
            found = [await tables.find(session, one) for one in ids[:TABLES_READ]]
            return [one for one in found if isinstance(one, TableRecord)]

        places = await home.ended_since(session, me.id, since)
        ended = [one for one in await read(list(places)) if one.options.slow and one.table.number][:MOST]
        failed = await read(await home.failed_since(session, me.id, since))
        failed = [one for one in failed if one.table.closing is not Closing.STOPPED][:MOST]
        named = {player for one in (*ended, *failed) for player in GAMES[one.game].rules.named(one.table)}
        names = Names(await players.by_ids(session, named)).brief()
    pacer = running.api.pacer
    seen = [one for one in ended if await sight.caller_sees(pacer, request, server_id, places[one.id])]
    return lines(
        *(_result(one, running.name_of(one), me.id, names) for one in seen),
        *(_answer(one, running.name_of(one), names) for one in failed),
    )


def _result(record: TableRecord[Any], game: str, me: PlayerId, names: Names) -> str:
    table = record.table
    if isinstance(table, Match):
        winners = [table.winner] if table.closing is Closing.FINISHED and table.winner else []
    else:
        winners = list(accounts.winners(table))
    if winners and me not in winners:
        return say("home.lately.lost", game=game, winner=listed(map(names, winners[:NAMED])))
    others = [one for one in GAMES[record.game].rules.playing(table) if one != me]
    key = "home.lately.shared" if winners[1:] else "home.lately.won" if winners else "home.lately.level"
    rest = [say("home.lately.others")] if others[NAMED:] else []
    return say(key, game=game, names=listed([*map(names, others[:NAMED]), *rest]))


def _answer(record: TableRecord[Any], game: str, names: Names) -> str:
    key = "home.lately.lapsed" if record.table.closing is Closing.IDLE else "home.lately.declined"
    return say(key, name=names(record.table.guest), game=game)
