import asyncio

import pytest

from bot.discord_io.pacer import GaveWay, Lane, Pacer, Priority


async def test_only_what_can_wait_and_has_to_gives_way_to_a_newer_move():
    lane = Lane(Pacer(1))
    lane.give_way()
    await lane.turn(Priority.UPKEEP)

    lane.reopen()
    reminder, prompt = (asyncio.create_task(lane.turn(one)) for one in (Priority.NUDGE, Priority.PROMPT))
    await asyncio.sleep(0)
    lane.give_way()
    for patient in (reminder, lane.turn(Priority.UPKEEP)):
        with pytest.raises(GaveWay):
            await patient
    await prompt
