"""The spans of time that boards cover. Days turn at midnight, and weeks on Monday."""

from datetime import date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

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
