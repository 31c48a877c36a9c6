"""Whether fifty tables thinking at once stall the event loop: `python -m benchmarks.thinking`."""

import asyncio
import time
from random import Random
from statistics import median, quantiles

from bot.workers import WorkerPool
from engine.cards import STANDARD
from engine.computer.characters import CHARACTERS, Strength
from engine.computer.player import choose
from engine.round import play
from engine.round.view import view
from engine.rules import Rules

TABLES = 50
TICK = 0.005
SHARP = [player for player, character in CHARACTERS.items() if character.strength is Strength.SHARP]


async def think_at_a_table(pool, seed):
    rng = Random(seed)
    stock = tuple(rng.sample(STANDARD.cards, len(STANDARD.cards)))
    round_, moves = play.begin(Rules(), dict.fromkeys(SHARP, 300), SHARP[0], stock), 0
    while round_.current:
        player = round_.current.players[0]
        round_ = play.apply(round_, player, await pool.run(choose, view(round_, player), rng.getrandbits(64)))
        moves += 1
    return moves


async def measure(workers):
    pool = WorkerPool.of(workers)
    await think_at_a_table(pool, -1)
    started, late = time.perf_counter(), []
    tables = asyncio.gather(*(think_at_a_table(pool, seed) for seed in range(TABLES)))
    while not tables.done():
        before = time.perf_counter()
        await asyncio.sleep(TICK)
        late.append(1000 * (time.perf_counter() - before - TICK))
    pool.close()
    rate = sum(tables.result()) / (time.perf_counter() - started)
    p99 = quantiles(late, n=100, method="inclusive")[-1]
    print(
        f"{workers} worker processes: {rate:.0f} decisions a second; a timer is late by "
        f"{median(late):.1f} ms (median), {p99:.1f} ms (99th percentile), {max(late):.1f} ms (worst)"
    )


if __name__ == "__main__":
    for count in (1, 0):
        asyncio.run(measure(count))
