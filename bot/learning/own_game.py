"""The card game that someone means when they ask about the rules or a hand."""

from contextlib import suppress

from bot.discord_io.request import Request
from bot.now import now
from bot.onion.screens.scene import Scene, scene_for
from bot.tables.live import AnyTable
from bot.tables.running import RunningTables
from bot.ui.text import say
from data.database import StorageFailure
from data.ids import NO_SERVER
from data.records import personal
from engine.refusal import Refusal
from engine.table.game import ONION

LATELY_SECONDS = 60 * 60
"""A practice game is kept for months, and one that was left longer ago than this is no longer meant."""


async def own_game(request: Request, tables: RunningTables) -> Scene | None:
    """The one that they are playing, or else this channel's."""
    user_id, here = request.user_id, tables.service.in_channel(request.channel_id, ONION)
    seats = [
        live
        for live in tables.service.seats_of(user_id)
        if live.record.game == ONION
        and not live.record.options.private
        and request.server_id in (NO_SERVER, live.record.server_id)
    ]
    live = tables.private.in_front(request, ONION)
    if live is None and not seats:
        live = await _practice_left_lately(request, tables)
    live = live or (seats[0] if len(seats) == 1 else here)
    return seen_by(request, tables, live) if live else None


async def _practice_left_lately(request: Request, tables: RunningTables) -> AnyTable | None:
    """It leaves memory after a pause or a restart. One still in memory has been left for a public table."""
    if tables.private.recent(request, ONION):
        return None
    with suppress(Refusal, StorageFailure):
        async with request.db.read() as session:
            lately = await personal.has_played_since(session, request.user_id, ONION, now() - LATELY_SECONDS)
        return await tables.private.of(request, ONION) if lately else None
    return None


def seen_by(request: Request, tables: RunningTables, live: AnyTable) -> Scene:
    player = live.player_of(request.user_id)
    return scene_for(tables.of(live).updates.snapshot, player.id if player else None)


def as_played(game: Scene) -> str:
    """A line that says which game an answer follows."""
    if game.options.private:
        return say("rules.as_played.practice")
    return say("rules.as_played.table", channel=game.channel_id)
