"""However large a server or long a past, each transaction that holds others up does the same amount of work.

Work is counted in the instructions of SQLite's virtual machine, at one size and at four times that.
"""

import asyncio
import shutil
from contextlib import asynccontextmanager
from itertools import pairwise
from random import Random

import pytest

from data import batches, players
from data.database import Database, Reader
from data.files import log_of
from data.privacy import export
from tests.data import large_server
from tests.data.commands import commands

COMMANDS = commands(Random(1), entrants=15)


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("bounds") / "cmo.db" for _ in range(2)]
    for path, size in zip(paths, (60, 240), strict=True):
        asyncio.run(large_server.build(path, large_server.Size(size, size, size, 4 * size), played=2))
    return paths


async def most_work(path, command):
    db, work, most = await Database.open(path), [0], [0]

    def count():
        work[0] += 1

    def counted(transaction):
        @asynccontextmanager
        async def opened(*reader, **how):
            async with transaction(*reader, **how) as session:
                work[0] = 0
                yield session
                if reader != (Reader.LONG,):
                    most[0] = max(most[0], work[0])

        return opened

    for connection in (db._writer, *db._readers.values()):
        await connection.set_progress_handler(count, 10)
    await db._writer.execute_fetchall("PRAGMA synchronous = OFF")
    db.write, db.read = counted(db.write), counted(db.read)
    try:
        await command(db)
    finally:
        await db.close()
    return most[0]


@pytest.mark.parametrize("name", COMMANDS)
async def test_no_transaction_grows_with_the_server(servers, tmp_path, monkeypatch, name):
    for constant, value in {"ROWS": 40, "MEMBERS": 20, "REST": 0}.items():
        monkeypatch.setattr(batches, constant, value)
    monkeypatch.setattr(export, "PAGE", 40)
    command = COMMANDS[name]
    small, large = [await most_work(shutil.copy(path, tmp_path / "cmo.db"), command) for path in servers]
    assert 0 < large <= 1.25 * small + 5


@pytest.mark.parametrize("slow", [Reader.LONG, Reader.EXPORTS])
async def test_no_press_waits_for_a_slow_reader_even_while_the_log_does(db, slow):
    async with db.read(slow):
        emptying = asyncio.create_task(db.empty_log())
        await asyncio.sleep(0)
        async with db.write() as session:
            await players.register(session, 1, 2, "Ada")
        async with db.read() as session:
            assert await players.find(session, 1, 2)
    assert await emptying


async def test_long_work_copies_the_log_into_the_file_between_its_steps_and_not_under_the_lock(db):
    sizes = []

    async def step(session):
        await session.run("INSERT INTO meta VALUES (?, ?)", f"step {len(sizes)}", "x" * 100_000)
        sizes.append(db.path.stat().st_size)
        return len(sizes) < 4

    await batches.repeat(db, step)
    assert all(after - before > 90_000 for before, after in pairwise(sizes))
    assert log_of(db.path).stat().st_size < 200_000


async def test_a_write_gives_no_turn_to_other_tasks_between_its_statements(db):
    turns = []
    async with db.write() as session:
        asyncio.get_running_loop().call_soon(turns.append, "taken")
        await players.register(session, 1, 2, "Ada")
        assert turns == []
