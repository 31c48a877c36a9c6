"""A database that is lost while it is open."""

import asyncio
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.process.rescue import rescue
from bot.process.stopping import StopSignal
from data import backups
from data.database import Database, StorageLost, remember
from data.files import log_of
from tests.bot.driving import dealt, state, waited_for
from tests.process.standin.server import until


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(tmp_path / "data" / "cmo.db")
    backups.copy(opened.path, tmp_path / "older.db")
    await write(opened, "latest")
    yield opened
    await opened.close()


async def write(db, key):
    async with db.write() as session:
        await remember(session, key, "written")


def written(path):
    with closing(sqlite3.connect(path)) as connection:
        return [key for (key,) in connection.execute("SELECT key FROM meta WHERE value = 'written'")]


def named_in(advice):
    return Path(advice.split("`")[1].removeprefix("cmo restore "))


def older(path):
    return path.parent.with_name("older.db")


@pytest.mark.parametrize(
    ("mishap", "named"),
    [
        (lambda path: shutil.rmtree(path.parent), "cmo.db was deleted"),
        (lambda path: path.parent.rename(path.parent.with_name("moved")), "cmo.db was deleted or moved"),
        (Path.unlink, "cmo.db was deleted"),
        (lambda path: log_of(path).unlink(), "cmo.db-wal was deleted"),
        (lambda path: older(path).replace(path), "cmo.db was replaced"),
    ],
)
async def test_writes_are_refused_and_the_last_one_is_rescued(db, mishap, named):
    mishap(db.path)
    with pytest.raises(StorageLost):
        await write(db, "too late")
    assert named in db.watch.loss
    assert written(named_in(await rescue(db, StopSignal()))) == ["latest"]


@pytest.mark.parametrize(
    ("mishap", "named"),
    [
        (lambda path: path.write_bytes(b""), "emptied"),
        (lambda path: shutil.copyfile(older(path), path), "overwritten"),
    ],
)
async def test_a_file_written_over_where_it_lies_is_noticed(db, mishap, named):
    mishap(db.path)
    with pytest.raises(StorageLost):
        await write(db, "too late")
    assert db.watch.loss.endswith(named)


async def test_when_nothing_can_be_rescued_the_last_backup_is_named(db):
    daily = backups.take(db.path, "daily", datetime.now(UTC))
    db.path.write_bytes(b"")
    advice = await rescue(db, StopSignal())
    assert advice.startswith("Nothing could be rescued")
    assert named_in(advice) == daily


async def test_a_file_that_takes_the_databases_name_does_not_inherit_its_log(db):
    older(db.path).replace(db.path)
    await db.close()
    assert written(db.path) == []


async def test_with_no_place_for_backups_the_rescue_waits_for_one(db, monkeypatch, error_log):
    monkeypatch.setattr("bot.process.rescue.RETRY_SECONDS", 0.01)
    shutil.rmtree(db.path.parent)
    db.path.parent.write_text("in the way")
    rescuing = asyncio.create_task(rescue(db, StopSignal()))
    await until(lambda: error_log.records)
    assert "leave the bot running" in error_log.take()[0]
    db.path.parent.unlink()
    copy = named_in(await rescuing)
    assert (copy.parent, written(copy)) == (backups.folder_of(db.path), ["latest"])


@pytest.mark.parametrize("working_folder", ["here", "gone"])
async def test_a_rescue_that_is_told_to_stop_waiting_goes_wherever_it_can(
    db, tmp_path, monkeypatch, error_log, working_folder
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path if working_folder == "here" else db.path.parent)
    shutil.rmtree(db.path.parent)
    db.path.parent.write_text("in the way")
    stop = StopSignal()
    stop.asked = True
    copy = named_in(await rescue(db, stop))
    assert (copy.parent == tmp_path, written(copy)) == (working_folder == "here", ["latest"])
    assert len(error_log.take()) == 1


async def test_damage_found_by_a_read_stops_every_write(db):
    with closing(sqlite3.connect(db.path)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'transfers'")
    with db.path.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    with pytest.raises(StorageLost):
        async with db.read() as session:
            await session.rows("SELECT * FROM transfers")
    with pytest.raises(StorageLost):
        await write(db, "too late")
    assert "is damaged" in db.watch.loss


async def test_a_move_is_refused_and_the_player_is_told_why(world):
    members = await dealt(world, 2)
    before = state(world)
    world.bot.db.path.unlink()
    told = (await waited_for(members)[0].slash("play", move="keep all five")).text
    assert "my database has gone" in told
    assert "You can" not in told
    assert state(world) == before
