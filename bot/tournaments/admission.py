"""What is checked again after sign-up: that tables are allowed in the channel, and entrants can see it."""

from collections.abc import Iterable

from bot.discord_io import sight
from bot.tables.opening import is_listed
from bot.tournaments.parts import TournamentParts, a_few_at_a_time
from data import players, servers
from data.tournaments import steps
from data.tournaments.model import Plan, Progress
from engine.values import PlayerId


async def is_allowed(parts: TournamentParts, plan: Plan) -> bool:
    """Whether the server allows tables in its channel. True if Discord cannot say what channel that is."""
    async with parts.db.read() as session:
        settings = await servers.settings(session, plan.server_id)
    guild = parts.api.guild(plan.server_id)
    if guild is None or is_listed(settings, plan.channel_id, None):
        return True
    channel = await sight.find_channel(parts.api.pacer, guild, plan.channel_id)
    return channel is None or is_listed(settings, plan.channel_id, channel)


async def _shut_out(parts: TournamentParts, plan: Plan, entrants: Iterable[PlayerId]) -> list[PlayerId]:
    """Those who have left the server, or can no longer see the channel."""
    async with parts.db.read() as session:
        known = await players.by_ids(session, entrants)
    users = {one.id: one.discord_id for one in known.values() if one.discord_id}
    guild = parts.api.guild(plan.server_id)
    seeing = await a_few_at_a_time(
        lambda user: sight.user_can_see(parts.api.pacer, guild, user, plan.channel_id), users.values()
    )
    return [player for player, sees in zip(users, seeing, strict=True) if sees is False]


async def withdraw_the_shut_out(
    parts: TournamentParts, progress: Progress, entrants: Iterable[PlayerId]
) -> None:
    """Call it just before they are seated."""
    if gone := await _shut_out(parts, progress.tournament.plan, entrants):
        async with parts.db.write() as session:
            latest = await steps.unfinished(session, progress.tournament.id)
            for player in gone:
                if latest.tournament.stage == progress.tournament.stage and latest.is_in(player):
                    await steps.withdraw(session, latest, player)
