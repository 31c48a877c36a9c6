"""The money that a change to a table moves between wallets and the table's account."""

from dataclasses import dataclass
from enum import StrEnum

from engine.money import Cents
from engine.round.state import Round
from engine.table.state import Table
from engine.values import PlayerId


class PaymentKind(StrEnum):
    PURSE = "purse"
    """Into the table, as a round begins. The others come out of it."""
    PAYOUT = "payout"
    REFUND = "refund"


@dataclass(frozen=True)
class Payment:
    kind: PaymentKind
    round_number: int
    player: PlayerId
    amount: Cents


def finished_round(before: Table, after: Table) -> Round | None:
    """The round that this change played to its end, if any."""
    ended = after.round is not None and after.round.result is not None
    return after.round if ended and (before.live_round or before.number != after.number) else None


def abandoned(before: Table, after: Table) -> bool:
    """Whether a round was voided. It has no payments here: the ledger knows who paid what."""
    return before.live_round is not None and after.round is None


def payments(before: Table, after: Table) -> list[Payment]:
    if after.round is None:
        return []
    found = []
    if after.number != before.number:
        found += [Payment(PaymentKind.PURSE, after.number, s.player, s.brought) for s in after.round.seats]
    if finished_round(before, after):
        found += [Payment(PaymentKind.PAYOUT, after.number, s.player, s.purse) for s in after.round.seats]
    if (carry := after.refunded) and carry != before.refunded:
        found += [Payment(PaymentKind.REFUND, carry.round_number, *share) for share in carry.shares]
    return [payment for payment in found if payment.amount]
