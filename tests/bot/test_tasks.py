import asyncio

import pytest

from bot.tasks import both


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
