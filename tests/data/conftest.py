import pytest

from data import batches
from data.database import Database


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(tmp_path / "store.db")
    yield opened
    await opened.close()


@pytest.fixture
def _small_batches(monkeypatch):
    for name, value in {"ROWS": 4, "MEMBERS": 2, "REST": 0}.items():
        monkeypatch.setattr(batches, name, value)
