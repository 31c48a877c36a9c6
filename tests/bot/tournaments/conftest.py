"""Lockstep, since a tournament is many presses. The clocks are off unless a test is marked."""

import pytest

from data.audit import audit
from tests.faults.instant import watch  # noqa: F401


@pytest.fixture
def _running(watch):  # noqa: F811
    yield watch.world
    assert not watch.secrets.leaks
    assert audit(watch.world.bot.settings.database).faults == []
