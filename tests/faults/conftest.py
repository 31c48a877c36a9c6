"""These tests run in lockstep with the clocks on, and each ends with the same three promises checked."""

import pytest

from tests.faults.watch import watched


@pytest.fixture
async def watch(settings):
    async with watched(settings.model_copy(update={"clocks": True}), seed=1) as watching:
        yield watching
        await watching.see_out()


@pytest.fixture
def _running(watch):
    return watch.world


@pytest.fixture
def wire(watch):
    return watch.wire
