"""Choosing a start, changing it, and the clock that a series keeps."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.demo.world import answer_to, instant_settings
from bot.now import now
from data import schema
from data.records.calendar import DAY
from tests.bot.community.seasons import jump
from tests.bot.tournaments.night import Night
from tests.faults.lockstep import kill_and_restart
from tests.faults.wire import Trouble
from tests.fixtures import saved_discord

LONDON, NEW_YORK = "Europe/London", "America/New_York"
RELEASED = Path(__file__).parents[2] / "fixtures" / "schema-3.db"


def at(wall_clock, zone="UTC"):
    return datetime.fromisoformat(wall_clock).replace(tzinfo=ZoneInfo(zone)).timestamp()


def shown(seen, zone="UTC"):
    """The first time in a message."""
    stamp = re.search(r"<t:(\d+)", seen.text)
    return stamp and f"{datetime.fromtimestamp(int(stamp[1]), ZoneInfo(zone)):%m-%d %H:%M}"


def notices(world):
    return [shown(one) for one in world.messages() if "now starts" in one.text]


async def change(night, start):
    return answer_to(await night.organiser.fill(night.card, "Change start", start=start))


async def next_week(night):
    await night.organiser.press(await night.organiser.slash("tournament cancel"), "Cancel this one")
    return night.card


@pytest.fixture
async def night(world):
    """On a Wednesday. New York's clocks go forward on the 14th, and London's on the 28th."""
    await jump(world, at("2027-03-10 12:00") - world.env.now().timestamp())
    return Night(world, 2)


async def test_a_doubtful_start_is_asked_about_and_the_buttons_outlive_a_restart(world, night):
    await night.organiser.slash("cmo-admin settings", time_zone=NEW_YORK)
    question = await night.organiser.slash("tournament create", name="N" * 40, start="Fridays at 7:30")
    assert question.labels("start") == [
        "Fri 12 Mar, 07:30, New York time",
        "Fri 12 Mar, 19:30, New York time",
    ]
    assert shown(night.card) is None
    await kill_and_restart(world, 60)
    answer = answer_to(await night.organiser.press(question, "Fri 12 Mar, 19:30"))
    assert shown(answer, NEW_YORK) == shown(night.card, NEW_YORK) == "03-12 19:30"
    assert shown(await next_week(night), NEW_YORK) == "03-19 19:30"


async def test_each_of_the_hour_that_comes_twice_can_be_chosen(world, night):
    question = await night.sign_up(start="4 April 02:30 Sydney time")
    await night.organiser.press(question, "Sun 4 Apr, the second 02:30")
    assert shown(night.card) == "04-03 16:30"


async def test_a_reading_that_is_out_of_reach_is_shown_and_cannot_be_chosen(world, night):
    question = await night.sign_up(start="04.09.2027 20:00")
    offered = {part["label"]: part.get("disabled", False) for part in question.parts if "label" in part}
    assert offered == {
        "Fri 9 Apr, 20:00, UTC time": False,
        "Sat 4 Sep, 20:00, UTC time": True,
        "Change start": False,
    }


async def test_a_reading_that_has_passed_while_it_was_offered_is_refused(world, night):
    question = await night.sign_up(start="1:30")
    await jump(world, 2 * 3600)
    assert "has passed" in answer_to(await night.organiser.press(question, "Wed 10 Mar, 13:30")).text


async def test_a_start_that_cannot_be_read_makes_and_changes_nothing(world, night):
    refused = await night.organiser.slash("tournament create", name="Night", start="every other Friday 8pm")
    assert ("**other**" in refused.text, night.cards) == (True, [])
    await night.sign_up(start="Friday 8pm")
    refused = await change(night, "Saturday evening")
    assert ("what time" in refused.text, list(refused.buttons)) == (True, ["Change start"])
    assert shown(night.card) == "03-12 20:00"


@pytest.mark.parametrize(
    ("server", "typed", "zone"),
    [
        ("UTC", "Fridays 8pm EST", NEW_YORK),
        (NEW_YORK, "Fridays 20:00 UTC", "UTC"),
        (LONDON, "Fridays 8pm", LONDON),
    ],
)
async def test_a_series_keeps_its_zone_whatever_the_servers_is_or_becomes(night, server, typed, zone):
    await night.organiser.slash("cmo-admin settings", time_zone=server)
    await night.sign_up(start=typed)
    weeks = [shown(night.card, zone), shown(await next_week(night), zone)]
    await night.organiser.slash("cmo-admin settings", time_zone="Tokyo")
    weeks += [shown(await next_week(night), zone) for _ in range(2)]
    assert weeks == [f"{day} 20:00" for day in ("03-12", "03-19", "03-26", "04-02")]


async def test_a_weekly_time_that_summer_time_skips_is_kept_for_the_week_after(night):
    await night.organiser.press(await night.sign_up(start="Sundays 2:30 ET"), "Sun 14 Mar, 02:30")
    assert (shown(night.card, NEW_YORK), shown(await next_week(night), NEW_YORK)) == (
        "03-14 03:30",
        "03-21 02:30",
    )


@pytest.mark.parametrize(
    ("changed", "kept"), [(-1, ("2026-02-06T15:00:00", NEW_YORK)), (1, ("2026-02-06T20:00:00", "UTC"))]
)
def test_a_stored_series_keeps_its_time_though_the_zone_was_set_before_the_upgrade(tmp_path, changed, kept):
    """It starts at 20:00 UTC. The server took New York's zone just before it was made, or just after."""
    with closing(sqlite3.connect(shutil.copyfile(RELEASED, tmp_path / "old.db"))) as old:
        old.executescript(
            f"""UPDATE servers SET settings = json_set(settings, '$.zone', '{NEW_YORK}');
                UPDATE tournaments SET weekly = '{kept[0]}' WHERE weekly IS NOT NULL;
                INSERT INTO moderation_log
                SELECT NULL, server_id, 'zone', CAST(created_at AS INTEGER) + {changed}, organiser,
                       'settings', NULL, json_object('zone', '{NEW_YORK}')
                FROM tournaments WHERE weekly IS NOT NULL"""
        )
        schema.upgrade(old, 3)
        assert old.execute("SELECT weekly, zone FROM tournaments WHERE zone IS NOT NULL").fetchall() == [kept]


async def test_a_stored_series_keeps_its_time_when_the_zone_is_set_after_the_upgrade(tmp_path):
    settings = instant_settings(shutil.copyfile(RELEASED, tmp_path / "old.db"))
    async with saved_discord.upgraded(saved_discord.load(RELEASED), settings) as world:
        with world.env.time_context():
            organiser = world.known("Organiser weekly", "weekly")
            await organiser.slash("cmo-admin settings", time_zone="Tokyo")
            await organiser.press(await organiser.slash("tournament cancel"), "Cancel this one")
            assert shown(world.latest(world.room("weekly"))) == "02-13 20:00"


async def test_a_changed_start_keeps_the_sign_ups_and_is_the_one_that_is_kept(world, watch, night):
    await night.sign_up(start="in 1 hour")
    answer = await change(night, "tonight at 8")
    assert "telling them now" in answer.text
    assert (notices(world), shown(night.card)) == (["03-10 20:00"], "03-10 20:00")
    assert watch.pinged == [[member.id for member in night.members]]
    await world.env.advance_time(at("2027-03-10 19:59") - now())
    assert (night.tables, len(watch.pinged)) == ([], 2)
    await world.env.advance_time(61)
    assert night.at(night.tables[0]) == night.members
    assert "has begun" in answer_to(await night.organiser.fill(answer, "Change start", start="9pm")).text


async def test_entrants_are_told_once_a_day_at_most_and_hear_the_latest_through_a_restart(
    world, watch, night
):
    await night.sign_up(start="Friday 8pm")
    await change(night, "Saturday 8pm")
    await change(night, "Sunday 8pm")
    assert "once a day" in (await change(night, "Monday 8pm")).text
    await kill_and_restart(world, 60)
    await world.env.advance_time(DAY - 120)
    assert (notices(world), shown(night.card), len(watch.pinged)) == (["03-15 20:00"], "03-15 20:00", 1)
    await world.env.advance_time(120)
    await change(night, "Monday 8pm")
    await world.env.advance_time(2 * DAY)
    assert (notices(world), len(watch.pinged)) == (["03-15 20:00", "03-15 20:00"], 2)


async def test_a_start_is_not_brought_forward_to_within_a_day_once_others_have_signed_up(world, night):
    await night.organiser.slash("tournament create", name="Night", start="Friday 8pm")
    await night.organiser.press(night.card, "Join")
    for start in ("in 2 hours", "Friday 9pm"):
        assert "It starts" in (await change(night, start)).text
    await night.join()
    assert "can't be brought forward" in (await change(night, "tomorrow 11am")).text
    assert (notices(world), shown(night.card)) == ([], "03-12 21:00")
    await change(night, "tomorrow 1pm")
    assert notices(world) == ["03-11 13:00"]


@pytest.mark.parametrize(
    ("weeks", "later"), [("Only this week", "03-19 20:00"), ("Every week", "03-20 19:00")]
)
async def test_changing_a_weekly_start_asks_which_weeks(night, weeks, later):
    await night.sign_up(start="every Friday 8pm")
    question = await change(night, "Saturday 7pm")
    assert shown(night.card) == "03-12 20:00"
    await night.organiser.press(question, weeks)
    assert (shown(night.card), shown(await next_week(night))) == ("03-13 19:00", later)


async def test_a_series_in_another_zone_than_the_servers_asks_which_is_meant(night):
    await night.sign_up(start="every Friday 8pm")
    await night.organiser.slash("cmo-admin settings", time_zone=NEW_YORK)
    question = await change(night, "every Friday 8pm")
    assert question.labels("start") == ["Fri 12 Mar, 20:00, UTC time", "Fri 12 Mar, 20:00, New York time"]
    await night.organiser.press(question, question.labels("start")[1])
    assert shown(await next_week(night), NEW_YORK) == "03-19 20:00"


@pytest.mark.parametrize("options", [{"start": "Fridays 7:30"}, {"start": "Friday 7:30", "weekly": True}])
@pytest.mark.parametrize(("on_card", "typed"), [(True, "Friday 7:45pm"), (False, "7:45pm")])
async def test_a_series_whose_start_was_in_doubt_stays_weekly_when_another_is_typed(
    night, options, on_card, typed
):
    question = await night.sign_up(**options)
    assert "will be weekly" in night.card.text
    await night.organiser.fill(night.card if on_card else question, "Change start", start=typed)
    assert (shown(night.card), shown(await next_week(night))) == ("03-12 19:45", "03-19 19:45")
    assert "will be weekly" not in night.card.text


async def test_a_time_typed_under_a_question_keeps_the_day_and_weeks_that_were_asked_about(night):
    await night.sign_up(start="Friday 8pm")
    await night.organiser.fill(await change(night, "Saturdays 7:30"), "Change start", start="7:45pm")
    assert (shown(night.card), shown(await next_week(night))) == ("03-13 19:45", "03-20 19:45")


async def test_a_second_change_in_a_day_corrects_the_mention_and_can_be_taken_back(world, watch, night):
    await night.sign_up(start="today 8pm")
    await change(night, "9pm")
    assert "won't about this one" in (await change(night, "11pm")).text
    assert notices(world) == ["03-10 23:00"]
    assert "can't be brought forward" in (await change(night, "8:30pm")).text
    await change(night, "9pm")
    assert (notices(world), shown(night.card), len(watch.pinged)) == (["03-10 21:00"], "03-10 21:00", 1)


async def test_the_card_follows_a_change_though_its_mention_is_refused(world, watch, night):
    await night.sign_up(start="Friday 8pm")
    watch.wire.spoil("POST", f"/channels/{world.channel.id}/messages", Trouble(400, 200000))
    await change(night, "9pm")
    assert (notices(world), shown(night.card)) == ([], "03-12 21:00")


async def test_a_change_cannot_be_taken_back_once_someone_has_joined_for_the_later_start(world, night):
    await night.sign_up(start="today 8pm")
    for start in ("9pm", "11pm"):
        await change(night, start)
    await world.member("Late").slash("tournament join")
    assert "can't be brought forward" in (await change(night, "9pm")).text


async def test_postponing_again_and_again_earns_one_more_reminder_a_day(world, watch, night):
    await night.sign_up(start="in 15 minutes")
    for _ in range(5):
        await world.env.advance_time(360)
        await change(night, "in 15 minutes")
    assert len(watch.pinged) == 3


@pytest.mark.parametrize(
    ("start", "typed", "meant"),
    [
        ("Friday 8pm", "9pm", "03-12 21:00"),
        ("Friday 8pm", "midnight", "03-13 00:00"),
        ("26 March 8pm", "7pm", "03-26 19:00"),
        ("today 8pm", "9am", "03-11 09:00"),
    ],
)
async def test_a_time_with_no_day_is_on_the_nights_own_day(night, start, typed, meant):
    await night.sign_up(start=start)
    await change(night, typed)
    assert shown(night.card) == meant


@pytest.mark.parametrize(
    ("start", "typed", "offered"),
    [
        ("Friday 8pm", "1am", ["Fri 12 Mar, 01:00, UTC time", "Sat 13 Mar, 01:00, UTC time"]),
        ("Friday 8pm ET", "Friday 9pm", ["Fri 12 Mar, 21:00, UTC time", "Fri 12 Mar, 21:00, New York time"]),
    ],
)
async def test_a_change_that_may_cross_midnight_or_change_the_zone_is_asked_about(
    night, start, typed, offered
):
    await night.sign_up(start=start)
    assert (await change(night, typed)).labels("start") == offered


async def test_a_start_that_is_too_soon_is_refused_before_any_question_and_says_how_it_was_read(night):
    await night.sign_up(start="Fridays 8pm")
    refused = await change(night, "in 1 hour")
    assert "brought forward" in refused.text
    assert (shown(refused), list(refused.buttons)) == ("03-10 13:00", ["Change start"])


@pytest.mark.parametrize("typed", ["20 March 8pm", "19 March 7pm"])
async def test_one_week_is_not_moved_into_or_past_the_next(night, typed):
    await night.sign_up(start="Fridays 8pm")
    assert (await change(night, typed)).labels("start") == ["Every week"]


async def test_an_old_question_cannot_move_one_week_past_the_next(night):
    await night.sign_up(start="Fridays 8pm")
    question = await change(night, "18 March 9pm")
    await change(night, "every Thursday 8pm")
    assert "run into next week's" in answer_to(await night.organiser.press(question, "Only this week")).text
    assert shown(night.card) == "03-11 20:00"


async def test_a_time_that_the_clocks_skip_is_explained(night):
    answer = await night.sign_up(start="March 14 2:30am Chicago")
    assert "skip 02:30, so it starts at 03:30" in answer.text


async def test_only_an_organiser_changes_the_start(night):
    await night.sign_up(start="Friday 8pm")
    assert (
        "Only the tournament's organiser"
        in answer_to(await night.members[0].press(night.card, "Change start")).text
    )
