"""F10, with a real process and a real file. `python -m benchmarks.kills` does the same 200 times."""

import signal
from datetime import UTC, datetime
from random import Random

from data import backups
from data.audit import audit
from data.restoring import restore
from engine.boards.games import BOARD_GAMES
from tests.process.killing import kill_in_play, lost, out_of_step
from tests.process.pair import Pair
from tests.process.party import Entrants, Party
from tests.process.running import connected, database_in, launched
from tests.process.seeding import seed, seed_boards, seed_tournament
from tests.process.standin.server import until


async def test_a_killed_bot_keeps_every_move_that_it_acknowledged(discord, tmp_path):
    database, rng = database_in(tmp_path), Random()
    parties = [Party(discord, number) for number in range(8)]
    pairs = [Pair(discord, number, game) for number, game in enumerate(BOARD_GAMES, len(parties))]
    await seed(database, parties)
    await seed_boards(database, pairs)
    before = backups.copy(database, tmp_path / "before.db")
    moves = []
    # Each kind of game has a turn alone, so that it is sure to have a move to lose.
    for playing in (pairs, parties + pairs, parties):
        acknowledged, _ = await kill_in_play(discord, tmp_path, playing, rng.uniform(0, 0.5))
        moves += acknowledged
        assert await lost(tmp_path, moves) == []
        assert audit(database).faults == []

    # The check can fail: a database from before the moves has lost them all.
    restore(before, database, datetime.now(UTC))
    assert await lost(tmp_path, moves) == moves


async def test_a_tournament_comes_through_kills_to_one_champion(discord, tmp_path):
    database, rng, entrants = database_in(tmp_path), Random(), Entrants(discord, 0)
    await seed_tournament(database, entrants, 1)
    async with launched(discord, tmp_path) as bot:
        await until(lambda: entrants.threads, every=0.001)
        await bot.stop(signal.SIGKILL)
    moves, _ = await kill_in_play(discord, tmp_path, [entrants], rng.uniform(0, 0.3))
    assert (await lost(tmp_path, moves), await out_of_step(tmp_path, entrants)) == ([], [])
    entrants.answered = []
    async with connected(discord, tmp_path):
        while await until(lambda: entrants.podiums or entrants.choose()) and not entrants.podiums:
            await entrants.move()
        await until(lambda: all(thread.archived for thread in entrants.threads))
    assert (len(entrants.threads), len(entrants.podiums)) == (3, 1)
    assert (await out_of_step(tmp_path, entrants), audit(database).faults) == ([], [])
