"""Deleting what has had its time, in transactions short enough that no move waits for long."""

import json
from collections.abc import Iterable
from functools import partial

from data import batches
from data.database import Database, Session
from data.ids import NO_SERVER, ServerId
from data.players import BEING_FORGOTTEN
from data.privacy import forgetting
from data.records.periods import DAY, Period

HISTORY_DAYS = 30
CLOSED_TABLE_DAYS = 7
PRIVATE_GAME_DAYS = 90
REMOVED_SERVER_DAYS = 30


async def note_servers(session: Session, present: Iterable[ServerId], now: float) -> None:
    """Start the wait for each server that the bot is no longer in, and end it for each that it is."""
    await session.run(
        """UPDATE servers SET removed_at = iif(removed_at IS NULL, ?, NULL)
           WHERE id > ? AND removed_at IS NOT ?
               AND (removed_at IS NULL) <> (id IN (SELECT value FROM json_each(?)))""",
        int(now),
        NO_SERVER,
        BEING_FORGOTTEN,
        json.dumps(list(present)),
    )


async def note_server(session: Session, server_id: ServerId, removed_at: float | None) -> None:
    await session.run(
        "UPDATE servers SET removed_at = ? WHERE id = ? AND removed_at IS NOT ?",
        removed_at and int(removed_at),
        server_id,
        BEING_FORGOTTEN,
    )


async def sweep(db: Database, now: float) -> None:
    """Safe to stop at any point: the next sweep carries on."""
    await batches.repeat(db, partial(forgetting.step, removed_by=now - REMOVED_SERVER_DAYS * DAY))
    await _delete(db, "rounds", "ended_at < ?", now - HISTORY_DAYS * DAY)
    await _delete(
        db,
        "tables",
        "closed_at < ? AND id NOT IN (SELECT table_id FROM deliveries)",
        now - CLOSED_TABLE_DAYS * DAY,
    )
    await _delete(db, "tables", "player IS NOT NULL AND saved_at < ?", now - PRIVATE_GAME_DAYS * DAY)
    for period in Period:
        await _delete(
            db,
            "standings",
            "server_id IN (SELECT id FROM servers) AND period = ? AND since < ?",
            period,
            period.since(now),
        )
    for wait in ("next_daily", "next_rescue"):
        await batches.repeat(db, partial(_clear_past_waits, wait, now))


async def _delete(db: Database, table: str, where: str, *values: object) -> None:
    await batches.repeat(db, lambda session: batches.delete(session, table, where, *values))


async def _clear_past_waits(wait: str, now: float, session: Session) -> bool:
    """They would say when their owner was erased."""
    cleared = await session.rows(
        f"""UPDATE fingerprints SET {wait} = 0 WHERE (server_id, digest) IN (
                SELECT server_id, digest FROM fingerprints WHERE {wait} > 0 AND {wait} <= ? LIMIT ?)
            RETURNING 1""",
        now,
        batches.ROWS,
    )
    return len(cleared) == batches.ROWS
