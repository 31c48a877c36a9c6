import pytest

from tests.process.standin.server import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in
    assert stand_in.network.mistakes == []
