from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.tournaments.start_time import StartReason, start_meant
from data.tournaments.steps import week_after
from engine.refusal import Refusal

LONDON = "Europe/London"
FRIDAY = "2026-03-27 15:00"
"""The clocks go forward from 01:00 on the Sunday."""


def at(wall_clock, zone=LONDON):
    return datetime.fromisoformat(wall_clock).replace(tzinfo=ZoneInfo(zone)).timestamp()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Friday 8pm", "2026-03-27 20:00"),
        ("friday 2pm", "2026-04-03 14:00"),
        ("next Friday at 8 PM", "2026-04-03 20:00"),
        ("thu 20.00", "2026-04-02 20:00"),
        ("20:00", "2026-03-27 20:00"),
        ("20h30", "2026-03-27 20:30"),
        ("9am", "2026-03-28 09:00"),
        ("8pm tonight", "2026-03-27 20:00"),
        ("tomorrow 7.30pm", "2026-03-28 19:30"),
        ("3 April 19:30", "2026-04-03 19:30"),
        ("2026-04-03 20:00", "2026-04-03 20:00"),
        ("in 2 hours", "2026-03-27 17:00"),
        ("in 1.5 hours", "2026-03-27 16:30"),
        ("in an hour", "2026-03-27 16:00"),
        ("in half an hour", "2026-03-27 15:30"),
        ("1h30m", "2026-03-27 16:30"),
        ("in 48 hours", "2026-03-29 16:00"),
        ("sunday 1:30", "2026-03-29 02:30"),
        ("8pm CET", "2026-03-27 19:00"),
    ],
)
def test_a_start_is_read_as_people_type_it(typed, meant):
    assert start_meant(typed, LONDON, at(FRIDAY)).timestamp() == at(meant)


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "America/Los_Angeles"])
@pytest.mark.parametrize(
    ("typed", "meant"), [("20:00", "27 20:00"), ("9am", "28 09:00"), ("fri 11pm", "27 23:00")]
)
def test_a_time_of_day_is_the_next_such_in_the_servers_zone(zone, typed, meant):
    assert start_meant(typed, zone, at(FRIDAY, zone)).timestamp() == at(f"2026-03-{meant}", zone)


@pytest.mark.parametrize(
    ("reason", "typed"),
    [
        (StartReason.START_HAS_PASSED, ["yesterday 8pm", "today 9am", "2020-01-01 20:00"]),
        (StartReason.START_TOO_FAR, ["1 march 8pm", "in 30 weeks"]),
        (
            StartReason.START_UNREADABLE,
            [
                "",
                "8",
                "friday",
                "tomorrow",
                "tonight at 8",
                "25:00",
                "3/4 8pm",
                "banana 8pm",
                "9" * 50 + " days",
            ],
        ),
    ],
)
def test_a_start_that_is_in_doubt_or_out_of_reach_is_refused(reason, typed):
    for text in typed:
        with pytest.raises(Refusal) as refused:
            start_meant(text, LONDON, at(FRIDAY))
        assert refused.value.reason is reason, text


def test_a_weekly_time_that_summer_time_skips_is_kept_for_the_week_after():
    skipped = week_after(start_meant("sunday 1:30", LONDON, at("2026-03-20 12:00")), 0)
    assert (skipped.timestamp(), week_after(skipped, 0).timestamp()) == (
        at("2026-03-29 02:30"),
        at("2026-04-05 01:30"),
    )
