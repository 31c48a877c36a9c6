"""Tournaments' results, put straight into a server's season."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.now import now
from data import players
from data.records import seasons


async def award(world, *in_order, channel=None):
    async with world.bot.db.write() as session:
        ids = [(await players.register(session, world.guild.id, m.id, m.name)).id for m in in_order]
        placings = {player: place for place, player in enumerate(ids, 1)}
        await seasons.award(session, world.guild.id, placings, now(), (channel or world.channel).id)


def local(zone="UTC"):
    return datetime.fromtimestamp(now(), ZoneInfo(zone))


def left_of_month(zone="UTC"):
    first = local(zone).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    return (first + timedelta(days=31)).replace(day=1).timestamp() - now()


def results(world, channel=None):
    return [seen for seen in world.messages(channel) if "season is over" in seen.text]


async def jump(world, seconds):
    """Only what is due by then runs, where `advance_time` would run every timer on the way."""
    world.env.backend.advance_clock(seconds)
    await world.env.advance_time(0)
