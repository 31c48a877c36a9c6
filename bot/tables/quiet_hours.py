"""Time that passes only outside someone's quiet hours."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from data.players import QuietHours

MOST_QUIET_HOURS = 10
MINUTES_IN_A_DAY = 24 * 60


def minutes_of(quiet: QuietHours) -> int:
    return (quiet.end - quiet.start) % MINUTES_IN_A_DAY


def after(start: float, seconds: float, quiet: QuietHours | None) -> float:
    """When that many waking seconds will have passed."""
    for falls_quiet, wakes in _spells(start, quiet):
        if start + seconds <= falls_quiet:
            break
        seconds -= max(falls_quiet - start, 0)
        start = wakes
    return start + seconds


def waking_seconds(start: float, end: float, quiet: QuietHours | None) -> float:
    seconds = end - start
    for falls_quiet, wakes in _spells(start, quiet):
        if falls_quiet >= end:
            break
        seconds -= min(wakes, end) - max(falls_quiet, start)
    return seconds


def is_quiet(at: float, quiet: QuietHours | None) -> bool:
    return not waking_seconds(at, at + 1, quiet)


def _spells(since: float, quiet: QuietHours | None) -> Iterator[tuple[float, float]]:
    """Each that has not ended by then. They follow the wall clock through a change to summer time."""
    if quiet is None:
        return
    zone = ZoneInfo(quiet.zone)
    midnight = datetime.combine(datetime.fromtimestamp(since, zone).date(), time(), zone)
    for day in count(-1):
        begins = midnight + timedelta(days=day, minutes=quiet.start)
        start, end = begins.timestamp(), (begins + timedelta(minutes=minutes_of(quiet))).timestamp()
        end = min(end, start + MOST_QUIET_HOURS * 3600)
        if end > max(since, start):
            yield start, end
