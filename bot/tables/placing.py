"""Where a new table of any game goes: in the channel, or in a thread of its own."""

from collections.abc import Callable
from datetime import datetime
from enum import StrEnum, auto
from itertools import chain
from typing import Any
from zoneinfo import ZoneInfo

import discord

from bot.discord_io import permissions, sight, threads
from bot.discord_io.request import Request
from bot.discord_io.threads import ThreadReason
from bot.now import now
from bot.tables import opening
from bot.tables.live import LiveTable
from bot.tables.running import RunningTables
from bot.ui.refusals import BotReason
from bot.ui.text import in_language, say
from data.ids import ChannelId
from data.records import history
from data.servers import ServerSettings
from data.table_record import InChannel, Mode, TableOptions, TableRecord
from engine.game import State
from engine.refusal import Refusal


class PlaceReason(StrEnum):
    NOWHERE_TO_OPEN = auto()
    CHANNEL_BUSY = auto()
    CANNOT_OPEN_THERE = auto()


async def open_nearby(
    request: Request,
    tables: RunningTables,
    game: str,
    options: TableOptions,
    table: State,
    mode: Mode,
    name: Callable[[], str],
) -> LiveTable[State] | None:
    """In a thread if the channel is taken, or if the table is slow and would keep others out for days.

    `name` says the thread's name. A `ThreadReason` means that the channel is taken and no thread can be
    made, and None that Discord would not let the table be posted.
    """
    settings = await opening.server_settings(request)
    opening.check_listed(request, settings)
    opening.check_channel(request)

    async def in_thread() -> LiveTable[State]:
        return await open_in_own_thread(
            request, tables, game, options, table, mode, thread_name(settings, name)
        )

    if not tables.service.is_vacant(request.channel_id, game):
        return await in_thread()
    if options.slow and would_take_channel(request):
        try:
            return await in_thread()
        except Refusal as refusal:
            if not isinstance(refusal.reason, ThreadReason):
                raise
    try:
        return await _open_here(request, tables, game, options, table, mode)
    except Refusal as refusal:
        if refusal.reason is not BotReason.CHANNEL_TAKEN:
            raise
    return await in_thread()


async def _open_here(
    request: Request, tables: RunningTables, game: str, options: TableOptions, table: State, mode: Mode
) -> LiveTable[State] | None:
    """None if Discord would not let it be posted, so it has closed again."""
    request.require_channel()
    place = InChannel(request.server_id, request.channel_id)
    live = await tables.service.open(place, game, mode, options, table)
    if await tables.of(live).updates.turned_away:
        return None
    tables.private.turned_to(request, live)
    return live


async def open_in_own_thread(
    request: Request,
    tables: RunningTables,
    game: str,
    options: TableOptions,
    table: State,
    mode: Mode,
    name: str,
) -> LiveTable[State]:
    """Whatever could refuse is asked before the thread is made."""
    service, pacer, parent = tables.service, tables.api.pacer, threads.parent_for(request)
    service.check_room_in(request.server_id)
    service.check_room_for(request.user_id)
    return await opening.open_in_thread(service, pacer, parent, name, game, options, table, mode)


def would_take_channel(request: Request) -> bool:
    """Whether a table here would be in a channel that could have a thread for it instead."""
    try:
        return threads.parent_for(request).id == request.channel_id
    except Refusal:
        return False


def thread_name(settings: ServerSettings, game: Callable[[], str]) -> str:
    """The time tells one from the next. It names no one, since it would outlast their erasure."""
    with in_language(settings.language):
        return say("finding.thread", game=game(), when=datetime.fromtimestamp(now(), ZoneInfo(settings.zone)))


def member_of(request: Request) -> discord.Member:
    request.require_server()
    assert request.member is not None
    return request.member


def other_channel(request: Request, settings: ServerSettings) -> discord.TextChannel | None:
    """Where to open a table, if it cannot be here. Refuses if there is nowhere."""
    member, refusal = member_of(request), Refusal(PlaceReason.NOWHERE_TO_OPEN)
    if not request.in_dm:
        try:
            opening.check_listed(request, settings)
            opening.check_channel(request)
            return None
        except Refusal as why_not_here:
            refusal = why_not_here
    guild = member.guild
    chosen = map(guild.get_channel, filter(None, (settings.home_channel, *settings.channels)))
    public = (one for one in guild.text_channels if one.permissions_for(guild.default_role).view_channel)
    for channel in chain(chosen, [guild.system_channel], public, guild.text_channels):
        if isinstance(channel, discord.TextChannel) and _may_open_in(channel, member, settings):
            return channel
    raise refusal


def check_has_place(
    request: Request, tables: RunningTables, settings: ServerSettings, game: str
) -> discord.TextChannel | None:
    """As `other_channel`, but it refuses whenever opening a table of that game would be refused."""
    channel, service = other_channel(request, settings), tables.service
    service.check_room_in(request.server_id)
    service.check_room_for(request.user_id)
    place = ChannelId(channel.id) if channel else request.channel_id
    if service.is_vacant(place, game):
        return channel
    try:
        if channel:
            threads.parent_of(tables.api, request.server_id, place)
        else:
            threads.parent_for(request)
    except Refusal:
        raise Refusal(PlaceReason.CHANNEL_BUSY, name=f"<#{place}>") from None
    return channel


async def aim_beside(request: Request, tables: RunningTables, old: TableRecord[Any]) -> None:
    """From a DM, act in the channel where that table played, or in its thread's parent."""
    member = member_of(request)
    async with request.db.read() as session:
        past = await history.at_table(session, old.id, old.table.number, request.user_id)
    place = past and await sight.find_channel(tables.api.pacer, member.guild, past.channel_id)
    channel = place.parent if isinstance(place, discord.Thread) and not place.is_private() else place
    settings = await opening.server_settings(request)
    if not (isinstance(channel, discord.TextChannel) and _may_open_in(channel, member, settings)):
        raise Refusal(PlaceReason.CANNOT_OPEN_THERE)
    request.aim_at(channel)


def _may_open_in(channel: discord.TextChannel, member: discord.Member, settings: ServerSettings) -> bool:
    theirs = channel.permissions_for(member)
    # The set-up channel may be read-only, and its panel opens tables there for anyone who can see it.
    welcome = theirs.send_messages or (theirs.view_channel and channel.id == settings.home_channel)
    return (
        welcome
        and not member.is_timed_out()
        and opening.is_listed(settings, ChannelId(channel.id), channel)
        and not permissions.missing(channel.permissions_for(channel.guild.me), channel)
    )
