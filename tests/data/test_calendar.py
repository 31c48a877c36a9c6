"""Days in a server's time zone, through summer time, changes of zone and wrong clocks."""

from collections import Counter
from dataclasses import replace
from datetime import date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from data import ledger, servers, wallets
from data.economy import allowances
from data.economy.allowances import Allowance, ClaimOutcome
from data.ledger import TransferKind
from data.moderation import actions
from data.moderation.log import Order
from data.privacy import retention
from data.records import calendar, leaderboards, standings
from data.records.calendar import DAY, Period
from data.records.leaderboards import Leaderboard
from data.records.standings import Totals
from data.servers import ServerSettings
from tests.data.playing import NOON, SERVER, erase, members, rows

HOUR = 3600
ZONES = ["UTC", "Pacific/Kiritimati", "Etc/GMT+12", "Asia/Kathmandu", "America/New_York", "America/Havana"]


def at(text, zone="UTC"):
    return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp())


async def set_zone(session, zone, now):
    chosen = replace(await servers.settings(session, SERVER), zone=zone)
    await actions.change_settings(session, Order(f"{zone} {now}", SERVER, 1, now), chosen)


async def claim(session, player, now):
    return (await allowances.claim(session, SERVER, player, now)).outcome


async def wins(session, period, now):
    page = await leaderboards.page(session, SERVER, Leaderboard.WINS, period, 0, None, now)
    return sum(place.score for place in page.places)


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/London", "2027-03-28", 23),
        ("Europe/London", "2027-10-31", 25),
        ("America/Havana", "2027-03-14", 23),
        ("America/Havana", "2027-11-07", 25),
        ("Australia/Lord_Howe", "2027-10-03", 23.5),
    ],
)
async def test_a_day_when_the_clocks_change_is_paid_once_and_the_next_on_time(db, zone, day, hours):
    (ada,) = await members(db, 1)
    began = Period.DAY.since(at(f"{day} 12:00", zone), zone)
    async with db.write() as session:
        await set_zone(session, zone, NOON)
        paid = [await claim(session, ada, began + s) for s in (-1, 0, 1, hours * HOUR - 1, hours * HOUR)]
    assert [outcome is ClaimOutcome.DAILY for outcome in paid] == [True, True, False, False, True]


@pytest.mark.parametrize(
    ("zone", "ends"),
    [
        ("America/New_York", ["2027-01-16 05:00", "2027-01-17 05:00"]),
        ("Asia/Tokyo", ["2027-01-16 00:00", "2027-01-16 15:00"]),
    ],
)
async def test_the_day_of_a_change_ends_when_it_is_over_in_both_zones(db, zone, ends):
    (ada,) = await members(db, 1)
    async with db.write() as session:
        await claim(session, ada, NOON)
        await set_zone(session, zone, NOON)
        for end in map(at, ends):
            early = await allowances.claim(session, SERVER, ada, end - 1)
            assert (early.outcome, early.next_at) == (ClaimOutcome.ALREADY_PAID, end)
            assert await claim(session, ada, end) is ClaimOutcome.DAILY


@pytest.mark.parametrize("seed", range(3))
async def test_however_the_zone_is_changed_no_date_is_paid_twice_and_no_board_loses_a_round(db, seed):
    (ada,), rng, now = await members(db, 1), Random(seed), at("2027-02-25 00:00")
    played, paid, refills, dates = Counter(), Counter(), Counter(), [date.min]
    computer, mint = ledger.wallet(SERVER, -1), ledger.mint(SERVER)
    async with db.write() as session:
        await wallets.open_wallet(session, SERVER, -1, now)
        while now < at("2027-04-03 00:00"):
            now += rng.randrange(1, 8 * HOUR)
            today = (await calendar.today(session, SERVER, now)).date
            assert today >= dates[-1]
            assert today in {datetime.fromtimestamp(now, ZoneInfo(zone)).date() for zone in ZONES}
            dates.append(today)
            await standings.add(session, SERVER, {ada: Totals(rounds=1, wins=1)}, now)
            played[today] += 1
            if rng.random() < 0.4:
                await set_zone(session, rng.choice(ZONES), now)
            paid[today] += await claim(session, ada, now) is ClaimOutcome.DAILY
            if held := await ledger.balance(session, computer):
                await ledger.transfer(session, str(now), TransferKind.ADJUSTMENT, computer, mint, held, now)
            refills[today] += (await wallets.funds(session, SERVER, [-1], 300, now))[-1] > 0
            week, month = today.isocalendar().week, today.month
            for period, days in {
                Period.DAY: [today],
                Period.WEEK: [day for day in played if day.isocalendar().week == week],
                Period.LAST_WEEK: [day for day in played if day.isocalendar().week == week - 1],
                Period.MONTH: [day for day in played if day.month == month],
                Period.LAST_MONTH: [day for day in played if day.month == month - 1],
            }.items():
                assert await wins(session, period, now) == sum(played[day] for day in days)
    assert paid == refills == dict.fromkeys(played, 1)
    assert len(played) > 30


async def test_totals_stored_under_utc_starts_carry_on_in_another_zone(db):
    (ada,) = await members(db, 1)
    async with db.write() as session:
        for period, since in {"day": "2027-01-15", "week": "2027-01-11", "month": "2027-01-01"}.items():
            await session.run(
                "INSERT INTO standings VALUES (?, ?, ?, ?, 3, 3, 0, 0, 0, 0, 0, 0, 0)",
                *(SERVER, period, at(since), ada),
            )
        await set_zone(session, "Pacific/Auckland", NOON)
        await standings.add(session, SERVER, {ada: Totals(rounds=1, wins=1)}, NOON)
        assert [await wins(session, one, NOON) for one in (Period.DAY, Period.WEEK, Period.MONTH)] == [4] * 3


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
async def test_a_period_is_kept_for_as_long_as_it_can_be_viewed(db, zone):
    (ada,) = await members(db, 1)
    async with db.write() as session:
        await servers.save_settings(session, SERVER, ServerSettings(zone=zone))
        await standings.add(session, SERVER, {ada: Totals(rounds=1, wins=1)}, at("2027-01-15 12:00", zone))
    for period, until in {Period.DAY: "01-16", Period.LAST_WEEK: "01-25", Period.LAST_MONTH: "03-01"}.items():
        end = at(f"2027-{until}", zone)
        await retention.sweep(db, end - 1)
        async with db.read() as session:
            assert (await wins(session, period, end - 1), await wins(session, period, end)) == (1, 0)
        await retention.sweep(db, end + timedelta(hours=26).total_seconds())
        assert await rows(db, "SELECT * FROM standings WHERE period = ?", period.running) == []


async def test_erasing_in_a_lengthened_day_earns_no_second_daily_amount(db):
    (ada,) = await members(db, 1)
    async with db.write() as session:
        await claim(session, ada, NOON)
        await set_zone(session, "Pacific/Honolulu", NOON)
    await erase(db, 1000)
    await retention.sweep(db, NOON + 13 * HOUR)
    (again,) = await members(db, 1)
    async with db.write() as session:
        assert await claim(session, again, NOON + 13 * HOUR) is not ClaimOutcome.DAILY
        assert await claim(session, again, NOON + 22 * HOUR) is ClaimOutcome.DAILY


async def test_waits_that_a_wrong_clock_set_block_no_one(db):
    (ada,) = await members(db, 1)
    async with db.write() as session:
        await claim(session, ada, NOON + 400 * DAY)
        assert [await claim(session, ada, NOON + n) for n in (0, 1)] == [
            ClaimOutcome.DAILY,
            ClaimOutcome.ALREADY_PAID,
        ]
        await servers.save_settings(session, SERVER, ServerSettings(daily=0, opening_grant=0))
    (broke,) = await members(db, 1, first_id=2000)
    async with db.write() as session:
        for wait, outcome in [(DAY, ClaimOutcome.RESCUE_LATER), (400 * DAY, ClaimOutcome.RESCUE)]:
            await allowances.save(session, broke, Allowance(next_rescue=NOON + wait))
            assert await claim(session, broke, NOON) is outcome


async def test_a_clock_put_back_over_midnight_pays_neither_day_again(db):
    (ada,), midnight = await members(db, 1), at("2027-01-16")
    async with db.write() as session:
        paid = [await claim(session, ada, midnight + seconds) for seconds in (-9, 1, -2, 3)]
    assert paid == [ClaimOutcome.DAILY] * 2 + [ClaimOutcome.ALREADY_PAID] * 2
