from benchmarks import large_server, standings
from benchmarks.large_server import REGULAR, Size, user_of
from data.audit import audit
from data.database import Database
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


async def test_every_command_can_be_timed(tmp_path):
    assert "forgetting the server" in await standings.run(tmp_path, SIZE, played=2)
    assert audit(tmp_path / "cmo.db").faults == []
