"""The players whom a command concerns. Looking at a board or a member stores nothing about anyone."""

from collections.abc import Iterable

from bot.call import Call, now
from bot.screens.names import Names
from data import players
from data.database import Session
from data.economy.gifts import GiftReason
from data.moderation.log import Act
from data.players import Player
from engine.refusal import Refusal
from engine.values import PlayerId


async def reader(call: Call) -> PlayerId | None:
    """The caller's player in this server if they have one, with their name brought up to date."""
    call.require_server()
    async with call.bot.db.read() as session:
        known = await players.find(session, call.server_id, call.user_id)
    return None if known is None else (await call.player()).id


async def wallet_owner(session: Session, server_id: int, discord_id: int) -> Player:
    player = await players.find(session, server_id, discord_id)
    if player is None:
        raise Refusal(GiftReason.NO_WALLET)
    return player


async def names_of(session: Session, ids: Iterable[PlayerId | None]) -> Names:
    return Names(await players.by_ids(session, {player for player in ids if player is not None}))


async def moderator_act(call: Call, key: str | None = None) -> Act:
    call.require_moderator()
    return Act(key or str(call.interaction.id), call.server_id, (await call.player()).id, now())
