"""Money from one member's wallet to another's."""

from dataclasses import replace
from enum import StrEnum, auto

from data import ledger, players, servers, wallets
from data.database import Session
from data.economy import allowances, in_play
from data.ids import ServerId
from data.ledger import LedgerReason, TransferKind
from engine.money import MAX_AMOUNT, Cents
from engine.refusal import Refusal
from engine.values import PlayerId


class GiftReason(StrEnum):
    GIFTS_OFF = auto()
    GIFT_TO_SELF = auto()
    AMOUNT_ZERO = auto()
    NO_WALLET = auto()
    WALLET_FULL = auto()
    RESCUE_NOT_GIVABLE = auto()
    ALREADY_GIVEN = auto()


async def check_room(session: Session, server_id: ServerId, player: PlayerId, amount: Cents) -> None:
    """Refuse unless the player has a wallet that this much more would leave within the maximum."""
    balance = await ledger.balance(session, ledger.wallet(server_id, player))
    if balance is None or not await players.people_among(session, [player]):
        raise Refusal(GiftReason.NO_WALLET)
    room = max(MAX_AMOUNT - balance - await in_play.total(session, server_id, player), 0)
    if amount > room:
        raise Refusal(GiftReason.WALLET_FULL, low=room, high=MAX_AMOUNT)


async def check(
    session: Session, server_id: ServerId, giver: PlayerId, taker: PlayerId, amount: Cents, now: float
) -> Cents:
    """Refuse a gift that cannot be made, or say what it would leave the giver, with their money in play."""
    if not (await servers.settings(session, server_id)).gifts:
        raise Refusal(GiftReason.GIFTS_OFF)
    if giver == taker:
        raise Refusal(GiftReason.GIFT_TO_SELF)
    if amount <= 0:
        raise Refusal(GiftReason.AMOUNT_ZERO)
    balance = await wallets.open_wallet(session, server_id, giver, now)
    allowance = await allowances.of(session, giver)
    if amount > balance:
        raise Refusal(LedgerReason.NOT_ENOUGH_MONEY, high=balance)
    if amount > (givable := max(balance - allowance.rescued, 0)):
        raise Refusal(GiftReason.RESCUE_NOT_GIVABLE, low=allowance.rescued, high=givable)
    await check_room(session, server_id, taker, amount)
    return balance - amount + await in_play.total(session, server_id, giver)


async def give(
    session: Session,
    key: str,
    server_id: ServerId,
    giver: PlayerId,
    taker: PlayerId,
    amount: Cents,
    now: float,
) -> None:
    key = f"gift:{key}"
    if await ledger.has_moved(session, key):
        raise Refusal(GiftReason.ALREADY_GIVEN)
    await check(session, server_id, giver, taker, amount, now)
    source, target = ledger.wallet(server_id, giver), ledger.wallet(server_id, taker)
    await ledger.transfer(session, key, TransferKind.GIFT, source, target, amount, now)
    no_rescue_until = int(now) + allowances.NO_RESCUE_AFTER_GIFT
    allowance = await allowances.of(session, giver)
    await allowances.save(session, giver, replace(allowance, next_rescue=no_rescue_until))
