"""When a tournament starts, as people type it."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from data.records.periods import DAY
from engine.refusal import Refusal

LONGEST_TEXT = 60
FURTHEST_DAYS = 90

# One thread, since dateparser keeps its settings in shared objects.
_READER = ThreadPoolExecutor(1, "dates")
_DOTTED = re.compile(r"(?<![\d.])(\d{1,2})[.h]([0-5]\d)(?![\d.]| ?(?:h|m|day))")
_TIME_OF_DAY = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|noon|midday|midnight")
_SPAN = re.compile(r"(in )?(([\d.]+|[a-z]+ ) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?|weeks?),? ?(and )?)+")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)")
_DAY_NAME = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_WEEKLY = re.compile(rf"(?:(?:every|each) (?P<every>{_DAY_NAME})|(?P<day>{_DAY_NAME}day)s)(?P<time>\b.*)")


class StartReason(StrEnum):
    START_UNREADABLE = auto()
    START_HAS_PASSED = auto()
    START_TOO_FAR = auto()
    WEEKLY_NEEDS_A_START = auto()


def without_every(text: str) -> str | None:
    """The start in "every Friday 8pm" or "Fridays at 8pm". None if the text is not weekly."""
    found = _WEEKLY.fullmatch(" ".join(text.lower().split()))
    return (found["every"] or found["day"]) + found["time"] if found else None


async def read_start(text: str, zone: str, now: float) -> datetime:
    """Off the event loop, since loading dateparser takes a third of a second."""
    return await asyncio.get_running_loop().run_in_executor(_READER, start_meant, text, zone, now)


def start_meant(text: str, zone: str, now: float) -> datetime:
    """In the zone. dateparser makes up a time of day where none is typed, so one, or a span, is required."""
    typed = _DOTTED.sub(r"\1:\2", " ".join(text.lower().split())).replace("half an hour", "30 minutes")
    here, start = datetime.fromtimestamp(now, ZoneInfo(zone)), None
    # 3/4 is a different day on each side of the Atlantic.
    if len(text) <= LONGEST_TEXT and not re.search(r"\d/\d", typed):
        if _TIME_OF_DAY.search(typed):
            start = _by_the_clock(typed, here)
        elif _SPAN.fullmatch(typed) and (later := _parse(typed, here.astimezone(UTC))):
            start = later.replace(tzinfo=UTC).astimezone(here.tzinfo)
    if start is None:
        raise Refusal(StartReason.START_UNREADABLE)
    if not now < start.timestamp() <= now + FURTHEST_DAYS * DAY:
        reason = StartReason.START_TOO_FAR if start.timestamp() > now else StartReason.START_HAS_PASSED
        raise Refusal(reason, name=f"<t:{max(int(start.timestamp()), 0)}:f>", count=FURTHEST_DAYS)
    return start


def _by_the_clock(typed: str, here: datetime) -> datetime | None:
    # On a Friday, dateparser takes "Friday" for next week's even if tonight is still to come.
    days_back = (
        (1, 0) if _WEEKDAY.search(typed) and not re.search("next|to(day|night|morrow)", typed) else (0,)
    )
    for days in days_back:
        base = here - timedelta(days)
        start = _parse(typed, base)
        if start and start.tzinfo:
            # It names a zone of its own, whose date may not be the server's.
            start = _parse(typed, base.astimezone(start.tzinfo), str(start.tzname()))
        if start is None or not 1970 < start.year < 9000:
            return None
        start = start.astimezone(here.tzinfo) if start.tzinfo else start.replace(tzinfo=here.tzinfo)
        if start.timestamp() > here.timestamp():
            break
    return start


def _parse(typed: str, base: datetime, zone: str = "UTC") -> datetime | None:
    """On the wall clock of `base`, unless the text names a zone."""
    from dateparser import parse

    return parse(
        typed,
        languages=["en"],
        settings={
            "RELATIVE_BASE": base.replace(tzinfo=None),
            "PREFER_DATES_FROM": "future",
            "TIMEZONE": zone,
        },
    )
