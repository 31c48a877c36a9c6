"""Random sittings, stored as the bot stores them, with a separate reckoning of what happened."""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from data import batches, players, tables, wallets
from data.modes import ForWallets, Practice
from data.privacy import erasure, export
from data.table_record import InChannel, TableOptions
from engine.game import Closing, Status
from engine.round import play
from engine.rules import Rules
from engine.simulation import random_action
from engine.table import rounds, seating, turns
from engine.table.game import ONION

SERVER = 10
NOON = 1_800_014_400
"""Friday 15 January 2027, 12:00 UTC."""


async def members(db, count, server=SERVER, first_id=1000):
    """Players with wallets."""
    async with db.write() as session:
        ids = [
            (await players.register(session, server, first_id + n, f"Member {n}")).id for n in range(count)
        ]
        for player in ids:
            await wallets.open_wallet(session, server, player, NOON)
    return ids


async def rows(db, sql, *values):
    async with db.read() as session:
        return [tuple(row) for row in await session.rows(sql, *values)]


async def exported(db, discord_id):
    return json.loads("".join([text async for text in export.stream(db, discord_id)]))


async def erase(db, discord_id):
    await batches.repeat(db, lambda session: erasure.erase(session, discord_id, (), NOON))
    await batches.repeat(db, erasure.clear_up)


async def cut_short(db, work, transactions):
    """Stop it as a kill would, after so many have been written. Says whether it had finished by then."""
    write, left = db.write, iter(range(transactions))

    def while_alive(**how):
        if next(left, None) is None:
            raise InterruptedError
        return write(**how)

    with patch.object(db, "write", while_alive), suppress(InterruptedError):
        await work
        return True
    return False


def on_disk(path):
    return b"".join(file.read_bytes() for file in (path, Path(f"{path}-wal")) if file.exists())


def spellings(snowflake):
    """As text, as a column's value and as a row's key."""
    groups = [snowflake >> shift & 0x7F for shift in range(57, 7, -7)]
    varint = bytes(group | 0x80 for group in groups) + bytes([snowflake & 0xFF])
    assert snowflake >> 56, "a shorter id is spelled differently"
    return [str(snowflake).encode(), snowflake.to_bytes(8), varint]


class Stored:
    """One table. Only deals and results are saved, which is when money moves."""

    def __init__(self, db, record, now):
        self.db, self.record, self.now = db, record, now

    @classmethod
    async def open(cls, db, seated, rules=None, *, server=SERVER, channel=1, now=NOON, practice=False):
        table = seating.open_table(rules or Rules(), seated[0])
        for player in seated[1:]:
            table = seating.join(table, player)
        async with db.write() as session:
            place, mode = InChannel(server, channel), Practice() if practice else ForWallets()
            return cls(db, await tables.create(session, place, ONION, mode, TableOptions(), table), now)

    @property
    def table(self):
        return self.record.table

    async def _save(self, session, table):
        after = replace(self.record, table=table)
        await tables.save(session, self.record, after, self.now)
        self.record = after

    async def deal(self, rng):
        async with self.db.write() as session:
            seated = [member.player for member in self.table.members]
            funds = await wallets.funds(
                session, self.record.server_id, seated, self.table.rules.purse, self.now
            )
            await self._save(session, rounds.go_on(self.table, funds, rng))
        return self.table.live_round is not None

    async def finish(self, rng, giving_up=1, leaving=0):
        table = self.table
        while live := table.live_round:
            if len(table.people) > 1 and rng.random() < leaving:
                table = seating.leave(table, rng.choice(table.people))
                continue
            player = rng.choice(live.current.on_turn)
            decision = play.decision_for(live, player)
            action = random_action(decision, rng, giving_up)
            table = turns.act(table, player, turns.DecisionId(live.number, decision.id), action)
        async with self.db.write() as session:
            await self._save(session, table)
        return table.round

    async def close(self):
        async with self.db.write() as session:
            if self.table.status is not Status.CLOSED:
                await self._save(session, rounds.close(self.table, Closing.STOPPED))
            await tables.forget_delivery(session, self.record.id)


class Reckoning:
    """Totals from the engine's own rounds and tallies, with no SQL."""

    def __init__(self):
        self.counts = defaultdict(Counter)
        self.groups = defaultdict(Counter)
        self.hands = defaultdict(list)

    def add_round(self, round_):
        winner = round_.result.winner
        self.counts["rounds"].update(seat.player for seat in round_.seats)
        if winner:
            self.counts["wins"][winner] += 1
            self.counts["dealer_rounds"][round_.dealer] += 1
            self.counts["dealer_wins"][winner] += winner == round_.dealer
        if showdown := round_.showdown:
            self.counts["cripplings"].update({one.crippler for one in showdown.cripplings})
            self.counts["crippled"].update({one.victim for one in showdown.cripplings})
            for hand in showdown.hands:
                self.counts["showdowns"][hand.player] += 1
                self.groups[hand.player].update(group.kind for group in hand.arrangement.groups)
                self.hands[hand.player].append(hand.arrangement)

    def add_sitting(self, closed):
        for tally in closed.tallies:
            self.counts["net"][tally.player] += tally.net
