"""A reset that takes many transactions looks as if it took one."""

from random import Random

import pytest

from data import ledger, resets
from data.audit import audit
from data.database import Database
from data.economy import allowances, gifts, statements
from data.moderation import actions
from data.moderation.actions import Reset
from data.moderation.log import Order
from data.onion import careers
from data.records import leaderboards
from data.records.calendar import Period
from data.records.leaderboards import Leaderboard
from engine.refusal import Refusal
from tests.data.playing import NOON, SERVER, Stored, cut_short, erase, members, rows
from tests.data.test_erasing import contents

pytestmark = pytest.mark.usefixtures("_small_batches")


async def play(db, seated, rng, channel):
    table = await Stored.open(db, seated, channel=channel)
    await table.deal(rng)
    await table.finish(rng, 0)
    await table.close()


async def uneven_server(db):
    people, rng = await members(db, 9), Random(1)
    for first in range(0, 9, 3):
        await play(db, [*people[first : first + 3], -1], rng, 1)
    return people


async def order(db, what, key="key"):
    async with db.write() as session:
        return await actions.reset(session, Order(key, SERVER, 1, NOON), what)


@pytest.mark.parametrize("what", Reset)
async def test_what_members_do_during_a_reset_comes_out_as_if_it_had_finished_first(tmp_path, what):
    async def outcome(name, steps_first):
        db = await Database.open(tmp_path / name)
        try:
            people, rng = await uneven_server(db), Random(2)
            under_way = await Stored.open(db, people[5:7], channel=2)
            if what is Reset.LEADERBOARDS:
                await under_way.deal(rng)
            assert await order(db, what)
            await cut_short(db, resets.finish_all(db), steps_first)
            if under_way.table.live_round:
                await under_way.finish(rng, 0)
            (newcomer,) = await members(db, 1, first_id=2000)
            async with db.write() as session:
                await gifts.give(session, "gift", SERVER, people[0], people[8], 7, NOON)
                await allowances.claim(session, SERVER, people[7], NOON)
            await play(db, [people[1], people[4], newcomer, -1], rng, 3)
            await erase(db, 1003)
            assert audit(db.path).faults == []
            await resets.finish_all(db)
            stored = await contents(db)
            del stored["fingerprints"]  # Each database has its own key.
            return stored | {"transfers": sorted(row[1:] for row in stored["transfers"])}
        finally:
            await db.close()

    assert await outcome("during.db", 0) == await outcome("after.db", 100)


async def test_until_a_reset_has_finished_nothing_from_before_it_can_be_read(db):
    people = await uneven_server(db)
    await order(db, Reset.BOTH)

    async def seen(session, player):
        try:
            career = await careers.of(session, SERVER, player)
        except Refusal:
            with pytest.raises(Refusal, match="under_way"):
                await statements.statement(session, SERVER, player, 1)
            return None
        return career, await ledger.balance(session, ledger.wallet(SERVER, player))

    steps = 0
    while await rows(db, "SELECT 1 FROM resets"):
        async with db.read() as session:
            assert {await seen(session, player) for player in people} == {None, (None, 5000)}
            with pytest.raises(Refusal, match="under_way"):
                await leaderboards.page(session, SERVER, Leaderboard.WEALTH, Period.ALL, 0, None, NOON)
        with pytest.raises(Refusal, match="under_way"):
            await order(db, Reset.LEADERBOARDS, "again")
        assert audit(db.path).faults == []
        await cut_short(db, resets.finish_all(db), 1)
        steps += 1
    assert steps == 4
    assert await rows(db, "SELECT DISTINCT balance FROM accounts WHERE kind = 'wallet'") == [(5000,)]
    assert await rows(db, "SELECT * FROM standings") == []
