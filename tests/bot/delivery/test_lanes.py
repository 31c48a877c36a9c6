import asyncio

import pytest

from bot.delivery.pacer import GaveWay, Lane, Pacer


async def test_only_what_can_wait_and_has_to_gives_way_to_a_newer_move():
    lane = Lane(Pacer(1))
    lane.give_way()
    await lane.turn(urgent=False)

    lane.reopen()
    reminder, prompt = (asyncio.create_task(lane.turn(urgent=urgent)) for urgent in (False, True))
    await asyncio.sleep(0)
    lane.give_way()
    for patient in (reminder, lane.turn(urgent=False)):
        with pytest.raises(GaveWay):
            await patient
    await prompt
