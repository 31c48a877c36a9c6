import asyncio
import gc
from itertools import pairwise

import pytest

from bot.tasks import Tasks


async def test_a_crowd_of_tasks_begins_in_order_and_a_few_at_each_turn_of_the_loop():
    tasks, begun, seen = Tasks(), [], [0]

    async def work(number):
        begun.append(number)
        await asyncio.Event().wait()

    for number in range(100):
        tasks.start(work(number))
    while len(begun) < 100:
        await asyncio.sleep(0)
        seen.append(len(begun))
    await tasks.close(0)
    assert begun == list(range(100))
    assert max(after - before for before, after in pairwise(seen)) <= 5


@pytest.mark.filterwarnings("error")
async def test_closing_drops_without_a_warning_what_has_yet_to_begin():
    tasks, begun = Tasks(), []

    async def work():
        begun.append(True)

    for _ in range(100):
        tasks.start(work())
    await tasks.close(0)
    gc.collect()
    assert len(begun) < 100
