"""Ways of writing a known instant. They share no words or tables with the reader."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

NAMES = {
    "America/New_York": [
        "ET",
        "EST",
        "EDT",
        "Eastern",
        "eastern standard time",
        "New York time",
        "US/Eastern",
    ],
    "America/Chicago": ["CT", "CST", "central time", "Chicago time"],
    "America/Los_Angeles": ["PT", "PST", "PDT", "Pacific time", "America/Los_Angeles"],
    "America/Sao_Paulo": ["BRT", "São Paulo time", "UTC-3"],
    "Europe/London": ["UK time", "BST", "London time", "(UK)"],
    "Europe/Berlin": ["CET", "CEST", "Berlin", "Paris time"],
    "Asia/Kolkata": ["India time", "UTC+5:30"],
    "Asia/Tokyo": ["JST", "GMT+9", "UTC +09:00"],
    "Australia/Sydney": ["AEDT", "Sydney time"],
    "Pacific/Auckland": ["NZT", "NZ time"],
    "UTC": ["UTC", "Z", "utc+0"],
}
SHARED_LETTERS = {
    "Asia/Kolkata": "IST",
    "Europe/Dublin": "IST",
    "Asia/Jerusalem": "IST",
    "America/Phoenix": "MST",
    "America/Denver": "MST",
    "Europe/London": "GMT",
    "UTC": "GMT",
}
LOCAL_RIVALS = {
    "Asia": {"BST", "CST"},
    "Australia": {"CST", "central time", "EST", "EDT", "Eastern", "eastern standard time"},
    "Europe": {"central time"},
}
"""Names that may mean a place nearer home as well."""
ZONES = sorted({*NAMES, *SHARED_LETTERS, "Australia/Lord_Howe", "America/St_Johns"})


@cache
def awkward_days(zone, year):
    """The last day of each month, and each day on which the clocks change, at noon."""
    noons = [datetime(year, 1, 1, 12, tzinfo=ZoneInfo(zone)) + timedelta(days) for days in range(366)]
    return [
        noon
        for noon in noons
        if (noon + timedelta(1)).day == 1 or noon.utcoffset() != (noon - timedelta(1)).utcoffset()
    ]


def _ordinal(day):
    return f"{day}{'th' if 3 < day < 21 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"


def clocks(start):
    """Those that leave no doubt, and those that may."""
    hour, minute, half = start.hour % 12 or 12, f"{start:%M}", "am" if start.hour < 12 else "pm"
    clear, doubtful = [], [f"{hour}:{minute}", f"{hour}.{minute}", f"at {hour}{minute}"]
    twelve = [f"{hour}:{minute}{half}", f"{hour}.{minute} {half}", f"{hour:02}:{minute} {half[0]}.m."]
    if not start.minute:
        twelve += [f"{hour}{half}", f"{hour} {half.upper()}", f"@ {hour}{half}"]
        doubtful += [f"at {hour}", f"{hour} o'clock"]
    if start.minute == 30:
        twelve.append(f"half past {hour} {half}")
    (clear if start.hour else doubtful).extend(twelve)
    (doubtful if 10 <= start.hour <= 12 else clear).extend([f"{start:%H:%M}", f"{start:%Hh%M}"])
    if (start.hour, start.minute) == (12, 0):
        clear += ["noon", "midday"]
    if start.hour >= 5:
        part = "morning" if start.hour < 12 else "afternoon" if start.hour < 18 else "evening"
        clear += [f"{hour}:{minute} in the {part}"]
    if start.hour >= 18:
        clear += [f"night {hour}:{minute}", f"evening at {hour}.{minute}", f"{hour}:{minute} at night"]
    return clear, doubtful


def days(start, here):
    """As `clocks`. Those that are weekly begin with "every" or end in "days"."""
    ahead, day, month = (start.date() - here.date()).days, start.day, start.month
    clear = [
        f"{day} {start:%B}",
        f"{start:%b} {day},",
        f"{start:%A}, {start:%B} {_ordinal(day)}, {start.year}",
        f"{start:%a} the {_ordinal(day)} of {start:%b}",
        f"{start:%Y-%m-%d}",
    ]
    figures = [f"{day}/{month}", f"{month}/{day}", f"{start:%d.%m.%Y}", f"{start:%m/%d/%y}"]
    doubtful = [] if day > 12 else figures
    clear += figures if day > 12 else []
    wall_clock, now = start.replace(tzinfo=None), here.replace(tzinfo=None)
    if now < wall_clock < now + timedelta(hours=23):
        clear += 3 * [""]
    if now < wall_clock < now + timedelta(7, -3600):
        weekday = [f"{start:%A}", f"on {start:%a}", f"this {start:%A}", f"every {start:%A}", f"{start:%A}s"]
        clear += 3 * weekday
    if 0 < ahead < 14:
        doubtful.append(f"next {start:%A}")
    if ahead < 28:
        clear.append(f"the {_ordinal(day)}")
    if ahead in (0, 1):
        # Before bed, the day that has begun is still "tomorrow".
        (doubtful if here.hour < 4 else clear).extend(5 * [("today", "tomorrow")[ahead]])
        doubtful += 10 * ["tomorrow"] if here.hour < 3 else []
    return clear, doubtful


def phrasing(rng, start, now, home):
    """What is typed in a server whose zone is `home`, whether it is clear, and whether it is weekly."""
    zone = str(start.tzinfo)
    clear_names = [*NAMES.get(zone, []), zone, *(["", "", "", f"{start:%Z}"] if zone == home else [])]
    names = [one for one in clear_names if not one.startswith(("+", "-"))], [SHARED_LETTERS.get(zone, zone)]
    clear, chosen = rng.random() < 0.7, []
    for plain, doubtful in (days(start, datetime.fromtimestamp(now, start.tzinfo)), clocks(start), names):
        chosen.append(rng.choice(plain if clear else plain + 3 * doubtful))
    day, clock, name = chosen
    text = rng.choice([f"{day} {clock} {name}", f"{clock} {name} {day}", f" {day}  -  {clock} {name}."])
    twice = start.replace(fold=1).timestamp() > start.replace(fold=0).timestamp()
    rival = name in LOCAL_RIVALS.get(home.partition("/")[0], ())
    weekly = day.startswith("every") or day.endswith("days")
    return rng.choice([str, str.lower, str.upper])(text), clear and not (twice or rival), weekly
