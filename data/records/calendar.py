"""A server's days, in its time zone.

A change of zone never changes today's date or cuts today short: the day ends once it is over in both zones.
So a date never comes round twice, and whatever is paid or counted by date needs no mending.
"""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from data.database import Session
from data.ids import ServerId

DAY = 86_400
UTC = "UTC"
FIRST_ZONE, LAST_ZONE = "Etc/GMT-14", "Etc/GMT+12"
"""Where a day begins soonest, and latest."""
_EPOCH = date(1970, 1, 1)


def date_at(now: float, zone: str) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).date()


def midnight(day: date, zone: str) -> int:
    """The day's first instant, even where summer time skips or repeats that hour."""
    return int(datetime.combine(day, time(), ZoneInfo(zone)).timestamp())


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    LAST_WEEK = "last_week"
    MONTH = "month"
    LAST_MONTH = "last_month"
    ALL = "all"

    @property
    def running(self) -> "Period":
        """What it was called while it was being added to."""
        return Period(self.removeprefix("last_"))

    def first_day(self, today: date) -> date:
        match self:
            case Period.DAY:
                return today
            case Period.WEEK:
                return today - timedelta(days=today.weekday())
            case Period.MONTH:
                return today.replace(day=1)
            case Period.LAST_WEEK | Period.LAST_MONTH:
                return self.running.first_day(self.running.first_day(today) - timedelta(days=1))
        return _EPOCH

    def since(self, now: float, zone: str = UTC) -> int:
        """When it began in that zone. `calendar.today` also allows for a server's change of zone."""
        return 0 if self is Period.ALL else midnight(self.first_day(date_at(now, zone)), zone)

    def key(self, today: date) -> int:
        """What its totals are stored under: its first date, as a UTC midnight, so the same in every zone."""
        return midnight(self.first_day(today), UTC)


RUNNING = tuple(period for period in Period if period is period.running)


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
