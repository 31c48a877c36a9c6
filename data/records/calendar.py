"""A server's days, in its time zone.

A change of zone never changes today's date or cuts today short: the day ends once it is over in both zones.
So a date never comes round twice, and whatever is paid or counted by date needs no mending.
"""

from dataclasses import dataclass
from datetime import date, timedelta

from data.database import Session
from data.ids import ServerId
from data.records.periods import UTC, date_at, midnight


@dataclass(frozen=True)
class Day:
    date: date
    began: int
    ends: int


async def today(session: Session, server_id: ServerId, now: float) -> Day:
    # Every round's end asks, so the zone is read without the rest of the settings.
    row = await session.row(
        """SELECT iif(json_valid(settings), json_extract(settings, '$.zone'), NULL),
                  changed_on, day_began, day_ends FROM servers WHERE id = ?""",
        server_id,
    )
    zone, changed_on, began, ends = row or ("", "", 0, 0)
    if began <= now < ends:
        return Day(date.fromisoformat(changed_on), began, ends)
    zone = zone or UTC
    local = date_at(now, zone)
    return Day(local, max(midnight(local, zone), ends if ends <= now else 0), _end_of(local, zone))


async def keep_today(session: Session, server_id: ServerId, new_zone: str, now: float) -> None:
    """Call it before the new zone is saved."""
    day = await today(session, server_id, now)
    await session.run(
        """INSERT INTO servers (id, changed_on, day_began, day_ends) VALUES (?1, ?2, ?3, ?4)
           ON CONFLICT DO UPDATE SET changed_on = ?2, day_began = ?3, day_ends = ?4""",
        server_id,
        day.date.isoformat(),
        day.began,
        max(day.ends, _end_of(day.date, new_zone)),
    )


def _end_of(day: date, zone: str) -> int:
    return midnight(day + timedelta(days=1), zone)
