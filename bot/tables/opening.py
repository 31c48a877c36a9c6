"""Opening a table of any game: in a channel, in a thread or in private."""

from collections.abc import Callable, Iterable
from typing import Any

import discord

from bot.discord_io import permissions, sight, threads
from bot.discord_io.pacer import Pacer
from bot.discord_io.request import Request
from bot.discord_io.sight import SightReason
from bot.tables.live import LiveTable
from bot.tables.private import NewGame
from bot.tables.running import RunningTables
from bot.tables.service import TableService
from bot.ui.controls import control
from bot.ui.refusals import BotReason
from bot.ui.screens import Button
from bot.ui.text import say
from data import servers
from data.database import StorageFailure
from data.ids import ChannelId, ServerId, TableId
from data.privacy import erasure
from data.servers import ServerSettings
from data.table_record import InChannel, Mode, TableOptions, TableRecord
from engine.game import State
from engine.refusal import Refusal

CALL = "call-players"
SEE_TABLE = "see-table"


async def open_in_thread(
    service: TableService,
    pacer: Pacer,
    parent: discord.TextChannel,
    name: str,
    game: str,
    options: TableOptions,
    table: State,
    mode: Mode,
) -> LiveTable[State]:
    """Ask first whatever could refuse, since a thread can be put away but not always deleted."""
    thread = await threads.create(pacer, parent, name)
    try:
        return await service.open(
            InChannel(ServerId(parent.guild.id), ChannelId(thread.id)), game, mode, options, table
        )
    except (Refusal, StorageFailure):
        await threads.discard(pacer, thread)
        raise


async def open_private(
    request: Request,
    tables: RunningTables,
    new: NewGame[State],
    gives_way: Callable[[TableRecord[State]], bool],
) -> LiveTable[State] | None:
    """Begin it and show it, or else return the game of that mode which they have, if that is to stay.

    `gives_way` is asked under a lock, so two presses cannot give up two games.
    """
    request.commands = tables.commands_of(new.game)
    live, begun = await tables.private.open(request, new, gives_way)
    if not begun:
        return live
    await tables.show_private(request, live)
    return None


def link_to(record: TableRecord[Any]) -> Button:
    return Button(
        say("lobby.button.go"), f"https://discord.com/channels/{record.server_id}/{record.channel_id}"
    )


def call_button(table_id: TableId) -> Button:
    """For a lobby or a challenge that anyone may join."""
    return Button(say("finding.button.call"), control(CALL, table_id))


async def server_settings(request: Request) -> ServerSettings:
    """With no server, the defaults."""
    if request.server_or_none is None:
        return ServerSettings()
    async with request.db.read() as session:
        return await servers.settings(session, request.server_id)


def check_listed(request: Request, settings: ServerSettings) -> None:
    if is_listed(settings, request.channel_id, request.channel):
        return
    listed = still_there(request, settings.channels)
    if seen := [one for one in listed if not sight.is_hidden(request, one)]:
        raise Refusal(BotReason.CHANNEL_NOT_ALLOWED, name=" ".join(f"<#{one}>" for one in seen))
    raise Refusal(SightReason.ALLOWED_CHANNELS_HIDDEN if listed else BotReason.ALLOWED_CHANNELS_GONE)


def is_listed(settings: ServerSettings, channel_id: ChannelId, channel: object) -> bool:
    """Whether the server allows tables there. A thread goes by its channel."""
    here = {channel_id, getattr(channel, "parent_id", None)}
    return not settings.channels or not here.isdisjoint(settings.channels)


def still_there(request: Request, channels: Iterable[ChannelId]) -> tuple[ChannelId, ...]:
    """Those of the server's channels that have not been deleted, whether or not the bot saw it happen."""
    guild = request.member.guild if request.member else None
    return tuple(one for one in channels if guild is None or guild.unavailable or guild.get_channel(one))


def check_channel(request: Request) -> None:
    channel = request.channel
    if request.in_dm and not isinstance(channel, discord.TextChannel):
        return
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal(BotReason.THREAD_LOCKED)
    if lacking := permissions.lacking(request.app_permissions, channel):
        raise Refusal(BotReason.MISSING_PERMISSIONS, name=lacking)


async def check_not_being_erased(request: Request) -> None:
    """They would be taken from their seat again before the deal."""
    async with request.db.read() as session:
        if request.user_id in await erasure.pending(session):
            raise Refusal(BotReason.BEING_ERASED)
