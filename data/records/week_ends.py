"""Closing a week that is over: its places and their season points, a batch of people at a time."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

from data import batches, players, resets, servers
from data.database import Database, Reader, Session
from data.ids import ServerId
from data.records import calendar, seasons, weeks
from data.records.calendar import FIRST_ZONE, Period, date_at
from data.records.seasons import Earned
from data.records.weeks import Placing

_IT = "WHERE server_id = ?1 AND monday = ?2"


async def close_ended(db: Database, now: float) -> None:
    """Safe to stop at any point, since no one is given their points twice."""
    async with db.read(Reader.LONG) as session:
        rows = await session.rows(
            "SELECT server_id, monday FROM weeks WHERE closed_at IS NULL AND monday < ? ORDER BY monday",
            str(Period.WEEK.first_day(date_at(now, FIRST_ZONE))),
        )
        unclosed = [(server_id, date.fromisoformat(monday)) for server_id, monday in rows]
        ended = [week for week in unclosed if await _can_close(session, *week, now)]
    for server_id, monday in ended:
        await _close(db, server_id, monday, now)


async def _can_close(session: Session, server_id: ServerId, monday: date, now: float) -> bool:
    over = weeks.sunday_of(monday) < (await calendar.today(session, server_id, now)).date
    return over and not await resets.under_way(session, server_id)


async def _close(db: Database, server_id: ServerId, monday: date, now: float) -> None:
    # A write first, so that a last deal which ended at the stroke of midnight is on disk before the count.
    async with db.write() as session:
        if not await _can_close(session, server_id, monday, now):
            return
        await session.run(f"UPDATE weeks SET placed = 0 {_IT}", server_id, str(monday))
    async with db.read(Reader.LONG) as session:
        scores = await session.rows(
            """SELECT player, total FROM deal_entries
               WHERE server_id = ? AND week = ? AND finished_at IS NOT NULL""",
            server_id,
            str(monday),
        )
    # Ranking a large server would hold up every press.
    placings = await asyncio.to_thread(weeks.placings, dict(scores))
    starts = iter(range(0, len(placings), batches.MEMBERS))
    await batches.repeat(db, partial(_step, server_id, monday, placings, starts, now))


async def _step(
    server_id: ServerId,
    monday: date,
    placings: Sequence[Placing],
    starts: Iterator[int],
    now: float,
    session: Session,
) -> bool:
    week = server_id, str(monday)
    if not await session.value(f"SELECT 1 FROM weeks {_IT} AND placed NOT NULL", *week):
        # A reset has taken it.
        return False
    if (start := next(starts, None)) is not None:
        await _award(session, server_id, monday, placings[start : start + batches.MEMBERS])
        return True
    if not placings:
        await session.run(f"DELETE FROM weeks {_IT}", *week)
        return False
    home = (await servers.settings(session, server_id)).home_channel
    await session.run(
        f"""UPDATE weeks SET closed_at = ?3, placed = ?4, winners = ?5, channels = ?6,
                post_at = iif(?6 = '[]', NULL, ?3) {_IT}""",
        *week,
        int(now),
        len(placings),
        sum(one.place == 1 for one in placings),
        json.dumps([home] if home else []),
    )
    return False


async def _award(session: Session, server_id: ServerId, monday: date, placings: Sequence[Placing]) -> None:
    """Each is given only what they lack, in case a kill or a wrong clock has them placed a second time."""
    people, earned = await players.people_among(session, (one.player for one in placings)), []
    for new in placings:
        old = await weeks.placing_of(session, server_id, monday, new.player)
        if new.player not in people or new == old:
            continue
        await session.run(
            "INSERT OR REPLACE INTO week_places VALUES (?, ?, ?, ?, ?, ?)",
            server_id,
            str(monday),
            new.player,
            new.place,
            new.score,
            new.points,
        )
        points, won = new.points, int(new.place == 1)
        if old:
            points, won = points - old.points, won - (old.place == 1)
        earned.append(Earned(new.player, points, new.place, weeks=not old, weeks_won=won))
    if earned:
        await seasons.add(session, server_id, weeks.season_of(monday), earned)
