"""A wallet and its latest entries, read from the ledger."""

from dataclasses import dataclass

from data import ledger
from data.database import Session
from data.economy import in_play
from data.ids import ServerId
from data.ledger import TransferKind
from engine.money import Cents
from engine.values import PlayerId


@dataclass(frozen=True)
class WalletEntry:
    at: int
    kind: TransferKind
    amount: Cents
    """Below zero if it left the wallet."""
    other: PlayerId | None
    """Who gave or took a gift."""


@dataclass(frozen=True)
class Statement:
    balance: Cents
    in_play: Cents
    entries: tuple[WalletEntry, ...]
    """Newest first."""


async def statement(
    session: Session, server_id: ServerId, player: PlayerId, entries: int
) -> Statement | None:
    """None if the player has no wallet."""
    found = await ledger.find(session, ledger.wallet(server_id, player))
    if found is None:
        return None
    account_id, balance = found
    latest = tuple(entry for _, entry in await before(session, account_id, ledger.NEWEST, entries))
    return Statement(balance, await in_play.total(session, server_id, player), latest)


async def before(
    session: Session, account_id: int, transfer: int, limit: int
) -> list[tuple[int, WalletEntry]]:
    """Newest first, each with its transfer's id."""
    return [
        (place, WalletEntry(at, TransferKind(kind), amount, other if other_kind == "wallet" else None))
        for place, at, kind, amount, other, other_kind in await ledger.entries(
            session, account_id, transfer, limit
        )
    ]
