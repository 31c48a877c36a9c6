"""The players whom a command concerns. Looking at a leaderboard or a member stores nothing about anyone."""

from collections.abc import Iterable

import discord

from bot.discord_io.request import Request
from bot.now import now
from bot.ui.names import Names
from data import players
from data.database import Session
from data.economy.gifts import GiftReason
from data.ids import UserId
from data.moderation.log import Order
from engine.refusal import Refusal
from engine.values import PlayerId


async def reader(request: Request) -> PlayerId | None:
    """The caller's player in this server if they have one, with their name brought up to date."""
    request.require_server()
    async with request.db.read() as session:
        known = await players.find(session, request.server_id, request.user_id)
    return None if known is None else (await request.player()).id


async def named(request: Request, member: discord.abc.User) -> PlayerId | None:
    """The player of a member whom a command names, if they have one, with their name brought up to date."""
    async with request.db.read() as session:
        known = await players.find(session, request.server_id, UserId(member.id))
    if known is not None and known.name != member.display_name:
        async with request.db.write() as session:
            await players.rename(session, known.id, member.display_name)
    return None if known is None else known.id


async def wallet_owner(request: Request, member: discord.abc.User) -> PlayerId:
    player = await named(request, member)
    if player is None:
        raise Refusal(GiftReason.NO_WALLET)
    return player


async def names_of(session: Session, ids: Iterable[PlayerId | None]) -> Names:
    return Names(await players.by_ids(session, {player for player in ids if player is not None}))


async def moderator_order(request: Request, key: str | None = None) -> Order:
    request.require_moderator()
    return Order(key or str(request.interaction.id), request.server_id, (await request.player()).id, now())
