"""Opening a table: a new one, a practice one, or a rematch."""

from collections.abc import Iterable
from dataclasses import replace

import discord

from bot import choices
from bot.call import Call, now
from bot.controls import Control, unknown_control
from bot.delivery import permissions
from bot.refusals import BotReason
from bot.serving import Handlers
from bot.tables.live import LiveTable
from bot.text import say
from data import servers, tables, wallets
from data.servers import NO_SERVER, ServerSettings
from data.tables import TableOptions, TableRecord
from engine.computer.characters import Strength, free_character
from engine.refusal import Refusal
from engine.rules import MAX_PLAYERS, Rules
from engine.table import rounds, seating
from engine.values import PlayerId, is_computer

PRACTICE = TableOptions(turn_seconds=600, practice=True, hints=True)


async def start(
    call: Call, preset: str | None, stake: str | None, limit: str | None, purse: str | None, turn: str | None
) -> None:
    call.require_server()
    settings = await _settings(call)
    rules = choices.with_money(_rules(settings, preset), stake, limit, purse)
    options = TableOptions() if turn is None else TableOptions(choices.read_turn_time(turn))
    await _open(call, settings, rules, options, ())
    await call.reply(say("lobby.done.opened"))


async def practice(call: Call, opponents: int, strength: Strength, preset: str | None) -> None:
    settings = await _settings(call)
    computers: list[PlayerId] = []
    for _ in range(opponents):
        computers.append(free_character(strength, computers))
    await _deal_practice(call, await _open(call, settings, _rules(settings, preset), PRACTICE, computers))


async def rematch(call: Call, pressed: Control) -> None:
    """The same rules and computers. People join for themselves, since joining is agreeing to DMs."""
    async with call.bot.db.read() as session:
        old = await tables.find(session, pressed.number(0))
    if not isinstance(old, TableRecord) or old.server_id != call.server_id:
        raise unknown_control()
    computers = [member.player for member in old.table.members if is_computer(member.player)]
    settings = await _settings(call)
    live = await _open(
        call, settings, _allowed(settings, old.table.rules), old.options, computers[: MAX_PLAYERS - 1]
    )
    if old.options.practice and computers:
        await _deal_practice(call, live)
    else:
        await call.reply(say("lobby.done.opened"))


def check_channel(call: Call) -> None:
    if call.server_id == NO_SERVER:
        return
    channel = call.interaction.channel
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal(BotReason.THREAD_LOCKED)
    if lacking := permissions.lacking(call.interaction.app_permissions, channel):
        raise Refusal(BotReason.MISSING_PERMISSIONS, name=lacking)


async def check_can_pay(call: Call, player: PlayerId, rules: Rules, options: TableOptions) -> None:
    if rules.gambling and not options.practice:
        async with call.bot.db.write() as session:
            balance = await wallets.open_wallet(session, call.server_id, player, now())
        if balance < rules.stake:
            raise Refusal(BotReason.TOO_POOR, low=rules.stake, high=balance)


async def _settings(call: Call) -> ServerSettings:
    async with call.bot.db.read() as session:
        return await servers.settings(session, call.server_id)


def _rules(settings: ServerSettings, preset: str | None) -> Rules:
    return _allowed(
        settings, settings.rules if preset is None else choices.with_preset(settings.rules, preset)
    )


def _allowed(settings: ServerSettings, rules: Rules) -> Rules:
    return replace(rules, gambling=False) if settings.non_gambling_only else rules


async def _open(
    call: Call, settings: ServerSettings, rules: Rules, options: TableOptions, computers: Iterable[PlayerId]
) -> LiveTable:
    here = {call.channel_id, getattr(call.interaction.channel, "parent_id", None)}
    if settings.channels and here.isdisjoint(settings.channels):
        raise Refusal(BotReason.CHANNEL_NOT_ALLOWED, name=" ".join(f"<#{one}>" for one in settings.channels))
    check_channel(call)
    host = await call.player()
    await check_can_pay(call, host.id, rules, options)
    table = seating.open_table(rules, host.id)
    for computer in computers:
        table = seating.join(table, computer)
    return await call.bot.tables.open(call.server_id, call.channel_id, options, table, host)


async def _deal_practice(call: Call, live: LiveTable) -> None:
    await call.bot.tables.deal(live, rounds.deal)
    host = live.players[live.table.host]
    if call.server_id == NO_SERVER and host.preferences.gets_dms:
        await call.reply(say("lobby.done.practice"))
    else:
        await live.courier.panels.open(call, host.id)


HANDLERS: Handlers = {"rematch": rematch}
