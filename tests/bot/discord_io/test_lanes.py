import asyncio

import pytest

from bot.discord_io.pacer import GaveWay, Pacer, Priority, TablePacer


async def test_only_what_can_wait_and_has_to_gives_way_to_a_newer_move():
    table_pacer = TablePacer(Pacer(1))
    table_pacer.give_way()
    await table_pacer.turn(Priority.UPKEEP)

    table_pacer.reopen()
    reminder, prompt = (
        asyncio.create_task(table_pacer.turn(one)) for one in (Priority.NUDGE, Priority.PROMPT)
    )
    await asyncio.sleep(0)
    table_pacer.give_way()
    for patient in (reminder, table_pacer.turn(Priority.UPKEEP)):
        with pytest.raises(GaveWay):
            await patient
    await prompt
