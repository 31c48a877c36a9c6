"""What the bot's own comings and goings mean for its tables."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.call import now
from bot.delivery.pacer import Priority
from bot.serving import DISCORD_FAILURES
from bot.tables.live import LiveTable
from data.database import recall, remember
from data.servers import NO_SERVER
from data.tables import Frozen, TableRecord
from engine.refusal import Refusal
from engine.table.state import Closing

if TYPE_CHECKING:
    from bot.client import OnionBot

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 300
LEAST_TIME_LEFT = 60
TABLES_WOKEN_A_SECOND = 10
_ALIVE = "alive_at"


async def heartbeat(bot: "OnionBot") -> None:
    """Leave a mark, so that the next start knows how long the bot was down."""
    with suppress(Refusal):
        async with bot.db.write() as session:
            await remember(session, _ALIVE, str(now()))


async def last_alive(bot: "OnionBot") -> float:
    async with bot.db.read() as session:
        return float(await recall(session, _ALIVE) or 0)


async def resume(bot: "OnionBot", down_since: float, server_id: int | None = None) -> None:
    """Give back the time that was lost, and carry on. A table whose messages are current sends nothing."""
    tables = [live for live in bot.tables.all() if server_id in (None, live.record.server_id)]
    if not tables:
        return
    for live in tables:
        live.clock.stop()
    deadlines = [
        # Spread out, so that a thousand warnings do not fall due together.
        (live, _extended(live, live.record.deadline, now() - down_since) + place / TABLES_WOKEN_A_SECOND)
        for place, live in enumerate(tables)
        if live.record.deadline is not None
    ]
    stored = True
    try:
        await bot.tables.move_deadlines(deadlines)
    except Refusal:
        stored = False
    for live in tables:
        try:
            # Delivery starts a clock too, and renews a deadline that has grown short.
            if stored and live.courier.current and (live.record.deadline is not None) == bot.settings.clocks:
                live.clock.start(mention=False)
                live.computers.follow()
            else:
                bot.tables.follow(live)
        except Exception:
            log.exception("Table %d could not be resumed", live.id)


def _extended(live: LiveTable, deadline: float, downtime: float) -> float:
    whole = live.clock.allowance
    return now() + min(whole, max(deadline + downtime - now(), LEAST_TIME_LEFT))


async def void_where(bot: "OnionBot", gone: Callable[[TableRecord | Frozen], bool]) -> None:
    for record in bot.tables.open_tables():
        if gone(record):
            # If it cannot be saved now, the table's next delivery finds the channel gone again.
            with suppress(Refusal):
                await bot.tables.void(record.id, Closing.UNREACHABLE)


async def void_the_vanished(bot: "OnionBot") -> None:
    """Close tables whose server or channel went while the bot was away."""
    await void_where(
        bot, lambda record: record.server_id != NO_SERVER and not bot.get_guild(record.server_id)
    )
    await check_channels(
        bot, [record for record in bot.tables.open_tables() if record.server_id != NO_SERVER]
    )


async def check_channels(bot: "OnionBot", records: list[TableRecord | Frozen]) -> None:
    deleted = set()
    for record in records:
        if bot.can_hear(record.server_id) and bot.get_channel(record.channel_id) is None:
            # An archived thread is missing from the cache too, so Discord has to be asked.
            await bot.pacer.turn(Priority.UPKEEP)
            try:
                await bot.fetch_channel(record.channel_id)
            except discord.NotFound:
                deleted.add(record.id)
            except DISCORD_FAILURES:
                continue
    await void_where(bot, lambda record: record.id in deleted)
