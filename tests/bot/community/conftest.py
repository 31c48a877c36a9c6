import pytest

from bot import scheduler
from bot.tables import outages


@pytest.fixture(autouse=True)
def _slow_heart(monkeypatch):
    """These tests skip days at a time, and a day has hundreds of heartbeats."""
    monkeypatch.setattr(outages, "HEARTBEAT_SECONDS", 10**8)
    monkeypatch.setattr(scheduler, "LONGEST_SLEEP", 10**8)


@pytest.fixture
def mod(world):
    return world.member("Mo", moderator=True)
