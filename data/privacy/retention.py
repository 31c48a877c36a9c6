"""Deleting what has had its time, in transactions short enough that no move waits for long."""

import json
from collections.abc import Iterable

from data.database import Database, Session
from data.ids import NO_SERVER, ServerId
from data.inventory import HOLDINGS, MEMBERS
from data.privacy import scrubbing
from data.records.periods import DAY, Period

HISTORY_DAYS = 30
CLOSED_TABLE_DAYS = 7
PRIVATE_GAME_DAYS = 90
REMOVED_SERVER_DAYS = 30
BATCH = 200


async def note_servers(session: Session, present: Iterable[ServerId], now: float) -> None:
    """Start the wait for each server that the bot is no longer in, and end it for each that it is."""
    await session.run(
        """UPDATE servers SET removed_at = iif(removed_at IS NULL, ?, NULL)
           WHERE id > ? AND (removed_at IS NULL) <> (id IN (SELECT value FROM json_each(?)))""",
        int(now),
        NO_SERVER,
        json.dumps(list(present)),
    )


async def note_server(session: Session, server_id: ServerId, removed_at: float | None) -> None:
    await session.run(
        "UPDATE servers SET removed_at = ? WHERE id = ?", removed_at and int(removed_at), server_id
    )


async def sweep(db: Database, now: float) -> None:
    """Safe to stop at any point: the next sweep carries on."""
    await _delete(db, "rounds", "SELECT id FROM rounds WHERE ended_at < ?", now - HISTORY_DAYS * DAY)
    await _delete(
        db,
        "tables",
        "SELECT id FROM tables WHERE closed_at < ? AND id NOT IN (SELECT table_id FROM deliveries)",
        now - CLOSED_TABLE_DAYS * DAY,
    )
    await _delete(
        db,
        "tables",
        "SELECT id FROM tables WHERE player IS NOT NULL AND saved_at < ?",
        now - PRIVATE_GAME_DAYS * DAY,
    )
    for period in Period:
        await _delete(
            db,
            "standings",
            """SELECT server_id, period, since, player FROM servers
               CROSS JOIN standings ON server_id = id AND period = ? AND since < ?""",
            period,
            period.since(now),
            key="server_id, period, since, player",
        )
    async with db.write() as session:
        # These would say when their owner was erased.
        for wait in ("next_daily", "next_rescue"):
            await session.run(f"UPDATE fingerprints SET {wait} = 0 WHERE {wait} BETWEEN 1 AND ?", now)
    while await _forget_a_server(db, now):
        pass
    await _delete_orphaned_ledgers(db)


async def _delete(db: Database, table: str, chosen: str, *values: object, key: str = "id") -> None:
    deleted = BATCH
    while deleted == BATCH:
        async with db.write() as session:
            await session.run(f"DELETE FROM {table} WHERE ({key}) IN ({chosen} LIMIT {BATCH})", *values)
            deleted = await session.value("SELECT changes()")


async def _forget_a_server(db: Database, now: float) -> bool:
    """One transaction, so that a server which adds the bot again finds all of its data or none."""
    async with db.write() as session:
        server_id = await session.value(
            """SELECT id FROM servers WHERE id > ? AND removed_at <= ?
               AND NOT EXISTS (SELECT 1 FROM tables WHERE server_id = servers.id AND closed_at IS NULL)""",
            NO_SERVER,
            now - REMOVED_SERVER_DAYS * DAY,
        )
        if server_id is None:
            return False
        await _release_members(session, server_id)
        for held in HOLDINGS:
            await session.run(f"DELETE FROM {held.table} WHERE {held.of_server}", server_id)
        await _orphan_ledger(session, server_id)
        await session.run("DELETE FROM servers WHERE id = ?", server_id)
        await scrubbing.rebuild(session, scrubbing.IDENTITIES)
    return True


async def _release_members(session: Session, server_id: ServerId) -> None:
    # A request to be erased is for every server, so it must outlive this one.
    await session.run(
        f"""INSERT OR IGNORE INTO erasures SELECT id FROM players WHERE discord_id IN (
                SELECT discord_id FROM erasures CROSS JOIN players ON id = player WHERE id IN ({MEMBERS}))""",
        server_id,
    )
    await session.run(
        """DELETE FROM preferences WHERE discord_id IN (SELECT discord_id FROM players WHERE server_id = ?1)
           AND NOT EXISTS (
               SELECT 1 FROM players WHERE discord_id = preferences.discord_id AND server_id <> ?1)""",
        server_id,
    )


async def _orphan_ledger(session: Session, server_id: ServerId) -> None:
    """A ledger is too long for one transaction, so it moves to a nameless server, with an id below zero."""
    nameless = await session.value(
        "INSERT INTO servers (id, removed_at) SELECT min(min(id), 0) - 1, 0 FROM servers RETURNING id"
    )
    # Only a mint may go below zero, as any account might while its transfers are being taken away.
    await session.run(
        "UPDATE accounts SET server_id = ?, kind = 'mint', owner = id WHERE server_id = ?",
        nameless,
        server_id,
    )


async def _delete_orphaned_ledgers(db: Database) -> None:
    await _delete(
        db,
        "transfers",
        "SELECT transfers.id FROM accounts CROSS JOIN transfers ON source = accounts.id WHERE server_id < 0",
    )
    await _delete(db, "accounts", "SELECT id FROM accounts WHERE server_id < 0")
    await _delete(db, "servers", "SELECT id FROM servers WHERE id < 0")
