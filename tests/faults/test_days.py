"""The simulation of daily hands, seasons and settings by itself, and proof that its checks can fail."""

from datetime import timedelta
from random import Random

import pytest

from bot.learning.puzzle import posting
from bot.onion.terms import Terms
from data.puzzles import records
from data.records import calendar, play_days, seasons
from tests.bot.tournaments.night import Night
from tests.faults.simulation import Simulation


async def many_days(watch):
    simulation = Simulation(watch, Random(1))
    days, crowd = simulation.days, simulation.crowd
    await days.begin()
    night = Night(watch.world, 4)
    await night.begin(rounds=1)
    await night.hurry()
    days.check()
    await days.end_the_month()
    for number in range(24):
        steps = [days.change_a_setting] * 3 + [days.play_the_daily_hand, days.press_an_old_hand, days.collect]
        for step in steps + [days.end_the_day] * (number % 6 == 5):
            await step()
            days.check()
            watch.check()
        channel = crowd.rng.choice(crowd.channels)
        await crowd.command(host := crowd.member(channel), "start")
        days.check()
        await crowd.command(host, "stop")
    await days.see_out()
    return simulation.faults


async def test_hands_amounts_seasons_and_tables_follow_a_servers_days_and_settings(world, watch):
    counts = await many_days(watch)
    assert all(counts[name] for name in ("daily hands", "ends of days", "seasons' results"))


async def nothing(*_):
    return None


def a_day_later(function):
    return lambda session, server_id, today: function(session, server_id, today + timedelta(days=1))


FAULTS = {
    "another day|paid twice": (calendar, "keep_today", lambda _: nothing),
    "records differ": (records, "add", lambda _: nothing),
    "seasons differ": (seasons, "points_for", lambda _: lambda *_: {}),
    "seasons differ from": (play_days, "award", lambda _: nothing),
    "an open daily hand": (posting, "last_answer", a_day_later),
    "for money": (Terms, "allowed_by", lambda _: lambda terms, _: terms),
}


@pytest.mark.parametrize("noticed", FAULTS)
async def test_a_planted_fault_is_noticed(world, watch, monkeypatch, noticed):
    owner, name, spoil = FAULTS[noticed]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    with pytest.raises(AssertionError, match=noticed):
        await many_days(watch)
    watch.secrets.leaks.clear()
