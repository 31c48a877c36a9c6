import sys

import pytest

from tests.process import running
from tests.process.forking import forker
from tests.process.standin.server import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in
    assert stand_in.network.mistakes == []


@pytest.fixture(scope="session")
def _forker():
    with forker() as started:
        yield started


@pytest.fixture(autouse=True)
def _cmo_is_forked(_forker, monkeypatch):
    """A command that begins with `sys.executable` still gets a new Python, which imports for itself."""
    afresh = running.start

    def start(command, folder, environment):
        return (afresh if command[0] == sys.executable else _forker.start)(command, folder, environment)

    monkeypatch.setattr(running, "start", start)
