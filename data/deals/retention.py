"""How long the weekly deals are kept."""

from dataclasses import replace
from datetime import date, timedelta

from data import batches, tables
from data.database import Database, Session
from data.games import GAMES
from data.records.calendar import DAY, UTC, Period, midnight
from data.table_record import TableRecord
from engine.game import Closing

KEPT_WEEKS = 5
"""From a week's Monday."""

_UNFINISHED_TABLES = """SELECT id FROM tables WHERE closed_at IS NULL
    AND mode = 'deals' AND json_extract(mode_fields, '$.monday') < ?1 AND saved_at < ?2 LIMIT ?3"""
# After a long time down, a week may be old and still be owed its result.
_OLD_AND_CLOSED = """week < ?1 AND NOT EXISTS (
    SELECT 1 FROM weeks WHERE (weeks.server_id, monday) = ({0}.server_id, week) AND closed_at IS NULL)"""


async def sweep(db: Database, today: date) -> None:
    """No server's date may be earlier than `today`."""
    monday = Period.WEEK.first_day(today)
    await batches.repeat(db, lambda session: _stop_unfinished(session, monday, midnight(today, UTC)))
    long_ago = str(monday - timedelta(weeks=KEPT_WEEKS - 1))
    await batches.delete_all(
        db,
        ("deal_fingerprints", "week < ?", str(monday)),
        *((table, _OLD_AND_CLOSED.format(table), long_ago) for table in ("deal_entries", "deal_weeks")),
    )


async def _stop_unfinished(session: Session, monday: date, now: float) -> bool:
    """Closed and not yet deleted, so that a late press can be told that its week is over."""
    size = batches.size_for("tables")
    found = await session.rows(_UNFINISHED_TABLES, str(monday), now - DAY, size)
    for (table_id,) in found:
        record = await tables.find(session, table_id)
        if isinstance(record, TableRecord):
            stopped = GAMES[record.game].rules.close(record.table, Closing.STOPPED)
            await tables.save(
                session, record, replace(record, table=stopped, version=record.version + 1), now
            )
        elif record:
            await tables.void_frozen(session, record, now)
    return len(found) == size
