import pytest

from data.database import Database


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(tmp_path / "store.db")
    yield opened
    await opened.close()
