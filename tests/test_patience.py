"""A busy machine changes no simulated test's result."""

import asyncio
import time

import pytest

SHORT = 0.25


@pytest.mark.parametrize("moving_the_clock", [False, True])
async def test_work_that_outlasts_the_simulators_wait_is_waited_for(world, moving_the_clock):
    finished = []

    async def on_message(_):
        if moving_the_clock:
            await asyncio.sleep(60)
        await asyncio.to_thread(time.sleep, 3 * SHORT)
        finished.append(True)

    ada = world.member("Ada")
    world.bot.add_listener(on_message)
    world.env.settle_timeout = SHORT
    await ada.actor.send(world.channel, "Hello")
    if moving_the_clock:
        assert not finished
        await world.env.advance_time(60)
    assert finished


async def test_a_distant_timer_is_reached_by_the_simulated_clock_alone(world):
    rung = []

    async def on_message(_):
        asyncio.get_running_loop().call_later(2 * SHORT, rung.append, True)

    ada = world.member("Ada")
    world.bot.add_listener(on_message)
    world.env.settle_timeout = SHORT
    await ada.actor.send(world.channel, "Hello")
    await asyncio.to_thread(time.sleep, 4 * SHORT)
    await world.env.settle()
    assert not rung
    await world.env.advance_time(2 * SHORT)
    assert rung
