"""Season points from weeks and from days of play, and what time, erasing and resetting do to them."""

import threading
from datetime import UTC, date, datetime

import pytest

from data import resets
from data.audit import audit
from data.moderation import actions
from data.moderation.actions import Reset
from data.moderation.log import Order
from data.privacy import retention
from data.records import play_days, season_ends, seasons, weeks
from data.records.calendar import DAY
from data.servers import ServerSettings
from tests.data.playing import SERVER, cut_short, erase, exported, members, rows
from tests.data.test_seasons import award, table
from tests.data.weeks import store_finishers


def at(month, day, hour=12):
    """In 2027, whose January ends on a Sunday and whose March ends on a Wednesday."""
    return datetime(2027, month, day, hour, tzinfo=UTC).timestamp()


async def play(db, player, *times):
    for now in times:
        async with db.write() as session:
            await resets.catch_up(session, SERVER, [player])
            await play_days.award(session, SERVER, {player: 1}, now)


async def finish(db, scores, now):
    async with db.write() as session:
        await store_finishers(session, SERVER, scores, now)


async def points(db):
    return await rows(db, "SELECT month, player, points FROM season_points ORDER BY 1, 2")


async def move_to(db, zone, moderator, now):
    async with db.write() as session:
        await actions.change_settings(session, Order(zone, SERVER, moderator, now), ServerSettings(zone=zone))


async def reset(db, moderator, now):
    async with db.write() as session:
        await actions.reset(session, Order("key", SERVER, moderator, now), Reset.LEADERBOARDS)


def faults(db):
    return [fault for fault in audit(db.path).faults if "the season" in fault or "the week of" in fault]


@pytest.mark.parametrize(
    ("scores", "places", "earned"),
    [
        ([-40], [1], [1]),
        ([5, -5], [1, 2], [4, 1]),
        ([5, 5], [1, 1], [1, 1]),
        ([9, 9, 0], [1, 1, 3], [2, 2, 1]),
        ([9, 3, 3, 0], [1, 2, 2, 4], [8, 2, 2, 1]),
    ],
)
def test_a_week_earns_one_and_one_for_each_below_doubled_for_a_sole_winner(scores, places, earned):
    found = weeks.placings(dict(enumerate(scores)))
    assert ([one.place for one in found], [one.points for one in found]) == (places, earned)


async def test_a_weeks_finishers_are_ranked_off_the_event_loop(db, monkeypatch):
    threads, placings = [], weeks.placings
    monkeypatch.setattr(
        weeks, "placings", lambda all_: threads.append(threading.get_ident()) or placings(all_)
    )
    ada, bert = await members(db, 2)
    await finish(db, {ada: 5, bert: -5}, at(1, 12))
    await season_ends.close_ended(db, at(1, 18))
    assert await points(db) == [("2027-01", ada, 4), ("2027-01", bert, 1)]
    assert threads != [threading.get_ident()]
    assert len(threads) == 1


async def test_a_day_earns_one_point_and_a_week_three_even_across_two_months(db):
    (ada,) = await members(db, 1)
    await play(db, ada, at(3, 30), at(3, 30, 23), at(3, 31), at(4, 1), at(4, 2), at(4, 4, 23))
    assert await points(db) == [("2027-03", ada, 2), ("2027-04", ada, 1)]
    await retention.sweep(db, at(4, 4, 23))
    await play(db, ada, at(4, 4, 23), at(4, 5, 0))
    assert await points(db) == [("2027-03", ada, 2), ("2027-04", ada, 2)]
    await retention.sweep(db, at(4, 6))
    assert await rows(db, "SELECT day FROM play_days") == [("2027-04-05",)]
    assert faults(db) == []


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Niue"])
async def test_a_change_of_zone_gives_no_second_point_today_and_ends_no_week_early(db, zone):
    (ada,) = await members(db, 1)
    await play(db, ada, at(1, 17, 10))
    await finish(db, {ada: 5}, at(1, 17, 10))
    await move_to(db, zone, ada, at(1, 17, 10))
    await play(db, ada, at(1, 17, 11), at(1, 17, 23))
    await season_ends.close_ended(db, at(1, 17, 23))
    assert await points(db) == [("2027-01", ada, 1)]
    await season_ends.close_ended(db, at(1, 18, 11))
    assert await points(db) == [("2027-01", ada, 2)]


@pytest.mark.parametrize(("played", "month"), [(at(1, 25), "2027-01"), (at(3, 29), "2027-04")])
async def test_a_week_counts_once_in_the_month_in_which_it_ends_however_late_it_is_closed(db, played, month):
    ada, bert = await members(db, 2)
    await finish(db, {ada: -5, bert: 30}, played)
    for _ in range(2):
        await season_ends.close_ended(db, played + 100 * DAY)
        assert await points(db) == [(month, ada, 1), (month, bert, 4)]
        assert await rows(db, "SELECT month, champion, points FROM seasons") == [(month, bert, 4)]
    assert faults(db) == []


@pytest.mark.usefixtures("_small_batches")
async def test_a_kill_at_any_point_of_closing_gives_no_one_points_twice_or_an_early_champion(db):
    people = await members(db, 9)
    await play(db, people[0], at(1, 25), at(1, 26), at(1, 27))
    await finish(db, {player: score for score, player in enumerate(people)}, at(1, 25))
    transactions = 0
    while not await cut_short(db, season_ends.close_ended(db, at(2, 1)), transactions):
        assert await rows(db, "SELECT champion FROM seasons") == [(None,)]
        assert faults(db) == []
        transactions += 1
    assert transactions > 4
    assert [earned for *_, earned in await points(db)] == [4, 2, 3, 4, 5, 6, 7, 8, 18]


async def test_level_points_go_to_more_tournaments_won_then_more_weeks_then_the_earlier(db):
    by_days, late_by_days, by_week, by_tournament, *others = await members(db, 7)
    await play(db, late_by_days, at(1, 1), at(1, 4), at(1, 5))
    await play(db, by_days, at(1, 2), at(1, 4), at(1, 5), at(1, 6))
    await play(db, late_by_days, at(1, 7))
    await finish(db, {by_week: 1, others[0]: 0}, at(1, 12))
    await season_ends.close_ended(db, at(1, 18))
    async with db.write() as session:
        placings = {by_tournament: 1, others[0]: 2, others[1]: None, others[2]: None}
        await seasons.award(session, SERVER, placings, at(1, 20))
    leader, places = await table(db)
    assert places[:4] == [(1, by_tournament, 4), (2, by_week, 4), (3, by_days, 4), (4, late_by_days, 4)]
    assert leader == by_tournament


async def test_whoever_reached_level_points_first_is_ahead_whoever_came_first(db):
    ada, bert = await members(db, 2)
    await play(db, bert, at(1, 4))
    await play(db, ada, at(1, 5))
    await season_ends.close_ended(db, at(2, 1))
    assert await table(db) == (bert, [(1, bert, 1), (2, ada, 1)])


async def test_a_week_that_a_wrong_clock_closed_is_placed_again(db):
    ada, bert, cleo = await members(db, 3)
    await finish(db, {ada: 5, bert: 0}, at(1, 12))
    await season_ends.close_ended(db, at(6, 1))
    await finish(db, {cleo: 9}, at(1, 13))
    await season_ends.close_ended(db, at(1, 18))
    kept = await rows(db, "SELECT points, weeks, weeks_won FROM season_points ORDER BY player")
    assert kept == [(2, 1, 0), (1, 1, 0), (6, 1, 1)]
    assert await rows(db, "SELECT champion FROM seasons") == [(None,)]
    assert faults(db) == []


async def test_the_erased_are_not_placed_and_no_one_moves_up_once_the_week_is_over(db):
    ada, bert, cleo = await members(db, 3)
    await play(db, ada, at(1, 11))
    await finish(db, {ada: 9, bert: 5, cleo: 7}, at(1, 12))
    await erase(db, 1002)
    await season_ends.close_ended(db, at(1, 18))
    (server,) = (await exported(db, 1000))["servers"]
    assert server["weekly_places"] == [{"monday": "2027-01-11", "place": 1, "score": 9, "points": 4}]
    assert server["days_of_play"] == [{"day": "2027-01-11"}]
    await erase(db, 1000)
    async with db.read() as session:
        week = await weeks.find(session, SERVER, date(2027, 1, 11))
        (place,) = (await weeks.page(session, SERVER, week, 0, None)).places
    assert (week.placed, week.winner, place.rank, place.player) == (2, None, 2, bert)
    assert (await points(db), await rows(db, "SELECT * FROM play_days")) == ([("2027-01", bert, 1)], [])
    assert faults(db) == []


async def test_a_week_whose_only_finisher_is_erased_has_no_result(db):
    (ada,) = await members(db, 1)
    await finish(db, {ada: 9}, at(1, 12))
    await erase(db, 1000)
    await season_ends.close_ended(db, at(2, 1))
    assert await rows(db, "SELECT monday FROM weeks UNION SELECT month FROM seasons") == []


@pytest.mark.usefixtures("_small_batches")
async def test_a_reset_takes_past_weeks_and_days_but_this_week_is_still_placed(db):
    ada, *_, zed = await members(db, 9)
    await finish(db, {ada: 1, zed: 0}, at(1, 4))
    await season_ends.close_ended(db, at(1, 11))
    await play(db, zed, at(1, 11), at(1, 12), at(1, 13))
    await finish(db, {ada: 0, zed: 1}, at(1, 13))
    await reset(db, ada, at(1, 14))
    await play(db, zed, at(1, 14))
    await season_ends.close_ended(db, at(2, 1))
    assert await rows(db, "SELECT monday, closed_at FROM weeks") == [("2027-01-11", None)]
    assert faults(db) == []
    await resets.finish_all(db)
    await season_ends.close_ended(db, at(2, 1))
    assert await table(db) == (zed, [(1, zed, 5), (2, ada, 1)])
    assert faults(db) == []


async def test_a_weeks_places_are_kept_as_long_as_its_seasons_table(db):
    (ada,) = await members(db, 1)
    await finish(db, {ada: 1}, at(3, 29))
    await season_ends.close_ended(db, at(5, 1))
    kept = "SELECT 1 FROM weeks UNION ALL SELECT 1 FROM week_places UNION ALL SELECT 1 FROM season_points"
    for days, count in [(729, 3), (732, 0)]:
        await retention.sweep(db, at(5, 1) + days * DAY)
        assert len(await rows(db, kept)) == count


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("DELETE FROM weeks", "has places but no record"),
        ("UPDATE season_points SET points = points + 1 WHERE tournaments = 0", "weeks and days cannot"),
        ("UPDATE season_points SET weeks_won = 0", "weeks and days cannot"),
        ("DELETE FROM season_points WHERE tournaments = 0", "no season points"),
        ("UPDATE week_places SET score = -score", "not in the order"),
        ("INSERT INTO play_days SELECT player, '2027-01-17' FROM play_days LIMIT 1", "too many days"),
    ],
)
async def test_the_audit_finds_a_damaged_week(db, damage, fault):
    ada, *others = await members(db, 5)
    await award(db, *others)
    await play(db, ada, at(1, 11), at(1, 12), at(1, 13))
    await finish(db, {ada: 2, others[0]: 1}, at(1, 13))
    await season_ends.close_ended(db, at(1, 18))
    assert faults(db) == []
    async with db.write() as session:
        await session.run(damage)
    (found,) = faults(db)
    assert fault in found
