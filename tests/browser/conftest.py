"""One browser serves every test. It belongs to one event loop, so they all run in that, with their bots."""

import os

import pytest
import pytest_asyncio

from bot.demo.world import simulated
from tests.browser import phone
from tests.browser.preview import quick_previews


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def browser():
    if not phone.installed_browser() and not os.environ.get("CI"):
        pytest.skip("needs Chromium or Chrome")
    with quick_previews():
        async with phone.launched() as started:
            yield started


@pytest_asyncio.fixture(loop_scope="session")
async def _running(settings, _timekeeping):
    async with simulated(settings, seed=1) as running:
        yield running
