"""Double-entry money. Every cent that moves is one row, written once under its key."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from data import resets
from data.database import Session
from data.ids import ServerId, TableId
from engine.money import Cents
from engine.refusal import Refusal
from engine.values import PlayerId

NEWEST = 2**63 - 1
"""Above the id of every transfer."""
_ENTRIES_AT_ONCE = 32


class LedgerReason(StrEnum):
    NOT_ENOUGH_MONEY = auto()


class TransferKind(StrEnum):
    OPENING = "opening"
    DAILY = "daily"
    RESCUE = "rescue"
    REFILL = "refill"
    GIFT = "gift"
    ADJUSTMENT = "adjustment"
    RESET = "reset"
    ERASURE = "erasure"
    PURSE = "purse"
    PAYOUT = "payout"
    REFUND = "refund"
    VOID = "void"


@dataclass(frozen=True)
class Account:
    server_id: ServerId
    kind: str
    owner: int


def mint(server_id: ServerId) -> Account:
    return Account(server_id, "mint", 0)


def wallet(server_id: ServerId, player: PlayerId) -> Account:
    return Account(server_id, "wallet", player)


def table(server_id: ServerId, table_id: TableId) -> Account:
    return Account(server_id, "table", table_id)


async def balance(session: Session, account: Account) -> Cents | None:
    """None if the account was never opened."""
    found = await find(session, account)
    return None if found is None else found[1]


async def open_account(session: Session, account: Account) -> tuple[int, Cents]:
    """Its row id and balance, opening it if need be."""
    if found := await find(session, account):
        return found
    row_id = await session.value(
        "INSERT INTO accounts (server_id, kind, owner) VALUES (?, ?, ?) RETURNING id",
        account.server_id,
        account.kind,
        account.owner,
    )
    return row_id, 0


async def has_moved(session: Session, key: str) -> bool:
    return bool(await session.value("SELECT 1 FROM transfers WHERE key = ?", key))


async def transfer(
    session: Session,
    key: str,
    kind: TransferKind,
    source: Account,
    target: Account,
    amount: Cents,
    now: float,
) -> bool:
    """Move money, unless this key has moved it already. Says whether it did."""
    assert source.server_id == target.server_id, "money never crosses servers"
    if await has_moved(session, key):
        return False
    source_id, available = await open_account(session, source)
    if source.kind != "mint" and available < amount:
        raise Refusal(LedgerReason.NOT_ENOUGH_MONEY, high=available)
    target_id, _ = await open_account(session, target)
    await session.run(
        "INSERT INTO transfers (key, kind, source, target, amount, at) VALUES (?, ?, ?, ?, ?, ?)",
        key,
        kind,
        source_id,
        target_id,
        amount,
        int(now),
    )
    return True


async def money_in_play_at(session: Session, account: Account) -> dict[PlayerId, Cents]:
    """Whose money a table holds: what each player has put in, net, since its account was last empty."""
    account_id, held = await find(session, account) or (0, 0)
    held_for: Counter[PlayerId] = Counter()
    before = NEWEST
    while held and (page := await entries(session, account_id, before, _ENTRIES_AT_ONCE)):
        before = page[-1]["id"]
        for entry in page:
            if held:
                held_for[entry["other"]] += entry["amount"]
                held -= entry["amount"]
    return {player: amount for player, amount in held_for.items() if amount}


async def entries(session: Session, account_id: int, before: int, limit: int) -> list[Any]:
    """Newest first. An amount is below zero if it left the account, and `other` owns the other account."""
    # Each half stops early on its own index, however long the ledger is.
    return await session.rows(
        """SELECT entries.id, at, entries.kind, amount, owner AS other, accounts.kind AS other_kind FROM (
               SELECT * FROM (SELECT id, at, kind, amount, source AS account FROM transfers
                              WHERE target = ?1 AND id < ?2 ORDER BY id DESC LIMIT ?3)
               UNION ALL
               SELECT * FROM (SELECT id, at, kind, -amount, target FROM transfers
                              WHERE source = ?1 AND id < ?2 ORDER BY id DESC LIMIT ?3)
           ) AS entries JOIN accounts ON accounts.id = account ORDER BY entries.id DESC LIMIT ?3""",
        account_id,
        before,
        limit,
    )


async def find(session: Session, account: Account) -> tuple[int, Cents] | None:
    """Its row id and balance."""
    if account.kind == "wallet":
        await resets.catch_up(session, account.server_id, [PlayerId(account.owner)])
    row = await session.row(
        "SELECT id, balance FROM accounts WHERE server_id = ? AND kind = ? AND owner = ?",
        account.server_id,
        account.kind,
        account.owner,
    )
    return None if row is None else (row[0], row[1])
