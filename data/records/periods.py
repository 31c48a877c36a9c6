"""The spans of time that boards cover. Days turn at midnight UTC, and weeks on Monday."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum

DAY = 86_400


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def since(self, now: float) -> int:
        """When the present one began."""
        today = datetime.fromtimestamp(now // DAY * DAY, UTC)
        starts = {
            Period.DAY: today,
            Period.WEEK: today - timedelta(days=today.weekday()),
            Period.MONTH: today.replace(day=1),
        }
        return int(starts[self].timestamp()) if self in starts else 0
