"""Money between wallets and a table's account."""

from collections.abc import Mapping

from data import ledger
from data.database import Session
from data.economy import in_play
from data.ids import TableId
from data.ledger import TransferKind
from data.records import standings
from engine.money import Cents
from engine.values import PlayerId


class AccountMismatch(Exception):
    """A table's account and its state disagree, which only a bug can bring about."""


async def check(session: Session, account: ledger.Account, held: Cents) -> None:
    if (await ledger.balance(session, account) or 0) != held:
        raise AccountMismatch(f"table {account.owner}")


async def pay(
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
        await in_play.add(
            session, account.server_id, TableId(account.owner), player, amount if inward else -amount
        )
        # A table can owe someone erased if it was frozen, or if they were erased again after a restore.
        if not inward and await session.value("SELECT discord_id IS NULL FROM players WHERE id = ?", player):
            mint = ledger.mint(account.server_id)
            await ledger.transfer(session, f"erasure:{key}", TransferKind.ERASURE, wallet, mint, amount, now)


async def settle(
    session: Session, account: ledger.Account, solo: Mapping[PlayerId, Cents], now: float
) -> None:
    """For when the account is empty again: only then is money won or lost."""
    won = await in_play.settle(session, account.server_id, TableId(account.owner))
    await standings.add_winnings(session, account.server_id, won, solo, now)


async def give_back(session: Session, account: ledger.Account, now: float) -> None:
    """Refund everyone. It reads only the ledger, so it works even if the table's state is unreadable."""
    for player, amount in (await ledger.money_in_play_at(session, account)).items():
        await pay(session, f"void:{account.owner}:{player}", TransferKind.VOID, account, player, amount, now)
    await settle(session, account, {}, now)
