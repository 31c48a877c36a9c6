"""The one reader of typed times: waits, times of day and dates.

`meanings` puts the typed words into the code's own, so "Fridays 8 p.m." becomes "WEEKLY WEEKDAY_5 8 PM".
Everything else reads those, and reads nothing unless it can account for them all.
"""

import re
from collections.abc import Mapping

from bot.ui.word_lists import folded, word_lists
from bot.ui.zones import zones_by_name
from data.records.calendar import DAY

LONGEST_TEXT = 100

TimeParts = Mapping[str, str]
"""The hour, day, zone and so on that were typed, under the names of the groups in `_SHAPES`."""

_TOKEN = re.compile(r"<t:\d+(?::[a-z])?>|[-+.]?\d+(?:[-:.,/]\d+)*|[^\W\d]+|\S")
_PUNCTUATION = dict.fromkeys(",.:!?()-–—`'\"“”", "NOTHING")
_LONGEST_PHRASE = 7

_SECONDS = {"SECONDS": 1, "MINUTES": 60, "HOURS": 3600, "DAYS": DAY, "WEEKS": 7 * DAY}
_SPAN = rf"(\d{{1,9}}|\d{{0,9}}[.,]\d\d?) ({'|'.join(_SECONDS)})"

_HOURS = {"MORNING": range(12), "AFTERNOON": range(12, 20), "EVENING": range(16, 25), "NIGHT": range(16, 30)}
"""Friday night runs into Saturday."""

_HOUR, _MINUTE, _DAY = r"(?P<hour>\d\d?)", r"(?P<minute>[0-5]\d)", r"(?P<day>\d\d?)"
_MONTH, _YEAR, _WEEKDAY = r"MONTH_(?P<month>\d+)", r"(?P<year>20\d\d)", r"WEEKDAY_(?P<weekday>\d)"
_SHAPES = (
    r"<t:(?P<instant>\d{1,10})(?::.)?>",
    r"(?P<weekly>EVERY(?: WEEKLY)?(?= WEEKDAY_\d)|WEEKLY)",
    rf"(?P<next>NEXT) {_WEEKDAY}",
    rf"{_WEEKDAY} (?P<next>NEXT)",
    r"IN (?P<days>\d\d?) DAYS",
    r"IN (?P<weeks>\d\d?) WEEKS",
    # "A week on Friday" and "two weeks tomorrow".
    r"(?P<weeks_later>\d\d?) WEEKS(?= WEEKDAY_| DAY_)",
    # Dates in figures. Unless the year leads, `first` and `second` are a day and a month in either order.
    rf"{_YEAR}[-./](?P<month>\d\d?)[-./]{_DAY}",
    r"(?P<first>\d\d?)[-./](?P<second>\d\d?)[-./](?P<year>(?:20)?\d\d)",
    r"(?P<first>\d\d?)/(?P<second>\d\d?)",
    r"(?P<first>\d\d?)\.(?P<second>\d\d?)(?= (?:AT )?\d\d?(?::|\.\d\d| AM| PM| HOURS))",
    # Numbers that are plainly a time of day go before those that are beside a month, and other numbers after.
    rf"{_HOUR}(?::| HOURS ){_MINUTE}(?::00)?",
    rf"{_HOUR}(?:\.?{_MINUTE})?(?= AM| PM| OCLOCK| HOURS)",
    rf"AT {_HOUR}(?:\.?{_MINUTE})?",
    rf"{_DAY}(?: TH)? {_MONTH}(?: {_YEAR})?",
    rf"{_MONTH} {_DAY}(?: TH)?(?: {_YEAR})?",
    rf"{_DAY} TH",
    rf"{_HOUR}\.?{_MINUTE}",
    r"(?P<hour>0?[1-9]|1[0-2])",
    _WEEKDAY,
    r"DAY_(?P<days>-?\d)",
    r"SHIFT_(?P<shift>-?\d+)",
    r"(?P<half>AM|PM)",
    rf"(?P<part>{'|'.join(_HOURS)})",
    r"ZONE_(?P<zones>\S+)",
)


def meanings(text: str, home: str | None = None) -> str:
    """A word that is not known stays as it is, in lower case. `home` is the server's zone."""
    if len(text) > LONGEST_TEXT:
        return ""
    known = _PUNCTUATION | {
        " ".join(_TOKEN.findall(folded(word))): meaning
        for meaning, words in word_lists("time_words.word").items()
        for word in words
    }
    tokens, zones, found = _TOKEN.findall(folded(text)), zones_by_name(home), []
    while tokens:
        for length in range(_LONGEST_PHRASE, 0, -1):
            phrase = " ".join(tokens[:length])
            # Zones' names have no spaces, but "UTC+1 2 May" is not in UTC+12.
            places = zones.get(re.sub(r"(?<!\d) ", "", phrase))
            if meaning := known.get(phrase) or (places and "ZONE_" + ",".join(places)):
                break
        found.append(meaning or tokens[0])
        del tokens[:length]
    return " ".join(meaning for meaning in found if meaning != "NOTHING")


def wait_in(meant: str) -> int | None:
    """Seconds, from "in 2 hours", "1h30" or "half an hour"."""
    meant = re.sub(r"(?<=HOURS )[0-5]\d$", r"\g<0> MINUTES", meant)
    if not re.fullmatch(rf"(?:IN )?(?:{_SPAN} ?)+", meant):
        return None
    spans = re.findall(_SPAN, meant)
    return round(sum(float(number.replace(",", ".")) * _SECONDS[unit] for number, unit in spans))


def turn_length(text: str) -> int | None:
    """Seconds, from "2m", "1 day per move" or "daily". A bare number is seconds."""
    meant = meanings(text).removesuffix(" A_TURN")
    return wait_in(meant if " " in meant else f"{meant} SECONDS")


def parts_in(meant: str) -> TimeParts:
    """Empty if any word or number is left over, as happens when two hours or two days are given."""
    parts: dict[str, str] = {}
    spare = {"AT", "OCLOCK", "HOURS"}
    for shape in _SHAPES:
        if found := re.search(rf"(?<!\S){shape}(?!\S)", meant):
            named = {name: value for name, value in found.groupdict().items() if value}
            if not named.keys() & parts.keys():
                parts |= named
                meant = meant[: found.start()] + meant[found.end() + 1 :]
                # A word may be said twice, as in "UK time (BST)".
                spare |= {word for word in found[0].split() if word[0].isalpha()}
    return parts if spare.issuperset(meant.split()) else {}


def minutes_in(parts: TimeParts) -> list[int]:
    """Each time that agrees with the parts, in minutes after midnight. "Friday night at 1" is 25 hours."""
    hour, minute, half = int(parts["hour"]), int(parts.get("minute", 0)), parts.get("half")
    if hour * 60 + minute > 24 * 60:
        return []
    # 07:30 is on the 24-hour clock, unless something else says which half of the day is meant.
    either = 1 <= hour <= 12 and bool(half or "part" in parts or not parts["hour"].startswith("0"))
    within = _HOURS[parts["part"]] if "part" in parts else range(25) if either else [hour]
    return [
        60 * one + minute + int(parts.get("shift", 0))
        for one in within
        if (one - hour) % (12 if either else 24) == 0 and half in (None, "AM" if one % 24 < 12 else "PM")
    ]


def times_of_day(text: str) -> list[int]:
    """Each likely reading of "22:30", "7" or "11 at night", in minutes after midnight."""
    parts = parts_in("AT " + meanings(text))
    if "hour" not in parts or parts.keys() - {"hour", "minute", "shift", "half", "part"}:
        return []
    return list(dict.fromkeys(minutes % (24 * 60) for minutes in minutes_in(parts)))


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
