"""The real process, when its data goes."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from data import backups
from data.audit import audit
from data.privacy import erased
from data.restoring import restore
from tests.bot.cli.test_backups import ask
from tests.process.killing import lost
from tests.process.party import Party, answered
from tests.process.running import cmo, connected, database_in, launched
from tests.process.seeding import seed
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


async def test_a_plain_copy_put_back_by_hand_brings_no_one_back_and_is_known_for_what_it_is(
    discord, tmp_path
):
    party, path = Party(discord, 0), database_in(tmp_path)
    await seed(path, [party])
    older = shutil.copyfile(path, tmp_path / "older")
    leaver, *stayers = party.users
    erased.add(path, {leaver: 1})
    # It waits for most of a day to log in.
    discord.logins["remaining"] = 21
    for _ in range(2):
        async with launched(discord, tmp_path) as bot:
            await bot.says("Waiting")
            assert ask(path, "SELECT discord_id FROM players WHERE name NOT NULL") == [*zip(stayers)]
            assert await bot.stop() == 0
        assert "has been restored" in bot.output
        # The second time, the count of runs must tell of the copy, and a backup of the erasure.
        erased.list_of(path).unlink(missing_ok=True)
        backups.take(path, "manual", datetime.now(UTC))
        shutil.copyfile(older, path)


async def test_a_bot_that_holds_the_only_copy_waits_and_saves_it_when_it_is_stopped(discord, tmp_path):
    party, folder = Party(discord, 0), tmp_path / "data"
    async with connected(discord, tmp_path, database=database_in(folder)) as bot:
        await party.deal()
        await bot.says("Backed up")
        folder.rename(tmp_path / "unmounted")
        folder.write_text("in the way")
        await bot.says("leave the bot running")
        assert await bot.stop() == 78
    (rescued,) = tmp_path.glob("*-rescued.db")
    assert f"cmo restore {rescued}" in bot.lines[-1]
    assert audit(rescued).open_tables == 1
