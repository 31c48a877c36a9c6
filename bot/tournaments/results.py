"""Telling each player of a stage that has just ended where they came, and what is next."""

import logging

from bot.discord_io import errors
from bot.discord_io.errors import DISCORD_FAILURES
from bot.tournaments.parts import TournamentParts, a_few_at_a_time
from bot.tournaments.screens import notices
from data import players
from data.players import Player
from data.tournaments.model import Progress, TournamentEnding

log = logging.getLogger(__name__)


async def tell_players(parts: TournamentParts, progress: Progress, stage: int) -> None:
    """Each is tried once, in a DM that is open already. Standings says the same to anyone who is missed."""
    tournament = progress.tournament
    if tournament.ending not in (None, TournamentEnding.PLAYED):
        return
    async with parts.db.read() as session:
        known = await players.by_ids(
            session, (one.player for one in progress.stages[stage - 1] if not one.left)
        )

    async def tell(player: Player) -> None:
        if not (player.preferences.gets_dms and player.preferences.dm_channel_id):
            return
        try:
            await parts.api.post(player.preferences.dm_channel_id, notices.result(progress, stage, player.id))
        except DISCORD_FAILURES as error:
            log.info("Tournament %d: a result was not sent: %s", tournament.id, errors.describe(error))

    await a_few_at_a_time(tell, known.values())
