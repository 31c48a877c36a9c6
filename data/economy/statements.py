"""A wallet and its latest entries, read from the ledger."""

from dataclasses import dataclass

from data import ledger
from data.database import Session
from data.economy import in_play
from data.ids import ServerId
from data.ledger import TransferKind
from engine.money import Cents
from engine.values import PlayerId

EVERY_ENTRY = -1


@dataclass(frozen=True)
class Entry:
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
    entries: tuple[Entry, ...]
    """Newest first."""


async def statement(
    session: Session, server_id: ServerId, player: PlayerId, entries: int
) -> Statement | None:
    """None if the player has no wallet."""
    found = await ledger.find(session, ledger.wallet(server_id, player))
    if found is None:
        return None
    account_id, balance = found
    # Each half stops early on its own index, however long the ledger is.
    rows = await session.rows(
        """SELECT at, entries.kind, amount, iif(accounts.kind = 'wallet', owner, NULL) FROM (
               SELECT * FROM (SELECT id, at, kind, amount, source AS other FROM transfers
                              WHERE target = ?1 ORDER BY id DESC LIMIT ?2)
               UNION ALL
               SELECT * FROM (SELECT id, at, kind, -amount, target FROM transfers
                              WHERE source = ?1 ORDER BY id DESC LIMIT ?2)
           ) AS entries JOIN accounts ON accounts.id = other ORDER BY entries.id DESC LIMIT ?2""",
        account_id,
        entries,
    )
    latest = tuple(Entry(at, TransferKind(kind), amount, other) for at, kind, amount, other in rows)
    return Statement(balance, await in_play.total(session, server_id, player), latest)
