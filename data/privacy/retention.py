"""Deleting what has had its time, in transactions short enough that no move waits for long."""

import json
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import partial

from data import batches, calls, challenges
from data.batches import Unwanted
from data.database import Database, Session
from data.deals import retention as deals
from data.ids import EVERYWHERE, ServerId
from data.players import BEING_FORGOTTEN
from data.privacy import forgetting
from data.records.calendar import DAY, LAST_ZONE, Period, date_at
from data.records.seasons import month_of

HISTORY_DAYS = 30
CLOSED_TABLE_DAYS = 7
PRIVATE_GAME_DAYS = 90
TOURNAMENT_DAYS = 30
REMOVED_SERVER_DAYS = 30
SEASON_YEARS = 2


async def note_servers(session: Session, present: Iterable[ServerId], now: float) -> None:
    """Start the wait for each server that the bot is no longer in, and end it for each that it is."""
    await session.run(
        """UPDATE servers SET removed_at = iif(removed_at IS NULL, ?, NULL)
           WHERE id > ? AND removed_at IS NOT ?
               AND (removed_at IS NULL) <> (id IN (SELECT value FROM json_each(?)))""",
        int(now),
        EVERYWHERE,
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
    # No server's date is earlier than this.
    today = date_at(now, LAST_ZONE)
    await batches.delete_all(db, *_old_games(now), *_old_standings(today), *_old_puzzles(now, today))
    await deals.sweep(db, today)
    await calls.sweep(db, now)
    for wait in ("next_daily", "next_rescue"):
        await batches.repeat(db, partial(_clear_past_waits, wait, now))


def _old_games(now: float) -> Iterator[Unwanted]:
    yield "rounds", "ended_at < ?", now - HISTORY_DAYS * DAY
    yield (
        "tables",
        "closed_at < ? AND id NOT IN (SELECT table_id FROM deliveries)",
        now - CLOSED_TABLE_DAYS * DAY,
    )
    yield "tables", "player IS NOT NULL AND saved_at < ?", now - PRIVATE_GAME_DAYS * DAY
    ended, long_ago = "ended_at < ? AND settled", now - TOURNAMENT_DAYS * DAY
    for part in ("tournament_scores", "tournament_entries", "tournament_tables"):
        yield part, f"tournament IN (SELECT id FROM tournaments WHERE {ended})", long_ago
    yield "tournaments", ended, long_ago
    yield "challenges", "made_at < ?", now - challenges.KEPT_DAYS * DAY


def _old_standings(today: date) -> Iterator[Unwanted]:
    past = "server_id IN (SELECT id FROM servers) AND period = ? AND since < ?"
    for period in (Period.DAY, Period.LAST_WEEK, Period.LAST_MONTH):
        yield "standings", past, period.running, period.key(today)
    yield "play_days", "day < ?", str(Period.WEEK.first_day(today))
    first_kept = today.replace(year=today.year - SEASON_YEARS, day=1)
    # A week goes with the season in which it ended, and first, since its points are counted there.
    old, monday = "monday < ? AND closed_at NOT NULL", str(Period.WEEK.first_day(first_kept))
    yield "week_places", f"(server_id, monday) IN (SELECT server_id, monday FROM weeks WHERE {old})", monday
    yield "weeks", old, monday
    yield (
        "season_points",
        "(server_id, month) IN (SELECT server_id, month FROM seasons WHERE month < ? AND closed_at NOT NULL)",
        month_of(first_kept),
    )


def _old_puzzles(now: float, today: date) -> Iterator[Unwanted]:
    yield "puzzle_attempts", "started_at < ?", now - HISTORY_DAYS * DAY
    # Sooner than its attempts, so that no answer is shown with some of its solvers missing.
    yield "puzzles", "day < ?", str(today - timedelta(days=HISTORY_DAYS - 3))
    yield "puzzle_fingerprints", "day < ?", str(today)


async def _clear_past_waits(wait: str, now: float, session: Session) -> bool:
    """They would show when their owner was erased. One is kept while its day lasts in the server's zone."""
    cleared = await session.rows(
        f"""UPDATE fingerprints SET {wait} = 0 WHERE (server_id, digest) IN (
                SELECT server_id, digest FROM fingerprints WHERE {wait} > 0 AND {wait} <= ?1
                    AND NOT EXISTS (SELECT 1 FROM servers
                                    WHERE id = server_id AND day_began < {wait} AND ?1 < day_ends)
                LIMIT ?2)
            RETURNING 1""",
        now,
        batches.ROWS,
    )
    return len(cleared) == batches.ROWS
