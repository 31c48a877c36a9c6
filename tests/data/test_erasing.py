"""Erasing and expiry, as the file sees them."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from data import players, wallets
from data.audit import audit
from data.economy import allowances
from data.moderation import actions
from data.moderation.log import Order
from data.onion import careers
from data.privacy import erasure, retention, scrubbing
from data.records.periods import DAY
from tests.data.playing import NOON, SERVER, Stored, members, on_disk, rows, spellings

SNOWFLAKES = range(2**57, 2**61)


async def test_no_copy_is_left_where_rows_have_moved_between_pages(db):
    rng = Random(1)
    people = [(rng.choice(SNOWFLAKES), rng.choice(SNOWFLAKES), f"<name {n}>") for n in range(600)]
    async with db.write() as session:
        for padding in (0, 12):
            for discord_id, channel_id, name in people:
                await players.register(session, SERVER, discord_id, name + "x" * padding)
                await players.change_preferences(session, discord_id, dm_channel_id=channel_id)
    assert await db.checkpoint(forgetting="nothing")
    before = on_disk(db.path)
    assert all(any(spelling in before for spelling in spellings(one)) for one, _, _ in people)

    def copies(person):
        return before.count(person[2].encode()) + sum(map(before.count, spellings(person[0])))

    # Those with the most stray copies are the hardest to erase.
    for discord_id, channel_id, name in sorted(people, key=copies)[-8:]:
        async with db.write() as session:
            await erasure.erase(session, discord_id, (), NOON)
        assert await scrubbing.empty_the_log(db)
        after = on_disk(db.path)
        traces = [*spellings(discord_id), *spellings(channel_id), name.encode()]
        assert [trace for trace in traces if trace in after] == []
    assert await rows(db, "SELECT count(*), count(name) FROM players") == [(600, 592)]
    assert audit(db.path).faults == []


async def test_a_reader_in_the_way_only_delays_emptying_the_log(db):
    await members(db, 2)
    with closing(sqlite3.connect(db.path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM players")
        async with db.write() as session:
            await erasure.erase(session, 1000, (), NOON)
        assert not await scrubbing.empty_the_log(db)
    assert await scrubbing.empty_the_log(db)
    assert b"Member 0" not in on_disk(db.path)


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
    for days, tables, rounds in [(7, 1, 4), (7.01, 0, 4), (30, 0, 4), (30.01, 0, 0)]:
        await retention.sweep(db, NOON + days * DAY)
        kept = await contents(db)
        assert (len(kept["tables"]), len(kept["rounds"]), len(kept["round_seats"])) == (
            tables,
            rounds,
            3 * rounds,
        )
    assert await rows(db, "SELECT DISTINCT period FROM standings") == [("all",)]
    async with db.read() as session:
        assert await careers.of(session, SERVER, player) == career


async def test_a_removed_server_goes_whole_and_takes_nothing_else_with_it(db):
    await lively_server(db, SERVER)
    await retention.sweep(db, NOON + 40 * DAY)
    alone = await contents(db)
    await lively_server(db, SERVER + 1, first_id=1002)
    async with db.write() as session:
        await erasure.erase(session, 1004, (), NOON)
        await retention.note_servers(session, [SERVER], NOON + 10 * DAY)
    await retention.sweep(db, NOON + 40 * DAY - 1)
    assert len((await contents(db))["players"]) == 6
    await retention.sweep(db, NOON + 40 * DAY)
    assert await contents(db) == alone


async def test_a_server_that_returns_half_way_through_its_deletion_starts_afresh(db, monkeypatch):
    old = await lively_server(db, SERVER)
    async with db.write() as session:
        await retention.note_server(session, SERVER, NOON)
    await retention.sweep(db, NOON + 29 * DAY)
    monkeypatch.setattr(retention, "BATCH", 5)
    (everything,), write = await rows(db, "SELECT count(*) FROM transfers"), db.write

    def until_some_are_gone():
        if audit(db.path).transfers < everything[0]:
            raise InterruptedError
        return write()

    with monkeypatch.context() as patch:
        patch.setattr(db, "write", until_some_are_gone)
        with pytest.raises(InterruptedError):
            await retention.sweep(db, NOON + 30 * DAY)
    assert audit(db.path).faults == []

    async with db.write() as session:
        player = await players.register(session, SERVER, 1000, "Back again")
        assert await wallets.open_wallet(session, SERVER, player.id, NOON) == 5000
    assert player.id > max(old)
    await retention.sweep(db, NOON + 30 * DAY)
    assert await rows(db, "SELECT kind FROM transfers") == [("opening",)]
    assert audit(db.path).faults == []
