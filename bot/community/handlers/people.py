"""The players whom a command concerns. Looking at a board or a member stores nothing about anyone."""

from collections.abc import Iterable

from bot.discord_io.request import Request
from bot.now import now
from bot.ui.names import Names
from data import players
from data.database import Session
from data.economy.gifts import GiftReason
from data.ids import ServerId, UserId
from data.moderation.log import Order
from data.players import Player
from engine.refusal import Refusal
from engine.values import PlayerId


async def reader(request: Request) -> PlayerId | None:
    """The caller's player in this server if they have one, with their name brought up to date."""
    request.require_server()
    async with request.db.read() as session:
        known = await players.find(session, request.server_id, request.user_id)
    return None if known is None else (await request.player()).id


async def wallet_owner(session: Session, server_id: ServerId, discord_id: UserId) -> Player:
    player = await players.find(session, server_id, discord_id)
    if player is None:
        raise Refusal(GiftReason.NO_WALLET)
    return player


async def names_of(session: Session, ids: Iterable[PlayerId | None]) -> Names:
    return Names(await players.by_ids(session, {player for player in ids if player is not None}))


async def moderator_order(request: Request, key: str | None = None) -> Order:
    request.require_moderator()
    return Order(key or str(request.interaction.id), request.server_id, (await request.player()).id, now())
