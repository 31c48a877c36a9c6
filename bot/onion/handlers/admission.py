"""Where a table may be, and who may sit at one."""

import discord

from bot.discord_io import permissions
from bot.discord_io.request import Request
from bot.now import now
from bot.ui.refusals import BotReason
from data import servers, wallets
from data.ids import NO_SERVER
from data.privacy import erasure
from data.servers import ServerSettings
from data.table_record import TableOptions
from engine.refusal import Refusal
from engine.rules import Rules
from engine.values import PlayerId


async def server_settings(request: Request) -> ServerSettings:
    async with request.db.read() as session:
        return await servers.settings(session, request.server_id)


def check_listed(request: Request, settings: ServerSettings) -> None:
    here = {request.channel_id, getattr(request.interaction.channel, "parent_id", None)}
    if settings.channels and here.isdisjoint(settings.channels):
        raise Refusal(BotReason.CHANNEL_NOT_ALLOWED, name=" ".join(f"<#{one}>" for one in settings.channels))


def check_channel(request: Request) -> None:
    if request.server_id == NO_SERVER:
        return
    channel = request.interaction.channel
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal(BotReason.THREAD_LOCKED)
    if lacking := permissions.lacking(request.interaction.app_permissions, channel):
        raise Refusal(BotReason.MISSING_PERMISSIONS, name=lacking)


async def check_not_being_erased(request: Request) -> None:
    """They would be taken from their seat again before the deal."""
    async with request.db.read() as session:
        if request.user_id in await erasure.pending(session):
            raise Refusal(BotReason.BEING_ERASED)


async def check_can_pay(request: Request, player: PlayerId, rules: Rules, options: TableOptions) -> None:
    if rules.gambling and options.wallets:
        async with request.db.write() as session:
            balance = await wallets.open_wallet(session, request.server_id, player, now())
        if balance < rules.stake:
            raise Refusal(BotReason.TOO_POOR, low=rules.stake, high=balance)


async def new_host(request: Request, rules: Rules, options: TableOptions) -> PlayerId:
    await check_not_being_erased(request)
    host = await request.player()
    await check_can_pay(request, host.id, rules, options)
    return host.id
