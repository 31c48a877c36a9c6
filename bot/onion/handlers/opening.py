"""Opening a table: a new one or a rematch."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import discord

from bot.discord_io import permissions
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.onion import choices
from bot.onion.handlers import practice
from bot.tables.live import LiveTable
from bot.tables.running import RunningTables
from bot.tables.turn_time import read_turn_time
from bot.ui.controls import Control, unknown_control
from bot.ui.refusals import BotReason
from bot.ui.text import say
from data import servers, wallets
from data import tables as stored
from data.ids import NO_SERVER, TableId
from data.servers import ServerSettings
from data.table_record import TableOptions, TableRecord
from engine.refusal import Reason, Refusal
from engine.rules import MAX_PLAYERS, Rules
from engine.table import seating
from engine.table.game import ONION
from engine.table.state import Table
from engine.values import PlayerId, is_computer


async def start(
    request: Request,
    tables: RunningTables,
    preset: str | None,
    stake: str | None,
    limit: str | None,
    purse: str | None,
    turn: str | None,
) -> None:
    request.require_server()
    settings = await _settings(request)
    rules = choices.with_money(_rules(settings, preset), stake, limit, purse)
    options = TableOptions() if turn is None else TableOptions(read_turn_time(turn))
    await _open(request, tables, settings, rules, options, ())
    await request.reply(say("lobby.done.opened"))


async def rematch(tables: RunningTables, request: Request, pressed: Control) -> None:
    """The same rules and computers. People join for themselves, since joining is agreeing to DMs."""
    async with request.db.read() as session:
        old = await stored.find(session, TableId(pressed.number(0)))
    if old is None:
        raise Refusal(Reason.TABLE_CLOSED)
    if isinstance(old, TableRecord) and old.game == ONION and not old.options.wallets:
        await practice.again(request, tables, old.table)
        return
    if not isinstance(old, TableRecord) or (old.server_id, old.game) != (request.server_id, ONION):
        raise unknown_control()
    computers = [member.player for member in old.table.members if is_computer(member.player)]
    settings = await _settings(request)
    await _open(
        request,
        tables,
        settings,
        _allowed(settings, old.table.rules),
        old.options,
        computers[: MAX_PLAYERS - 1],
    )
    await request.reply(say("lobby.done.opened"))


def check_channel(request: Request) -> None:
    if request.server_id == NO_SERVER:
        return
    channel = request.interaction.channel
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal(BotReason.THREAD_LOCKED)
    if lacking := permissions.lacking(request.interaction.app_permissions, channel):
        raise Refusal(BotReason.MISSING_PERMISSIONS, name=lacking)


async def check_can_pay(request: Request, player: PlayerId, rules: Rules, options: TableOptions) -> None:
    if rules.gambling and options.wallets:
        async with request.db.write() as session:
            balance = await wallets.open_wallet(session, request.server_id, player, now())
        if balance < rules.stake:
            raise Refusal(BotReason.TOO_POOR, low=rules.stake, high=balance)


async def _settings(request: Request) -> ServerSettings:
    async with request.db.read() as session:
        return await servers.settings(session, request.server_id)


def _rules(settings: ServerSettings, preset: str | None) -> Rules:
    return _allowed(
        settings, settings.rules if preset is None else choices.with_preset(settings.rules, preset)
    )


def _allowed(settings: ServerSettings, rules: Rules) -> Rules:
    return replace(rules, gambling=False) if settings.non_gambling_only else rules


async def _open(
    request: Request,
    tables: RunningTables,
    settings: ServerSettings,
    rules: Rules,
    options: TableOptions,
    computers: Iterable[PlayerId],
) -> LiveTable[Table]:
    here = {request.channel_id, getattr(request.interaction.channel, "parent_id", None)}
    if settings.channels and here.isdisjoint(settings.channels):
        raise Refusal(BotReason.CHANNEL_NOT_ALLOWED, name=" ".join(f"<#{one}>" for one in settings.channels))
    check_channel(request)
    host = await request.player()
    await check_can_pay(request, host.id, rules, options)
    table = seating.open_table(rules, host.id)
    for computer in computers:
        table = seating.join(table, computer)
    return await tables.service.open(request.server_id, request.channel_id, ONION, options, table)


def handlers(tables: RunningTables) -> Handlers:
    return {"rematch": partial(rematch, tables)}
