"""A typed start is read as it was meant, or the doubt is put as a question."""

from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.tournaments.start_time import StartReason, read_start
from engine.refusal import Refusal
from tests.bot.tournaments import phrasings

LONDON, NEW_YORK = "Europe/London", "America/New_York"
FRIDAY = "2026-03-27 15:00"
"""London's clocks go forward from 01:00 on the Sunday."""
JULY = "2027-07-07 15:00"


def at(wall_clock, zone=LONDON):
    return datetime.fromisoformat(wall_clock).replace(tzinfo=ZoneInfo(zone)).timestamp()


def readings(typed, now=FRIDAY, zone=LONDON):
    """On the server's clock, without the year."""
    starts = read_start(typed, zone, at(now, zone)).starts
    return [f"{datetime.fromtimestamp(start.timestamp(), ZoneInfo(zone)):%m-%d %H:%M}" for start in starts]


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        (
            "03-27 20:00",
            ["Friday 8pm", "20:00", "8pm tonight", "tonight at 8", "eight pm", "Fri at 20", "2000"],
        ),
        (
            "03-27 19:30",
            ["Friday night 7:30", "today 7:30", "half seven this evening", "8:30pm CET", "7.30p.m."],
        ),
        ("03-27 19:45", ["quarter to 8 tonight", "１９：４５", "\u200e19h45", "7:45\u202fPM"]),
        ("03-28 00:00", ["midnight", "Friday midnight", "tonight at 12", "12am", "Saturday 00:00"]),
        ("03-28 01:00", ["tonight 1am", "Friday night at 1", "tomorrow 1am"]),
        ("03-28 09:00", ["9am", "tomorrow morning at 9", "09:00"]),
        ("03-28 15:00", ["tomorrow afternoon at 3", "in 24 hours", "in a day"]),
        ("03-28 19:30", ["tomorrow 7.30pm", "tomorrow evening 7:30", "28/3 19:30", "Sat 3/28 730pm"]),
        ("04-02 20:00", ["thu 20.00", "Thurs 8pm", "in 6 days at 8pm", "2nd 8pm", "<t:1775156400:F>"]),
        ("04-03 14:00", ["friday 2pm", "next Friday at 2 PM", "Friday next week 14:00", "in a week at 2pm"]),
        ("04-03 19:30", ["3 April 19:30", "2026-04-03T18:30:00Z", "Friday 3/4 19:30", "Fr\u00ed 3.4. 19:30"]),
        ("03-27 17:00", ["in 2 hours", "2h", "two hours from now", "120 mins"]),
        ("03-27 16:30", ["in 1.5 hours", "1h30m", "in an hour and a half", "1 hour and 30 minutes"]),
        ("03-27 15:30", ["in half an hour", ".5h"]),
        ("03-29 16:00", ["in 48 hours", "48h", "in 1 day 24 hours", "in 47h60m"]),
        (
            "03-27 20:30",
            ["20h30", "20.30h", "2030 hrs", "in 5h30", '"Friday, around 8:30pm?"', "`<t:1774643400:F>`"],
        ),
        ("03-29 02:30", ["sunday 1:30am"]),
        ("04-04 20:00", ["a week on Saturday 8pm", "8pm a week tomorrow", "04.04 20.00"]),
        ("04-10 20:00", ["two weeks from today at 8pm", "a fortnight today 20:00"]),
        ("03-28 20:00", ["Sat 8pm Manchester", "Sat 9pm Munich time", "Sunday 1:30am Delhi"]),
    ],
)
def test_a_start_is_read_as_people_type_it(meant, typed):
    assert {text: readings(text) for text in typed} == {text: [meant] for text in typed}


@pytest.mark.parametrize(
    ("now", "typed", "meant"),
    [
        (FRIDAY, "Sundays at 7:30", ["03-29 07:30", "03-29 19:30"]),
        (FRIDAY, "8", ["03-27 20:00", "03-28 08:00"]),
        (FRIDAY, "9h", ["03-27 21:00", "03-28 00:00", "03-28 09:00"]),
        (FRIDAY, "1h30", ["03-27 16:30", "03-28 01:30", "03-28 13:30"]),
        (FRIDAY, "20h", ["03-27 20:00", "03-28 11:00"]),
        (FRIDAY, "Monday 12am", ["03-30 00:00", "03-31 00:00"]),
        (FRIDAY, "a week on Friday 8pm", ["04-03 20:00", "04-10 20:00"]),
        (FRIDAY, "next Saturday 8pm", ["03-28 20:00", "04-04 20:00"]),
        ("2027-03-01 12:00", "03.05.2027 20:00", ["03-05 20:00", "05-03 20:00"]),
        ("2027-01-02 12:00", "03.05.2027 20:00", ["03-05 20:00", "05-03 20:00"]),
        ("2027-03-01 12:00", "3/5 8pm", ["03-05 20:00", "05-03 20:00"]),
        ("2026-03-27 00:30", "tomorrow 8pm", ["03-27 20:00", "03-28 20:00"]),
        ("2026-10-23 12:00", "Sunday 01:30", ["10-25 01:30", "10-25 01:30"]),
    ],
)
def test_where_two_readings_are_likely_both_are_given(now, typed, meant):
    assert readings(typed, now) == meant


@pytest.mark.parametrize(
    ("zone", "typed", "meant"),
    [
        (NEW_YORK, "8pm ET", ["07-07 20:00"]),
        (NEW_YORK, "8pm EST", ["07-07 20:00"]),
        (NEW_YORK, "8pm CST", ["07-07 21:00"]),
        (NEW_YORK, "Friday 8pm UK time", ["07-09 15:00"]),
        (NEW_YORK, "Friday 8pm GMT", ["07-09 15:00", "07-09 16:00"]),
        (NEW_YORK, "Friday 8pm IST", ["07-09 10:30", "07-09 13:00", "07-09 15:00"]),
        (LONDON, "8pm GMT", ["07-07 20:00"]),
        (LONDON, "8pm UTC", ["07-07 21:00"]),
        ("Asia/Kolkata", "8pm IST", ["07-07 20:00"]),
        ("Europe/Dublin", "8pm IST", ["07-07 20:00"]),
        ("Asia/Shanghai", "8pm CST", ["07-07 20:00"]),
        ("Asia/Singapore", "Friday 8pm CST", ["07-09 20:00", "07-10 09:00"]),
        ("Australia/Sydney", "Friday 8pm EST", ["07-09 20:00", "07-10 10:00"]),
        ("Africa/Lagos", "8pm WAT", ["07-07 20:00"]),
        ("America/Phoenix", "8pm MST", ["07-07 20:00"]),
        ("America/Regina", "8pm Central", ["07-07 19:00", "07-07 20:00"]),
    ],
)
def test_a_zones_letters_mean_that_places_own_clock_and_the_servers_wins_a_tie(zone, typed, meant):
    assert readings(typed, JULY, zone) == meant


@pytest.mark.parametrize(
    ("now", "typed", "meant"),
    [
        ("2027-06-30 22:00", "20:00", "07-01 20:00"),
        ("2027-12-31 22:00", "midnight", "01-01 00:00"),
        ("2027-12-31 22:00", "2 Jan 8pm", "01-02 20:00"),
        ("2028-02-28 22:00", "tomorrow 8pm", "02-29 20:00"),
    ],
)
def test_a_months_last_day_is_like_any_other(now, typed, meant):
    assert readings(typed, now) == [meant]


@pytest.mark.parametrize(
    "typed",
    [
        "every Thurs 8pm",
        "8pm every Thursday",
        "Thursdays 20:00",
        "Thursday nights at 8",
        "weekly <t:1775156400>",
    ],
)
def test_a_weekly_start_is_known_wherever_it_says_so(typed):
    assert (readings(typed), read_start(typed, LONDON, at(FRIDAY)).weekly) == (["04-02 20:00"], True)


@pytest.mark.parametrize(
    ("reason", "typed"),
    [
        (StartReason.START_HAS_PASSED, ["yesterday 8pm", "today 9am", "2020-01-01 20:00", "<t:0>", "in 0m"]),
        (StartReason.START_TOO_FAR, ["1 march 8pm", "in 30 weeks", "999999999 weeks", "<t:9999999999>"]),
        (StartReason.START_NEEDS_A_TIME, ["friday", "tomorrow afternoon", "3 April", "3 April 2026"]),
        (StartReason.START_IS_NOW, ["now", "right now!", "ASAP"]),
        (StartReason.START_TOO_LONG, ["Friday 8pm" + " " * 6000]),
        (
            StartReason.START_WORD_UNKNOWN,
            [
                "banana 8pm",
                "in 1½ hours",
                "every other Friday 8pm",
                "not Friday 8pm",
                "8pm my time",
                "Easter Sunday 8pm",
                "明天 8pm",
            ],
        ),
        (
            StartReason.NO_SUCH_START,
            [
                "25:00",
                "31 April 8pm",
                "Monday 3 April 8pm",
                "tomorrow morning 8pm",
                "20:00 am",
                "today Monday 8pm",
            ],
        ),
        (
            StartReason.START_UNREADABLE,
            [
                *(
                    "",
                    "9" * 50 + " days",
                    "in -5 minutes",
                    "in 2 hours at 8pm",
                    "Friday 15",
                    "8:75pm",
                    "in 1 30",
                ),
                *("8-10pm", "8pm - 10pm", "8pm-10", "Friday and Saturday 8pm", "8pm ET 1am UK", "April 8pm"),
                *(
                    "every day 8pm",
                    "daily",
                    "every night 8pm",
                    "every 3rd Friday 8pm",
                    "next 8pm",
                    "<t:1775156400> ET",
                ),
            ],
        ),
    ],
)
def test_a_word_or_number_that_is_left_over_or_disagrees_is_refused_with_the_cause(reason, typed):
    for text in typed:
        with pytest.raises(Refusal) as refused:
            read_start(text, LONDON, at(FRIDAY))
        assert refused.value.reason is reason, text


@pytest.mark.parametrize("home", phrasings.ZONES)
def test_a_known_instant_is_read_right_or_asked_about_and_a_clear_one_is_not_asked_about(home):
    rng = Random(home)
    for _ in range(100):
        zone = rng.choice([home, rng.choice(phrasings.ZONES)])
        awkward = rng.choice(phrasings.awkward_days(zone, rng.choice([2027, 2028]))).timestamp()
        # Either it is typed on an awkward day, or it starts on one, or it is any day at all.
        wait = rng.choice([1, 1, 7, 7, 80]) * rng.uniform(0.01, 1) * 86_400
        now = awkward + rng.uniform(-12, 12) * 3600 - rng.choice([0, wait, rng.uniform(0, 30) * 86_400])
        start = datetime.fromtimestamp((now + wait) // 900 * 900 + 900, ZoneInfo(zone))
        typed, clear, weekly = phrasings.phrasing(rng, start, now, home)
        own_letters = {f"{day:%Z}" for day in phrasings.awkward_days(home, 2027)} - {"UTC"}
        own_letters.add(phrasings.SHARED_LETTERS.get(home))
        if zone != home and own_letters & set(typed.upper().strip(".").split()):
            continue  # The server's own letters mean its own zone.
        case = f"{typed!r} at {datetime.fromtimestamp(now, ZoneInfo(zone))} for {start}"
        try:
            read = read_start(typed, home, now)
        except Refusal as refusal:
            pytest.fail(f"{case}: {refusal.reason}")
        found = [one.timestamp() for one in read.starts]
        assert (start.timestamp() in found, read.weekly) == (True, weekly), case
        assert len(found) == 1 or not clear, case
