"""A computer that is kept waiting until its private game has left memory moves only in the new copy."""

import asyncio
import math

from bot.tables.clock import RETRY_SECONDS
from bot.tables.private import IDLE_SECONDS


async def moves_after_a_long_wait(world, watch, let_go):
    ada = world.member("Ada")
    await ada.slash("thud start", computer="easy", side="trolls")
    await world.env.advance_time(IDLE_SECONDS)
    assert "is thinking" in (await ada.slash("thud board")).text
    before = watch.changes
    let_go()
    await world.env.advance_time(RETRY_SECONDS)
    assert "Your move" in ada.latest_private.text
    return watch.changes - before


async def test_a_computer_whose_workers_kept_dying_moves_once(world, watch):
    watch.worker.deaths = math.inf
    assert await moves_after_a_long_wait(world, watch, lambda: setattr(watch.worker, "deaths", 0)) == 1


async def test_a_computer_that_waited_for_a_worker_moves_once(world, watch, monkeypatch):
    free, think = asyncio.Event(), watch.worker.think

    async def when_free(*job):
        await free.wait()
        return await think(*job)

    monkeypatch.setattr(watch.worker, "think", when_free)
    assert await moves_after_a_long_wait(world, watch, free.set) == 1
