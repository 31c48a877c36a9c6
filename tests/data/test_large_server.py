from random import Random

from data.audit import audit
from data.database import Database
from tests.data import large_server
from tests.data.commands import commands
from tests.data.large_server import REGULAR, Size, user_of
from tests.data.playing import exported, rows

SIZE = Size(members=30, tables=20, rounds=10, entries=40)


async def test_the_large_server_is_sound_and_of_the_size_it_says(tmp_path):
    await large_server.build(path := tmp_path / "cmo.db", SIZE, played=2)
    assert audit(path).faults == []
    db = await Database.open(path)
    try:
        (regular,) = (await exported(db, user_of(REGULAR)))["servers"]
        assert (len(regular["rounds"]), len(regular["wallet"]["entries"]) > 40) == (10, True)
        assert await rows(db, "SELECT count(*), (SELECT count(*) FROM tables) FROM careers") == [(30, 20)]
    finally:
        await db.close()


async def test_it_is_still_sound_after_every_command(tmp_path):
    await large_server.build(path := tmp_path / "cmo.db", SIZE, played=2)
    db = await Database.open(path)
    try:
        for command in commands(Random(1), SIZE.members).values():
            await command(db)
    finally:
        await db.close()
    assert audit(path).faults == []
