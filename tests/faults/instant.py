"""Import `watch` from here for lockstep with the clocks off, and no model of the money to keep to."""

import pytest

from tests.faults.watch import watched


@pytest.fixture
async def watch(settings):
    async with watched(settings, seed=1, quick_computers=True) as watching:
        yield watching
