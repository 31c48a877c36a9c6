"""Money in play. It is still its owner's until the table's account is empty again, and only then won or lost.

So a carried Pot needs no case of its own, whether it is won, refunded or voided: at every moment, a player's
winnings less their money in play equal what the ledger says that tables have paid them.
"""

from data.database import Session
from data.ids import ServerId, TableId
from engine.money import Cents
from engine.values import PlayerId


async def add(
    session: Session, server_id: ServerId, table_id: TableId, player: PlayerId, paid_in: Cents
) -> None:
    await session.run(
        "INSERT INTO stakes VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
        server_id,
        table_id,
        player,
        paid_in,
    )


async def settle(session: Session, server_id: ServerId, table_id: TableId) -> dict[PlayerId, Cents]:
    """Clear a table whose account is empty, and say what each player won or lost."""
    rows = await session.rows(
        "DELETE FROM stakes WHERE server_id = ? AND table_id = ? RETURNING player, amount",
        server_id,
        table_id,
    )
    return {player: -amount for player, amount in rows if amount}


async def total(session: Session, server_id: ServerId, player: PlayerId) -> Cents:
    held: Cents = await session.value(
        "SELECT coalesce(sum(amount), 0) FROM stakes WHERE server_id = ? AND player = ?", server_id, player
    )
    return held


async def tables_holding_money(session: Session, server_id: ServerId) -> list[TableId]:
    rows = await session.rows("SELECT DISTINCT table_id FROM stakes WHERE server_id = ?", server_id)
    return [table_id for (table_id,) in rows]
