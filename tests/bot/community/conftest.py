import pytest


@pytest.fixture(autouse=True)
def _days_are_skipped(_quiet_days):
    """Nearly every test here lets days pass."""


@pytest.fixture
def mod(world):
    return world.member("Mo", moderator=True)
