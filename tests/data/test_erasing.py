"""Erasing and expiry, as the file sees them."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from itertools import chain, count, repeat
from random import Random
from types import SimpleNamespace

import pytest

from data import players, schema, tables
from data.audit import audit
from data.database import Database, StorageFailure
from data.economy import allowances
from data.moderation import actions
from data.moderation.log import Order
from data.onion import careers
from data.privacy import erasure, export, retention, scrubbing
from data.records.calendar import DAY
from engine.refusal import Refusal
from tests.data.playing import (
    NOON,
    SERVER,
    Stored,
    cut_short,
    erase,
    exported,
    members,
    on_disk,
    rows,
    spellings,
)

SNOWFLAKES = range(2**57, 2**61)


async def test_no_copy_is_left_where_rows_have_moved_between_pages(db):
    rng = Random(1)
    people = [(rng.choice(SNOWFLAKES), rng.choice(SNOWFLAKES), f"<name {n}>") for n in range(600)]
    async with db.write() as session:
        for padding in (0, 12):
            for discord_id, channel_id, name in people:
                await players.register(session, SERVER, discord_id, name + "x" * padding)
                await players.change_preferences(session, discord_id, dm_channel_id=channel_id)
    assert await db.empty_log()
    before = on_disk(db.path)
    assert all(any(spelling in before for spelling in spellings(one)) for one, _, _ in people)

    def copies(person):
        return before.count(person[2].encode()) + sum(map(before.count, spellings(person[0])))

    # Those with the most stray copies are the hardest to erase.
    for discord_id, channel_id, name in sorted(people, key=copies)[-4:]:
        await erase(db, discord_id)
        await scrubbing.scrub(db)
        after = on_disk(db.path)
        traces = [*spellings(discord_id), *spellings(channel_id), name.encode()]
        assert [trace for trace in traces if trace in after] == []
    assert await rows(db, "SELECT count(*), count(name) FROM players") == [(600, 596)]
    assert audit(db.path).faults == []


async def test_a_reader_in_the_way_only_delays_emptying_the_log(db, monkeypatch):
    monkeypatch.setattr(scrubbing, "READER_WAIT", 0)
    await members(db, 2)
    with closing(sqlite3.connect(db.path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM players")
        await erase(db, 1000)
        with pytest.raises(StorageFailure):
            await scrubbing.scrub(db)
    assert await scrubbing.is_due(db)
    await scrubbing.scrub(db)
    assert b"Member 0" not in on_disk(db.path)
    assert not await scrubbing.is_due(db)


@pytest.mark.usefixtures("_small_batches")
async def test_a_scrub_cut_short_at_any_step_loses_nothing_and_the_next_finishes_it(db):
    await members(db, 4)
    for steps in count():
        async with db.write() as session:
            await session.run("DELETE FROM players WHERE name IS NULL")
            await players.register(session, SERVER, 7, "Quirinus")
        await erase(db, 7)
        before = await contents(db)
        finished = await cut_short(db, scrubbing.scrub(db), steps)
        assert await scrubbing.is_due(db) != finished
        assert (await contents(db))["players"] == before["players"]
        await scrubbing.scrub(db)
        assert await contents(db) == before
        assert b"Quirinus" not in on_disk(db.path)
        if finished:
            break
    assert steps > 10
    assert await rows(db, "SELECT seq FROM sqlite_sequence WHERE name = 'players'") == [(5 + steps,)]
    assert audit(db.path).faults == []


@pytest.mark.usefixtures("_small_batches")
async def test_whatever_changes_during_a_scrub_is_kept_and_an_erasure_calls_for_another(db):
    await members(db, 12)
    await erase(db, 1000)
    rng, names, zones = Random(1), {1000 + n: f"Member {n}" for n in range(1, 12)}, {}
    scrub = asyncio.create_task(scrubbing.scrub(db))
    while not scrub.done():
        who = rng.randrange(1001, 1016)
        async with db.write() as session:
            if rng.random() < 0.2:
                await erasure.erase(session, who, (), NOON)
                names.pop(who, None), zones.pop(who, None)
            else:
                names[who] = zones[who] = str(rng.random())
                await players.register(session, SERVER, who, names[who])
                await players.change_preferences(session, who, quiet=players.QuietHours(0, 1, zones[who]))
    await scrub
    assert dict(await rows(db, "SELECT discord_id, name FROM players WHERE name IS NOT NULL")) == names
    assert dict(await rows(db, "SELECT discord_id, zone FROM preferences")) == zones
    assert await scrubbing.is_due(db)


@pytest.mark.parametrize("checks_passed", [0, 2])
@pytest.mark.usefixtures("_small_batches")
async def test_a_scrub_leaves_the_last_of_the_disk_to_the_games(db, monkeypatch, caplog, checks_passed):
    await members(db, 12)
    await erase(db, 1000)
    free = chain([10**9] * checks_passed, repeat(scrubbing.KEPT_FREE - 1))
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=next(free)))
        with pytest.raises(StorageFailure):
            await scrubbing.scrub(db)
    assert "until the disk has 13 MB free" in caplog.text
    assert ("fresh_players" in await contents(db)) == bool(checks_passed)
    await members(db, 1, first_id=2000)
    await scrubbing.scrub(db)
    assert b"Member 0" in on_disk(db.path)
    assert await rows(db, "SELECT count(*), count(name) FROM players") == [(13, 12)]


async def test_the_upgrade_keeps_a_dm_tables_channel_only_where_erasing_can_scrub_it(tmp_path):
    path, rng = tmp_path / "old.db", Random(1)
    channels = [rng.choice(SNOWFLAKES) for _ in range(300)]
    with closing(sqlite3.connect(path)) as old:
        old.executescript("PRAGMA secure_delete = OFF;" + ";".join(schema.migrations()[:2]))
        old.executescript("PRAGMA user_version = 2; INSERT INTO servers (id) VALUES (0)")
        old.executemany("INSERT INTO tables VALUES (NULL, 0, ?, NULL, '', 1, NULL, '')", zip(channels))
        old.execute("INSERT INTO deliveries (table_id) VALUES (1)")
        # The last release deleted securely, but left copies wherever it moved a row.
        old.execute("PRAGMA secure_delete = ON")
        old.execute("UPDATE tables SET state = hex(zeroblob(id))")
        old.execute("UPDATE tables SET channel_id = NULL, closed_at = 1 WHERE id > 1")
        old.execute("DELETE FROM tables WHERE id = 300")
        old.commit()

    def traces():
        stored = on_disk(path)
        return [one for one in channels if any(spelling in stored for spelling in spellings(one))]

    assert len(traces()) > 1
    db = await Database.open(path)
    try:
        assert traces() == channels[:1]
        assert await rows(db, "SELECT seq FROM sqlite_sequence WHERE name = 'tables'") == [(300,)]
        async with db.write() as session:
            assert [table.channel_id for table in await tables.unfinished(session)] == channels[:1]
            await erasure.erase(session, 1, [1], NOON)
        await scrubbing.scrub(db)
        assert traces() == []
    finally:
        await db.close()


@pytest.mark.usefixtures("_small_batches")
async def test_someone_in_many_servers_with_many_rounds_is_exported_and_erased_whole(db, monkeypatch):
    await lively_server(db, SERVER)
    for server in range(1, 10):
        await members(db, 1, server)
    whole = await exported(db, 1000)
    monkeypatch.setattr(export, "PAGE", 2)
    monkeypatch.setattr(export, "ROUNDS_A_PAGE", 3)
    assert await exported(db, 1000) == whole
    *_, lively = whole["servers"]
    assert (len(whole["servers"]), len(lively["rounds"])) == (10, 4)
    assert sum(entry["amount"] for entry in lively["wallet"]["entries"]) == lively["wallet"]["balance"]
    await erase(db, 1000)
    assert await rows(db, "SELECT count(name) FROM players") == [(2,)]
    assert await rows(db, "SELECT count(*) FROM round_seats") == [(8,)]
    assert await rows(db, "SELECT * FROM erasures") == []


async def lively_server(db, server, first_id=1000):
    people, rng = await members(db, 3, server, first_id), Random(server)
    table = await Stored.open(db, [*people, -1], server=server)
    for _ in range(4):
        await table.deal(rng)
        await table.finish(rng, 0)
    await table.close()
    async with db.write() as session:
        await allowances.claim(session, server, people[0], NOON)
        await actions.adjust(session, Order(f"key {server}", server, people[0], NOON), people[1], 5)
        for discord_id in range(first_id, first_id + 3):
            await players.change_preferences(session, discord_id, text_only=True)
    return people


async def contents(db):
    names = await rows(db, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {name: await rows(db, f"SELECT * FROM {name}") for (name,) in names if name != "meta"}


async def test_histories_and_closed_tables_expire_and_totals_outlive_them(db):
    player, *_ = await lively_server(db, SERVER)
    async with db.read() as session:
        career = await careers.of(session, SERVER, player)
    for days, stored, rounds in [(7, 1, 4), (7.01, 0, 4), (30, 0, 4), (30.01, 0, 0)]:
        await retention.sweep(db, NOON + days * DAY)
        kept = await contents(db)
        assert (len(kept["tables"]), len(kept["rounds"]), len(kept["round_seats"])) == (
            stored,
            rounds,
            3 * rounds,
        )
    assert set(await rows(db, "SELECT period FROM standings")) == {("all",), ("month",)}
    await retention.sweep(db, NOON + 46 * DAY)
    assert set(await rows(db, "SELECT period FROM standings")) == {("all",)}
    async with db.read() as session:
        assert await careers.of(session, SERVER, player) == career


async def test_a_removed_server_goes_whole_and_takes_nothing_else_with_it(db):
    await lively_server(db, SERVER)
    await retention.sweep(db, NOON + 40 * DAY)
    alone = await contents(db)
    await lively_server(db, SERVER + 1, first_id=1002)
    await erase(db, 1004)
    async with db.write() as session:
        await retention.note_servers(session, [SERVER], NOON + 10 * DAY)
    await retention.sweep(db, NOON + 40 * DAY - 1)
    assert len((await contents(db))["players"]) == 6
    await retention.sweep(db, NOON + 40 * DAY)
    assert await contents(db) == alone


@pytest.mark.usefixtures("_small_batches")
async def test_a_server_that_returns_during_its_deletion_sees_none_of_it_and_then_starts_afresh(db):
    old = await lively_server(db, SERVER)
    async with db.write() as session:
        await retention.note_server(session, SERVER, NOON)
    while (
        not await cut_short(db, retention.sweep(db, NOON + 30 * DAY), 3) and (await contents(db))["servers"]
    ):
        assert audit(db.path).faults == []
        async with db.write() as session:
            await retention.note_server(session, SERVER, None)
            await retention.note_servers(session, [SERVER], NOON)
        with pytest.raises(Refusal, match="forgotten"):
            await members(db, 1)
    await scrubbing.scrub(db)
    assert b"Member" not in on_disk(db.path)
    assert await members(db, 1) > [max(old)]
    assert await rows(db, "SELECT kind, amount FROM transfers") == [("opening", 5000)]
    assert audit(db.path).faults == []
