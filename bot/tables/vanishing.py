"""Voiding tables whose channel or server has gone."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.delivery.pacer import Priority
from bot.serving import DISCORD_FAILURES
from data.servers import NO_SERVER
from data.tables import Frozen, TableRecord
from engine.refusal import Refusal
from engine.table.state import Closing

if TYPE_CHECKING:
    from bot.client import OnionBot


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
    await _check_channels(
        bot, [record for record in bot.tables.open_tables() if record.server_id != NO_SERVER]
    )


async def channel_deleted(bot: "OnionBot", channel: discord.abc.GuildChannel) -> None:
    # Its threads go with it, and Discord does not announce them.
    gone = {channel.id, *(thread.id for thread in channel.guild.threads if thread.parent_id == channel.id)}
    await void_where(bot, lambda record: record.channel_id in gone)
    await _check_channels(bot, [one for one in bot.tables.open_tables() if one.server_id == channel.guild.id])


async def _check_channels(bot: "OnionBot", records: list[TableRecord | Frozen]) -> None:
    deleted = set()
    for record in records:
        if bot.presence.can_hear(record.server_id) and bot.get_channel(record.channel_id) is None:
            # An archived thread is missing from the cache too, so Discord has to be asked.
            await bot.pacer.turn(Priority.UPKEEP)
            try:
                await bot.fetch_channel(record.channel_id)
            except discord.NotFound:
                deleted.add(record.id)
            except DISCORD_FAILURES:
                continue
    await void_where(bot, lambda record: record.id in deleted)
