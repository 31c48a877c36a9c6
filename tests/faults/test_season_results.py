"""A season's result is posted once, whatever happens around the month's end."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager

import pytest

from data import database
from tests.bot.community.seasons import award, jump, left_of_month, results
from tests.faults.lockstep import kill_and_restart
from tests.faults.wire import LOST, UNAVAILABLE, Trouble

HOUR, DAY = 3600, 86_400
FORBIDDEN = Trouble(403, 50013)


async def last_minute_tournament(world):
    """The season's first, with a minute of the month to go."""
    members = [world.member(name) for name in ("Ada", "Bert", "Cleo", "Dot")]
    await jump(world, left_of_month() - 60)
    await award(world, *members)
    return members


def messages(channel):
    return f"/channels/{channel.id}/messages"


async def test_a_month_that_ends_during_downtime_is_posted_once_afterwards(world):
    await last_minute_tournament(world)
    for _ in range(2):
        await kill_and_restart(world, downtime=40 * DAY)
        await jump(world, HOUR)
        assert len(results(world)) == 1


@pytest.mark.parametrize("write", range(3))
@pytest.mark.parametrize("how", ["killed before", "killed after", "disk full"])
async def test_a_kill_or_a_full_disk_at_any_write_posts_it_once(world, monkeypatch, write, how):
    await last_minute_tournament(world)
    transaction, writes = database._transaction, []

    async def spoil(when):
        if len(writes) == write + 1 and how == when:
            writes.append(how)
            if how == "disk full":
                full = sqlite3.OperationalError("database or disk is full")
                full.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise full
            raise asyncio.CancelledError

    @asynccontextmanager
    async def spoiled(connection, begin, *rest):
        async with transaction(connection, begin, *rest) as session:
            yield session
            if begin != "BEGIN":
                writes.append(begin)
                await spoil("killed before")
                await spoil("disk full")
        await spoil("killed after")

    with monkeypatch.context() as patched:
        patched.setattr(database, "_transaction", spoiled)
        await jump(world, 61)
    assert how in writes
    if how != "disk full":
        await kill_and_restart(world, downtime=HOUR)
    await jump(world, HOUR)
    assert len(results(world)) == 1


@pytest.mark.parametrize("trouble", [LOST, UNAVAILABLE])
async def test_a_send_that_fails_or_loses_its_answer_is_posted_once(world, wire, trouble):
    await last_minute_tournament(world)
    wire.spoil("POST", messages(world.channel), trouble, times=2)
    for seconds in (61, HOUR, HOUR, HOUR):
        await jump(world, seconds)
    assert len(results(world)) == 1


@pytest.mark.parametrize("trouble", [FORBIDDEN, Trouble(404, 10003)])
async def test_it_goes_to_the_last_tournaments_channel_or_else_the_one_before(world, wire, trouble):
    people = await last_minute_tournament(world)
    second, last = (world.guild.create_text_channel(name) for name in ("second", "last"))
    await award(world, *people, channel=second)
    await award(world, *people, channel=last)
    wire.spoil("*", messages(last), trouble)
    await jump(world, 61)
    assert wire.sent_to(last)
    wire.mend()
    await jump(world, DAY)
    assert [len(results(world, channel)) for channel in (world.channel, second, last)] == [0, 1, 0]


async def test_a_post_that_may_have_arrived_goes_to_no_other_channel(world, wire):
    people = await last_minute_tournament(world)
    last = world.guild.create_text_channel("last")
    await award(world, *people, channel=last)
    wire.spoil("POST", messages(last), LOST, times=1)
    await jump(world, 61)
    wire.spoil("*", messages(last), FORBIDDEN)
    await jump(world, HOUR)
    wire.mend()
    await jump(world, HOUR + 1)
    assert [len(results(world, channel)) for channel in (world.channel, last)] == [0, 1]


@pytest.mark.parametrize(("days", "posts"), [(6, 1), (8, 0)])
async def test_a_channel_that_refuses_it_is_tried_hourly_for_a_week(world, wire, days, posts):
    people = await last_minute_tournament(world)
    wire.spoil("POST", messages(world.channel), FORBIDDEN)
    await world.env.advance_time(2.5 * HOUR)
    assert len(wire.sent_to(world.channel, "POST")) == 3
    wire.mend()
    await jump(world, days * DAY)
    assert len(results(world)) == posts
    assert "champion is Ada" in (await people[1].slash("season")).text


async def test_a_backup_from_before_the_months_end_does_not_post_it_again(world, watch):
    await last_minute_tournament(world)
    await jump(world, 61)
    watch.connection.execute("UPDATE seasons SET closed_at = NULL, champion = NULL, points = NULL")
    watch.connection.execute("UPDATE seasons SET channels = json_array(?)", (world.channel.id,))
    await kill_and_restart(world, DAY)
    await jump(world, HOUR)
    assert len(results(world)) == 1
    assert watch.connection.execute("SELECT points, post_at FROM seasons").fetchall() == [(8, None)]
