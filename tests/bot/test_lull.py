import asyncio
from types import SimpleNamespace

import pytest

from bot import lull
from bot.lull import LONGEST_WAIT, QUIET, Lull


@pytest.fixture
def work(monkeypatch):
    """Keeps the event loop busy for so many turns, on a clock that nothing else moves."""
    passed = 0
    monkeypatch.setattr(lull, "time", SimpleNamespace(monotonic=lambda: passed))

    async def busy(turns):
        nonlocal passed
        for _ in range(turns):
            passed += 2 * QUIET
            await asyncio.sleep(0)

    return busy


async def test_those_who_come_while_the_loop_is_busy_go_on_together_when_it_is_not(work):
    pause = Lull()
    first = pause.wait()
    await work(5)
    second = pause.wait()
    await work(5)
    assert not first.done()
    await first
    assert second.done()


async def test_a_loop_that_is_never_quiet_keeps_no_one_for_long(work):
    waiting = Lull().wait()
    await work(round(LONGEST_WAIT / (2 * QUIET)) + 1)
    assert waiting.done()


async def test_one_who_gives_up_holds_up_no_other(work):
    pause = Lull()
    pause.wait().cancel()
    await pause.wait()
    assert await pause.wait() is None
