"""The real process, when its data goes."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from data.audit import audit
from data.restoring import restore
from tests.process.killing import lost
from tests.process.party import Party, answered
from tests.process.running import cmo, connected, database_in
from tests.process.standin.server import until


async def test_deleting_the_data_folder_stops_play_and_loses_no_move(discord, tmp_path):
    party, folder = Party(discord, 0), tmp_path / "data"
    settings = {"database": database_in(folder)}
    async with connected(discord, tmp_path, **settings) as bot:
        await party.deal()
        await answered(await party.make(made := await until(party.choose)))
        too_late = await until(party.choose)
        await bot.says("Backed up")
        shutil.rmtree(folder)
        await party.make(too_late)
        assert await bot.finished() == 78
    assert "cmo.db was deleted or moved while the bot was running" in bot.output
    assert "Every table is saved" not in bot.output
    assert "Traceback" not in bot.output

    # A supervisor's restart must not begin again with nothing.
    status, (line,) = await cmo(discord, tmp_path, "run", **settings)
    assert status == 78
    advice = bot.lines[-1].split("`")[1]
    assert advice in line
    restore(Path(advice.removeprefix("cmo restore ")), database_in(folder), datetime.now(UTC))
    assert await lost(folder, [made, too_late]) == [too_late]
    assert audit(database_in(folder)).faults == []
