"""The `cmo` commands. `cmo run` is timed until it has nothing left to do."""

import json
from unittest.mock import patch

from benchmarks.commands.stored import LONG_BATTLE, battle
from engine.boards.games import BOARD_GAMES
from engine.cards import STANDARD


async def tools(room):
    """Those with no database. The size of their input follows the number of rounds."""
    bench, seed, lines = room.bench, room.rng.randrange(1000), room.size.rounds // 10
    hands = [" ".join(room.rng.sample(STANDARD.cards, 10)) for _ in range(lines)]
    (batch := bench.folder / "hands.jsonl").write_text(
        "".join(json.dumps({"cards": one}) + "\n" for one in hands)
    )
    await bench.cmo("--version")
    await bench.cmo("score", hands[0])
    await bench.cmo("score", "--batch", batch)
    for game in BOARD_GAMES:
        await bench.cmo(
            "board", game, *(move.text for move in battle(game, 1, 2, LONG_BATTLE, room.rng).live.moves)
        )
    await bench.cmo("simulate", "--rounds", max(lines // 10, 1), "--seed", seed)
    await bench.cmo("demo", "--text", "--seed", seed)


async def database(room):
    """What would lose the bot its database is done to a spare one."""
    bench, backup, spare = room.bench, room.bench.folder / "copy.db", room.bench.folder / "spare" / "cmo.db"
    await bench.cmo("doctor")
    await bench.cmo("audit")
    await bench.cmo("backup", backup)
    await bench.cmo("restore", backup, database=spare)
    await bench.cmo("backup", database=spare)
    with patch.dict(room.discord.application, id="2"):
        await bench.cmo("change-application", database=spare)
    spare.unlink()
    await bench.cmo("start-afresh", database=spare)


async def restart(room):
    await room.bench.stop()
    await room.bench.start()
