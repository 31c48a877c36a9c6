"""A lobby that has become slow moves to a thread, so that it keeps no one out of the channel for days."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.discord_io import threads
from bot.onion.handlers.requests import AtTable
from bot.onion.screens.terms import thread_name
from bot.tables import placing
from bot.tables.live import LiveTable
from bot.tables.opening import is_listed, server_settings
from bot.tables.placing import open_in_own_thread, would_take_channel
from bot.tables.running import RunningTables
from data import servers
from data.database import Database, StorageFailure
from data.ids import ChannelId, TableId
from data.servers import ServerSettings
from data.table_record import InChannel, TableRecord
from engine.game import Closing, Status
from engine.refusal import Reason, Refusal
from engine.table import rounds
from engine.table.game import ONION
from engine.table.state import Table


async def move_to_thread(tables: RunningTables, at_table: AtTable) -> LiveTable[Table] | None:
    """The lobby that takes its place, or None if it stays, where it works as well.

    It moves only while its host is alone and nothing has been dealt, so no seat or money is ever in two
    places. The new lobby is stored before the old one closes, so a crash cannot lose both.
    """
    request, service, record = at_table.request, at_table.service, at_table.live.record
    table = record.table
    untouched = table.status is Status.LOBBY and not table.number and table.people == (at_table.player.id,)
    if not (untouched and record.channel_id == request.channel_id and would_take_channel(request)):
        return None
    settings = await server_settings(request)
    if not _may_open(settings, record):
        return None
    name = placing.thread_name(settings, partial(thread_name, table.rules))
    try:
        new = await open_in_own_thread(
            request, tables, ONION, record.options, replace(table, terms=0), record.mode, name
        )
    except (Refusal, StorageFailure):
        return None

    def hand_over(latest: Table) -> Table:
        if at_table.live.record.version != record.version:
            raise Refusal(Reason.STALE)
        return _moved(latest, new.id)

    try:
        await at_table.change(hand_over)
    except (Refusal, StorageFailure):
        # Someone has joined meanwhile, or another press has moved it.
        with suppress(Refusal, StorageFailure):
            await service.void(new.id, Closing.STOPPED)
        return None
    await threads.add_member(tables.api.pacer, request, new.record.channel_id)
    return new


async def make_way(db: Database, tables: RunningTables, live: LiveTable[Table]) -> LiveTable[Table]:
    """For a lobby that its clock is about to make slow, whoever is seated. Returns it, moved or not."""
    api, record = tables.api, live.record
    if live.table.number or not isinstance(
        api.cached(record.server_id, record.channel_id), discord.TextChannel
    ):
        return live

    def hand_over(latest: Table, new: TableId) -> Table:
        if live.record.version != record.version:
            raise Refusal(Reason.STALE)
        return _moved(latest, new)

    async with db.read() as session:
        settings = await servers.settings(session, record.server_id)
    if not _may_open(settings, record):
        return live
    name = placing.thread_name(settings, partial(thread_name, live.table.rules))
    try:
        thread = await threads.create(
            api.pacer, threads.parent_of(api, record.server_id, record.channel_id), name
        )
    except Refusal:
        return live
    try:
        return await tables.service.move(live, InChannel(record.server_id, ChannelId(thread.id)), hand_over)
    except (Refusal, StorageFailure):
        await threads.discard(api.pacer, thread)
        return live


def _may_open(settings: ServerSettings, record: TableRecord[Table]) -> bool:
    """The server may have banned money, or tables in that channel, since the lobby opened."""
    banned = settings.non_gambling_only and record.table.rules.gambling
    return not banned and is_listed(settings, record.channel_id, None)


def _moved(table: Table, new: TableId) -> Table:
    return replace(rounds.close(table, Closing.STOPPED), moved_to=new)
