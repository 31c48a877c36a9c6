"""Many parties pressing buttons, with the time that each press took to have its effects."""

import asyncio
import math
import time
from dataclasses import dataclass
from random import Random

from tests.process.party import control_for
from tests.process.standin.interactions import REPLY, Press
from tests.process.standin.places import dm_channel_of
from tests.process.standin.server import until

STRAGGLERS_SECONDS = 10


@dataclass
class Move:
    due: float
    """When the schedule called for it, so that a late driver cannot flatter the bot."""
    among_people: bool
    """If not, the next prompt may wait for a computer's pause."""
    press: Press | None = None
    table_at: float | None = None
    prompt_at: float | None = None
    """When the next player had something to press."""


def percentiles(moves, finished_at):
    """The 50th, the 99th and the worst, in milliseconds. What never finished counts as for ever."""
    taken = sorted(1000 * ((finished_at(move) or math.inf) - move.due) for move in moves)
    return [taken[math.ceil(share * len(taken)) - 1] for share in (0.5, 0.99, 1)]


def refused(moves):
    return sum(move.press.answer == REPLY for move in moves)


class Crowd:
    def __init__(self, discord, parties):
        self.rounds = 0
        self._by_channel = {
            channel: party
            for party in parties
            for channel in (party.channel, *map(dm_channel_of, party.users))
        }
        self._prompted = dict.fromkeys(parties)
        """Those who have something to press, longest waiting first."""
        self._under_way = {}
        self._round_of = {}
        self._progress = asyncio.Event()
        discord.store.on_write = self._written

    async def on_schedule(self, per_second, seconds):
        """Presses at random instants, whether or not earlier ones have been answered."""
        rng, start, moves = Random(1), time.monotonic(), []
        for due in sorted(start + rng.uniform(0, seconds) for _ in range(round(per_second * seconds))):
            await asyncio.sleep(due - time.monotonic())
            if move := await self._press(due):
                moves.append(move)
        return moves

    async def flat_out(self, at_once, finished, seconds):
        """A new press whenever one has had all its effects, until `finished()` or the time is up."""
        ends, moves = time.monotonic() + seconds, []
        while not finished() and time.monotonic() < ends:
            self._progress.clear()
            if len(self._under_way) < at_once and (move := await self._press(time.monotonic())):
                moves.append(move)
            else:
                await asyncio.wait_for(self._progress.wait(), 60)
        return moves

    async def settle(self):
        ends = time.monotonic() + STRAGGLERS_SECONDS
        await until(lambda: not self._under_way or time.monotonic() > ends)

    async def _press(self, due):
        while self._prompted:
            party = next(iter(self._prompted))
            del self._prompted[party]
            if choice := party.choose():
                move = self._under_way[party] = Move(due, not party.computers)
                move.press = await party.make(choice)
                return move
        return None

    def _written(self, message):
        party, now = self._by_channel.get(int(message["channel_id"])), time.monotonic()
        if party is None:
            return
        move = self._under_way.get(party)
        if message is party.table:
            self._count_round(party, message)
            if move:
                move.table_at = move.table_at or now
        if party not in self._prompted and (move is None or move.table_at) and party.choose():
            if self._under_way.pop(party, None):
                move.prompt_at = now
            self._prompted[party] = None
            self._progress.set()

    def _count_round(self, party, table):
        if (ready := control_for(table, "ready")) and self._round_of.get(party) != ready:
            self._round_of[party] = ready
            self.rounds += 1
