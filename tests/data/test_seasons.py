"""Seasons' points, ties and champions, and what erasing, resetting and time do to them."""

import pytest

from data import resets
from data.audit import audit
from data.moderation import actions
from data.moderation.actions import Reset
from data.moderation.log import Order
from data.privacy import retention
from data.records import season_ends, seasons
from data.records.calendar import DAY
from engine.refusal import Refusal
from tests.data.playing import NOON, SERVER, erase, exported, members, rows

JANUARY = "2027-01"
FEBRUARY_BEGINS = NOON + 16.5 * DAY


async def award(db, *in_order, now=NOON):
    async with db.write() as session:
        return await seasons.award(session, SERVER, {p: n for n, p in enumerate(in_order, 1)}, now, 77)


async def table(db, month=JANUARY):
    async with db.read() as session:
        season = await seasons.find(session, SERVER, month)
        page = await seasons.page(session, SERVER, season, 0, None)
    return season.leader, [(one.rank, one.player, one.score) for one in page.places]


def test_a_better_place_and_a_bigger_field_each_earn_more():
    def points(size):
        return list(seasons.points_for({n: n for n in range(1, size + 1)}).values())

    assert (points(3), points(4), points(140)[:3]) == ([], [8, 3, 2, 1], [280, 139, 138])
    assert all(more > fewer for more, fewer in zip(points(18), points(17), strict=False))


def test_absentees_and_computers_add_to_no_ones_points():
    assert seasons.points_for({1: 1, 2: 2, 3: None, 4: None}) == {1: 4, 2: 1}
    assert seasons.points_for({-1: 1, 1: 2, 2: 3, -2: 4, 3: 5, 4: 6}) == {1: 8, 2: 3, 3: 2, 4: 1}
    assert seasons.points_for({1: 1, 2: 2, 3: 3, -1: 4}) == {}


async def test_level_points_go_to_more_wins_then_the_earlier_then_the_better_place(db):
    a, b, c, d, e, f, g, h, i = await members(db, 9)
    await award(db, a, b, c, d, e, f)
    await award(db, g, h, b, d, c)
    await award(db, i, h, e, f)
    assert (await table(db))[1] == [
        *[(1, a, 12), (2, g, 10)],
        *[(3, i, 8), (4, b, 8), (5, h, 7)],
        *[(6, d, 5), (7, c, 5), (8, e, 4), (9, f, 2)],
    ]
    await award(db, a, g, f, i)
    assert (await table(db))[1][-2:] == [(8, e, 4), (9, f, 4)]


async def test_an_erased_champion_stays_champion_and_their_points_go(db):
    ada, bert, *others = await members(db, 4)
    await award(db, ada, bert, *others)
    await season_ends.close_ended(db, FEBRUARY_BEGINS)
    (server,) = (await exported(db, 1000))["servers"]
    assert server["seasons_won"] == [{"month": JANUARY, "points": 8}]
    assert [(one["month"], one["points"]) for one in server["season_points"]] == [(JANUARY, 8)]
    await erase(db, 1000)
    champion, places = await table(db)
    assert (champion, places[0]) == (ada, (2, bert, 3))
    assert await award(db, ada, bert, *others, now=FEBRUARY_BEGINS) == {bert: 3, others[0]: 2, others[1]: 1}
    assert audit(db.path).faults == []


async def test_a_season_that_a_wrong_clock_closed_goes_on(db):
    ada, bert, *others = await members(db, 4)
    await award(db, ada, bert, *others)
    await season_ends.close_ended(db, NOON + 100 * DAY)
    await award(db, bert, *others, ada)
    await season_ends.close_ended(db, FEBRUARY_BEGINS - 1)
    assert await rows(db, "SELECT champion, post_at FROM seasons") == [(None, None)]
    await season_ends.close_ended(db, FEBRUARY_BEGINS)
    assert await rows(db, "SELECT champion, points FROM seasons") == [(bert, 11)]


@pytest.mark.usefixtures("_small_batches")
async def test_a_reset_of_the_boards_takes_every_season_but_no_points_won_since(db):
    people = await members(db, 9)
    await award(db, *people, now=NOON - 30 * DAY)
    await award(db, *people)
    async with db.write() as session:
        assert await actions.reset(session, Order("key", SERVER, people[0], NOON), Reset.LEADERBOARDS)
    await award(db, *people[:4:-1])
    with pytest.raises(Refusal, match="reset"):
        await table(db)
    await season_ends.close_ended(db, FEBRUARY_BEGINS)
    assert audit(db.path).faults == []
    await resets.finish_all(db)
    await season_ends.close_ended(db, FEBRUARY_BEGINS)
    assert await rows(db, "SELECT month, champion FROM seasons") == [(JANUARY, people[-1])]
    assert await rows(db, "SELECT points FROM season_points ORDER BY 1") == [(1,), (2,), (3,), (8,)]


async def test_a_table_is_kept_for_two_years_and_its_champion_until_the_server_goes(db):
    people = await members(db, 4)
    await award(db, *people)
    await season_ends.close_ended(db, FEBRUARY_BEGINS)
    for days, places in [(730, 4), (732, 0)]:
        await retention.sweep(db, FEBRUARY_BEGINS + days * DAY)
        champion, kept = await table(db)
        assert (champion, len(kept)) == (people[0], places)
    await award(db, *people, now=NOON + 800 * DAY)
    async with db.write() as session:
        await retention.note_server(session, SERVER, NOON)
    await retention.sweep(db, NOON + 801 * DAY)
    assert await rows(db, "SELECT month FROM seasons UNION SELECT month FROM season_points") == []


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("DELETE FROM seasons", "no record of its own"),
        ("UPDATE season_points SET player = 99 WHERE points = 1", "not a member"),
        ("UPDATE season_points SET tournaments = 2", "cannot have given"),
        ("UPDATE seasons SET champion = NULL", "closed with no champion"),
        ("UPDATE seasons SET champion = champion + 1", "not at the top"),
        ("""UPDATE servers SET settings = '{"zone": "Disc/Lancre"}'""", "time zone is unknown"),
    ],
)
async def test_the_audit_finds_a_damaged_season(db, damage, fault):
    await award(db, *await members(db, 4))
    await season_ends.close_ended(db, FEBRUARY_BEGINS)
    async with db.write() as session:
        await session.run(damage)
    (found,) = audit(db.path).faults
    assert fault in found
