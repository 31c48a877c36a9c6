"""F10, with a real process and a real file. `python -m benchmarks.kills` does the same 200 times."""

from datetime import UTC, datetime
from random import Random

from data import backups
from data.audit import audit
from data.restoring import restore
from tests.process.killing import kill_in_play, lost
from tests.process.party import Party
from tests.process.running import database_in
from tests.process.seeding import seed


async def test_a_killed_bot_keeps_every_move_that_it_acknowledged(discord, tmp_path):
    database, rng = database_in(tmp_path), Random()
    parties = [Party(discord, number) for number in range(8)]
    await seed(database, parties)
    before = backups.copy(database, tmp_path / "before.db")
    moves = []
    for _ in range(3):
        acknowledged, _ = await kill_in_play(discord, tmp_path, parties, rng.uniform(0, 0.5))
        moves += acknowledged
        assert await lost(tmp_path, moves) == []
        assert audit(database).faults == []

    # The check can fail: a database from before the moves has lost them all.
    restore(before, database, datetime.now(UTC))
    assert await lost(tmp_path, moves) == moves
