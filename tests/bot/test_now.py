"""A wrong clock, either way, is named and does no lasting harm."""

import re
from datetime import timedelta
from email.utils import format_datetime

import aiohttp
import discord
import pytest
from aiohttp import test_utils, web

from bot.now import LONGER_THAN_A_BURST, now, reading_dates, true_time
from tests.bot.driving import cheapest_move, dealt, query, waited_for

YEAR = 365 * 86_400


@pytest.fixture
def set_clock(monkeypatch):
    """Put this machine's clock out by so many seconds. Simulated Discord's stays right."""
    true = discord.utils.utcnow
    yield lambda seconds: monkeypatch.setattr(
        discord.utils, "utcnow", lambda: true() + timedelta(seconds=seconds)
    )
    true_time.forget()


@pytest.mark.settings(clocks=True)
@pytest.mark.parametrize(("seconds", "named"), [(-120, "120 s behind"), (4, "4 s ahead"), (YEAR, "ahead")])
async def test_deadlines_and_the_daily_amount_follow_discords_time(world, set_clock, caplog, seconds, named):
    set_clock(seconds)
    await world.member("Eve").slash("daily")
    members = await dealt(world, 2)
    true = world.env.now().timestamp()
    assert int(re.search(r"<t:(\d+)", members[0].dm.text)[1]) == pytest.approx(true + 60, abs=2)
    assert true < query(world, "SELECT next_daily FROM allowances")[0][0] <= true + 86_400
    assert len([line for line in caplog.messages if "clock" in line and named in line]) == 1
    assert not [
        one for one in world.env.http_requests if one.method == "PATCH" and one.path.startswith("/channels/")
    ][2:]


async def test_a_clock_that_jumps_ahead_is_caught_but_a_burst_of_old_presses_is_no_such_thing(
    world, set_clock
):
    members = await dealt(world, 3)
    set_clock(600)
    for _ in range(2):
        await cheapest_move(waited_for(members)[0])
    assert true_time.offset == 0
    await world.env.advance_time(LONGER_THAN_A_BURST)
    await cheapest_move(waited_for(members)[0])
    assert now() == pytest.approx(world.env.now().timestamp(), abs=1)
    set_clock(0)
    await cheapest_move(waited_for(members)[0])
    assert true_time.offset == 0


def test_the_login_gives_the_time_before_anything_is_deleted_as_old(set_clock):
    true = discord.utils.utcnow()
    true_time.forget()
    set_clock(YEAR)
    true_time.told(format_datetime(true, usegmt=True))
    assert now() == pytest.approx(true.timestamp(), abs=30)


async def test_answers_dates_are_read_until_an_id_has_given_the_time(set_clock):
    async def answer(_):
        return web.Response(headers={"Date": format_datetime(true, usegmt=True)})

    true, app = discord.utils.utcnow(), web.Application()
    app.router.add_get("/", answer)
    true_time.forget()
    async with (
        test_utils.TestServer(app, host="127.0.0.1") as server,
        aiohttp.ClientSession(trace_configs=[reading_dates()]) as session,
    ):
        for seconds in (YEAR, -YEAR):
            set_clock(seconds)
            await session.get(server.make_url("/"))
            assert now() == pytest.approx(true.timestamp(), abs=30)
        true_time.heard(discord.utils.time_snowflake(true))
        await session.get(server.make_url("/"))
        assert not session.trace_configs
