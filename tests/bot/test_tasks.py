import asyncio
import gc
from itertools import pairwise

import pytest

from bot.tasks import Tasks, both


async def test_both_run_side_by_side_and_answer_in_order():
    begun = asyncio.Event()

    async def waits():
        await begun.wait()
        return "first"

    async def begins():
        begun.set()
        return "second"

    assert await both(waits(), begins()) == ("first", "second")


async def test_neither_outlasts_the_cancelling_of_both():
    ended = []

    async def for_ever(name):
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(name)

    pair = asyncio.create_task(both(for_ever("first"), for_ever("second")))
    for _ in range(2):
        await asyncio.sleep(0)
    pair.cancel()
    with pytest.raises(asyncio.CancelledError):
        await pair
    assert ended == ["first", "second"]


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
