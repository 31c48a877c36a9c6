"""Deleting all of a server's data, a batch at a time.

The first step marks the server, and from then on its members are refused until the last step has deleted its
row. So a server that adds the bot again finds all of its data or none.
"""

import json

from data import batches
from data.database import Session
from data.ids import EVERYWHERE, ServerId
from data.inventory import AMONG, HOLDINGS
from data.players import BEING_FORGOTTEN
from data.privacy import scrubbing


async def step(session: Session, removed_by: float) -> bool:
    """Says whether there is more to do."""
    server_id = await session.value(
        """SELECT id FROM servers WHERE id <> ? AND removed_at <= ? AND id NOT IN (
               SELECT server_id FROM deliveries CROSS JOIN tables ON id = table_id WHERE closed_at IS NULL)
           ORDER BY removed_at LIMIT 1""",
        EVERYWHERE,
        removed_by,
    )
    if server_id is None:
        return False
    await session.run("UPDATE servers SET removed_at = ? WHERE id = ?", BEING_FORGOTTEN, server_id)
    # Members go before the ledger, which erasing one of them would add to.
    for part in (_own_rows, _members, _accounts_limits, _ledger):
        if await part(session, server_id):
            return True
    await session.run("DELETE FROM servers WHERE id = ?", server_id)
    return True


async def _own_rows(session: Session, server_id: ServerId) -> bool:
    for held in HOLDINGS:
        if held.of_server and await batches.delete(session, held.table, held.of_server, server_id):
            return True
    return False


async def _members(session: Session, server_id: ServerId) -> bool:
    found = await session.rows(
        "SELECT id FROM players WHERE server_id = ? LIMIT ?", server_id, batches.MEMBERS
    )
    if not found:
        return False
    whose = server_id, json.dumps([player for (player,) in found])
    users = "SELECT discord_id FROM players WHERE id IN (SELECT value FROM json_each(?2))"
    # A request to be erased is for every server, so it must outlive this one.
    await session.run(
        f"""INSERT OR IGNORE INTO erasures SELECT id FROM players WHERE discord_id IN (
                SELECT discord_id FROM erasures CROSS JOIN players ON id = player WHERE {AMONG})""",
        *whose,
    )
    await session.run(
        f"""DELETE FROM preferences WHERE discord_id IN ({users}) AND NOT EXISTS (
                SELECT 1 FROM players WHERE discord_id = preferences.discord_id AND server_id <> ?1)""",
        *whose,
    )
    for held in HOLDINGS:
        if held.of_player and not held.of_server:
            await session.run(f"DELETE FROM {held.table} WHERE {AMONG}", *whose)
    await session.run("DELETE FROM players WHERE id IN (SELECT value FROM json_each(?2))", *whose)
    await scrubbing.call_for(session)
    return True


async def _accounts_limits(session: Session, server_id: ServerId) -> bool:
    """Only a mint may go below zero, as any account might while its transfers are being taken away."""
    return bool(
        await session.rows(
            """UPDATE accounts SET kind = 'mint', owner = id WHERE id IN (
                   SELECT id FROM accounts WHERE server_id = ? AND kind IN ('table', 'wallet') LIMIT ?)
               RETURNING id""",
            server_id,
            batches.ROWS,
        )
    )


async def _ledger(session: Session, server_id: ServerId) -> bool:
    accounts = f"SELECT id FROM accounts WHERE server_id = ? ORDER BY kind, owner LIMIT {batches.MEMBERS}"
    for side in ("source", "target"):
        if await batches.delete(session, "transfers", f"{side} IN ({accounts})", server_id):
            return True
    return bool(await session.rows(f"DELETE FROM accounts WHERE id IN ({accounts}) RETURNING id", server_id))
