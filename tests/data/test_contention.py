"""Gifts, dailies and deals, all at once."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

from data import servers
from data.audit import audit
from data.database import remember
from data.economy import allowances, gifts
from data.servers import ServerSettings
from engine.refusal import Refusal
from tests.data.playing import NOON, SERVER, Stored, members, rows


async def test_concurrent_gifts_dailies_and_deals_never_overdraw(db):
    rng, outcomes = Random(4), Counter()
    async with db.write() as session:
        await servers.save_settings(session, SERVER, ServerSettings(opening_grant=400, daily=50))
    people = await members(db, 5)

    async def give(turn):
        for number in range(30):
            try:
                async with db.write() as session:
                    amount = rng.randint(1, 400)
                    await gifts.give(
                        session, f"{turn}:{number}", SERVER, *rng.sample(people, 2), amount, NOON
                    )
                outcomes["given"] += 1
            except Refusal as refusal:
                outcomes[refusal.reason] += 1

    async def claim(player):
        for _ in range(10):
            async with db.write() as session:
                outcomes[(await allowances.claim(session, SERVER, player, NOON)).outcome] += 1

    async def play(channel):
        table = await Stored.open(db, rng.sample(people, 3), channel=channel)
        for _ in range(12):
            if await table.deal(rng):
                outcomes["short purses"] += any(seat.brought < 300 for seat in table.table.round.seats)
                await table.finish(rng)
        await table.close()

    await asyncio.gather(*map(give, range(5)), *map(claim, people * 2), *map(play, range(4)))

    assert min(outcomes["given"], outcomes["not_enough_money"], outcomes["short purses"]) > 10, outcomes
    assert outcomes["daily"] == len(people)
    running = Counter()
    mint = (await rows(db, "SELECT id FROM accounts WHERE kind = 'mint'"))[0][0]
    for source, target, amount in await rows(db, "SELECT source, target, amount FROM transfers ORDER BY id"):
        running.update({source: -amount, target: amount})
        assert source == mint or running[source] >= 0
    ((rescued,),) = await rows(db, "SELECT sum(rescued) FROM allowances")
    assert await rows(db, "SELECT sum(balance) FROM accounts WHERE kind = 'wallet'") == [(5 * 450 + rescued,)]
    assert audit(db.path).faults == []


async def test_a_brief_write_waits_for_another_programs_lock_without_stopping_the_loop(db):
    with closing(sqlite3.connect(db.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_soon(other.execute, "ROLLBACK")
        async with db.write() as session:
            await remember(session, "waited", "yes")
        assert other.execute("SELECT value FROM meta WHERE key = 'waited'").fetchone() == ("yes",)
