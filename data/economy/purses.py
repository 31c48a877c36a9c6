"""Money between wallets and a table's account."""

from data import ledger
from data.database import Session
from data.economy import stakes
from data.ledger import TransferKind
from data.records import totals
from engine.money import Cents
from engine.table.payments import abandoned, payments
from engine.table.state import Table
from engine.values import PlayerId


class AccountMismatch(Exception):
    """A table's account and its state disagree, which only a bug can bring about."""


async def follow(session: Session, account: ledger.Account, before: Table, after: Table, now: float) -> None:
    """Make the transfers that a change to a table calls for."""
    if abandoned(before, after):
        await give_back(session, account, now)
    due = payments(before, after)
    for payment in due:
        key = f"{payment.kind}:{account.owner}:{payment.round_number}:{payment.player}"
        await _pay(session, key, TransferKind(payment.kind), account, payment.player, payment.amount, now)
    if (await ledger.balance(session, account) or 0) != after.money:
        raise AccountMismatch(f"table {account.owner}")
    if due and not after.money:
        await _settle(session, account, now)


async def _pay(
    session: Session,
    key: str,
    kind: TransferKind,
    account: ledger.Account,
    player: PlayerId,
    amount: Cents,
    now: float,
) -> None:
    """A purse goes into the table's account; everything else comes out of it."""
    wallet = ledger.wallet(account.server_id, player)
    inward = kind is TransferKind.PURSE
    source, target = (wallet, account) if inward else (account, wallet)
    if await ledger.transfer(session, key, kind, source, target, amount, now):
        await stakes.add(session, account.server_id, account.owner, player, amount if inward else -amount)


async def _settle(session: Session, account: ledger.Account, now: float) -> None:
    won = await stakes.settle(session, account.server_id, account.owner)
    await totals.record_winnings(session, account.server_id, won, now)


async def give_back(session: Session, account: ledger.Account, now: float) -> None:
    """It goes by the ledger alone, which holds good whatever else about the table is damaged."""
    for player, amount in (await ledger.stakes_at(session, account)).items():
        await _pay(session, f"void:{account.owner}:{player}", TransferKind.VOID, account, player, amount, now)
    await _settle(session, account, now)
