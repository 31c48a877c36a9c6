"""These tests make their screens without a bot, so one page shows them all. It takes a second to load."""

import pytest_asyncio

from bot.demo.world import instant_settings, simulated
from tests.browser.measuring import viewing
from tests.faults.lockstep import lockstep


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def viewer(browser, tmp_path_factory):
    settings = instant_settings(tmp_path_factory.mktemp("viewer") / "cmo.db")
    with lockstep(drawing=True):
        async with simulated(settings, seed=1) as world, viewing(world, browser) as opened:
            yield opened
