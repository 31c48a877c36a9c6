"""Times of day and time zones, as people type them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from difflib import get_close_matches
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files
from unicodedata import normalize
from zoneinfo import ZoneInfo

from engine.refusal import Refusal

_TIME = re.compile(r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-5][0-9])|h)?(?:(?P<half>[ap])\.?m?\.?)?")
_REGIONS = ("Etc/", "US/", "Canada/", "Brazil/", "Chile/", "Mexico/")
"""Their zones have names such as Eastern, which is not one place."""
_NAMED = {"midnight": "0", "noon": "12", "midday": "12"}
_OFFSET = re.compile(r"(?:utc|gmt)?(?P<sign>[-+])(?P<hours>[0-9]{1,2})(?::?00)?")
_LONGEST_ZONE = 40
_WELL_KNOWN = (
    "UTC",
    "Europe/London",
    "Europe/Berlin",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "America/Sao_Paulo",
    "Africa/Johannesburg",
    "Asia/Kolkata",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Pacific/Auckland",
)


class TimeReason(StrEnum):
    BAD_TIME_OF_DAY = auto()
    UNKNOWN_ZONE = auto()
    NEARLY_A_ZONE = auto()


def _squeezed(text: str) -> str:
    plain = normalize("NFKD", text.replace("−", "-")).encode("ascii", "ignore").decode()
    return "".join(plain.lower().replace("_", " ").split())


def read_time_of_day(text: str, field: str) -> int:
    """Minutes after midnight, from "22:30", "10.30 pm", "7" or "midnight"."""
    typed = _squeezed(text)
    if found := _TIME.fullmatch(_NAMED.get(typed, typed)):
        hour, minute = int(found["hour"]), int(found["minute"] or 0)
        if found["half"] and 1 <= hour <= 12:
            return (hour % 12 + (12 if found["half"] == "p" else 0)) * 60 + minute
        if not found["half"] and hour * 60 + minute <= 24 * 60:
            return hour % 24 * 60 + minute
    raise Refusal(TimeReason.BAD_TIME_OF_DAY, name=field)


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def read_zone(text: str) -> str:
    """A zone's key, from "Europe/London", "new york" or "UTC+2"."""
    typed = _squeezed(text)
    if offset := _OFFSET.fullmatch(typed):
        # These zones are named with the opposite sign.
        typed = f"etc/gmt{'-' if offset['sign'] == '+' else '+'}{int(offset['hours'])}"
    if zone := _zones().get(typed):
        return zone
    if likely := _short_names().get(typed):
        raise Refusal(TimeReason.NEARLY_A_ZONE, name=zone_name(likely))
    if near := get_close_matches(typed, _zones(), n=1, cutoff=0.8):
        raise Refusal(TimeReason.NEARLY_A_ZONE, name=zone_name(_zones()[near[0]]))
    raise Refusal(TimeReason.UNKNOWN_ZONE)


def zone_name(zone: str) -> str:
    """As `read_zone` takes it back."""
    offset = zone.removeprefix("Etc/GMT")
    return zone.replace("_", " ") if offset == zone else "UTC" + offset.translate(str.maketrans("+-", "-+"))


def zones_like(text: str) -> list[str]:
    """What someone who has typed this much may mean, likeliest first."""
    typed, zones = _squeezed(text[:_LONGEST_ZONE]), _zones()
    if not typed:
        return list(_WELL_KNOWN)
    if _OFFSET.fullmatch(typed):
        with suppress(Refusal):
            return [read_zone(typed)]
    found = [name for name in zones if typed in name and not name.startswith("etc/")]
    found.sort(key=lambda name: (name != typed, not name.startswith(typed), zones[name] not in _WELL_KNOWN))
    likely = [_short_names()[typed]] if typed in _short_names() else []
    spelled = [zones[name] for name in found or get_close_matches(typed, zones, cutoff=0.7)]
    return list(dict.fromkeys(likely + spelled))


@cache
def _short_names() -> Mapping[str, str]:
    """Such as EST and Eastern. They are only suggested, since several places share each."""
    winter_and_summer = (
        datetime(2025, month, 1, tzinfo=ZoneInfo(zone)) for zone in _WELL_KNOWN for month in (1, 7)
    )
    letters = {f"{at:%Z}".lower(): str(at.tzinfo) for at in winter_and_summer if f"{at:%Z}".isalpha()}
    american = {name[3:]: zone for name, zone in _zones().items() if name.startswith("us/")}
    return {name: zone for name, zone in (letters | american).items() if name not in _zones()}


@cache
def _zones() -> Mapping[str, str]:
    """Not short names such as EST: those zones have no summer time, and people mean one that has."""
    keys = [key for key in (files("tzdata") / "zones").read_text().split() if "/" in key]
    cities = {_squeezed(key.rpartition("/")[2]): key for key in keys if not key.startswith(_REGIONS)}
    return {**cities, **{_squeezed(key): key for key in keys}, "utc": "UTC", "gmt": "UTC"}
