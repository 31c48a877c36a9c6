"""The real `cmo run` under load, against the stand-in for Discord, which runs in this process. Linux only.

python -m benchmarks.load [100] [1000] [peak] [memory] [--seconds 60] [--rounds 10000]
"""

import argparse
import asyncio
import gc
import os
import re
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load_crowd import Crowd, percentiles, refused
from data.audit import audit
from engine.rules import PRESETS
from tests.process.party import Party
from tests.process.running import connected, database_in
from tests.process.seeding import seed
from tests.process.standin.server import StandIn, until

MOVES_A_SECOND = 20
LATENCY = 0.08
AT_ONCE = 8
SETTLING_IN = 120
LONG_RUN = 6
"""Long enough to take in a full garbage collection."""
AS_SHIPPED = {"clocks": True, "computer_seconds": 1.2, "presses_per_second": 5, "requests_per_second": 40}
LONG_TURN = 1800
"""So that a table stays live while it waits its turn among a thousand."""
RULES = PRESETS["classic"]
"""As in every earlier measurement, so that they can be compared."""


def megabytes(bot, measure="VmRSS"):
    """Resident memory with the worker processes. Pages that they share are counted in each."""
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in (bot.pid, *bot.children())]
    return sum(int(re.search(rf"{measure}:\s+(\d+)", status)[1]) for status in statuses) * 1024 / 1e6


def cpu_seconds(bot):
    stats = [
        Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in (bot.pid, *bot.children())
    ]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def show(label, figure):
    print(f"  {label:44} {figure}", flush=True)


def show_delays(moves):
    for label, finished_at in [
        ("acknowledgement", lambda move: move.press.answered_at),
        ("updated table", lambda move: move.table_at),
        ("next prompt", lambda move: move.prompt_at),
    ]:
        counted = [move for move in moves if move.among_people or label != "next prompt"]
        figures = " / ".join(f"{taken:.0f}" for taken in percentiles(counted, finished_at))
        show(f"to {label}, 50th / 99th / worst", f"{figures} ms")


@asynccontextmanager
async def tables_in_play(count, people=3, with_computers=True, prepare=None):
    """A stand-in and a database, with every table and hand already posted."""
    with TemporaryDirectory(prefix="cmo-load-") as folder:
        async with StandIn() as discord:
            parties = [
                Party(discord, number, people - 1, computers=1)
                if with_computers and number % 10 == 9
                else Party(discord, number, people)
                for number in range(count)
            ]
            if prepare:
                await prepare(discord, database_in(folder))
            await seed(database_in(folder), parties, LONG_TURN, RULES)
            async with connected(discord, folder, clocks=True, pause_seconds=3600) as bot:
                await until(lambda: all(party.table for party in parties), 600, every=0.5)
                await quiet(discord)
                await bot.stop()
            # The driver's own collections would be charged to the bot.
            gc.collect()
            gc.freeze()
            yield discord, folder, parties
        assert not audit(database_in(folder)).faults


async def quiet(discord):
    for _ in range(300):
        before = discord.network.requests.total()
        await asyncio.sleep(2)
        if discord.network.requests.total() == before:
            return


@asynccontextmanager
async def ready_bot(discord, folder, *command, **settings):
    async with connected(discord, folder, *command, **settings) as bot:
        await bot.ready()
        yield bot
        await bot.stop()
    if errors := [line for line in bot.lines if " ERROR " in line]:
        sys.exit(f"The bot logged {len(errors)} errors:\n{bot.output[-4000:]}")


async def at_twenty_a_second(discord, bot, parties, seconds, warm_up):
    crowd, network = Crowd(discord, parties), discord.network
    await crowd.on_schedule(MOVES_A_SECOND, warm_up)
    requests, too_many, cpu = network.limited_requests, network.too_many, cpu_seconds(bot)
    before = network.requests.copy()
    moves = await crowd.on_schedule(MOVES_A_SECOND, seconds)
    requests, cpu = network.limited_requests - requests, cpu_seconds(bot) - cpu
    show("requests", dict(network.requests - before))
    await crowd.settle()
    show("moves made / refused", f"{len(moves)} / {refused(moves)}")
    show_delays(moves)
    show("limited requests a second / 429s", f"{requests / seconds:.1f} / {network.too_many - too_many}")
    show("CPU / peak memory", f"{cpu / seconds:.0%} of a core / {megabytes(bot, 'VmHWM'):.0f} MB")


async def hundred(chosen):
    print(f"100 tables, {MOVES_A_SECOND} moves a second")
    async with tables_in_play(100) as (discord, folder, parties):
        discord.network.latency, discord.network.limits = LATENCY, True
        async with ready_bot(discord, folder, **AS_SHIPPED) as bot:
            await at_twenty_a_second(discord, bot, parties, chosen.seconds, warm_up=15)


async def thousand(chosen):
    print("1,000 tables, restarted")
    async with tables_in_play(1000) as (discord, folder, parties):
        network = discord.network
        network.latency, network.limits = LATENCY, True
        network.requests.clear()
        started = time.monotonic()
        async with ready_bot(discord, folder, **AS_SHIPPED, pause_seconds=3600) as bot:
            show("until the clocks run again", f"{time.monotonic() - started:.1f} s")
            await quiet(discord)
            cpu, idle = cpu_seconds(bot), chosen.seconds / 3
            await asyncio.sleep(idle)
            show(f"CPU in {idle:.0f} idle seconds", f"{cpu_seconds(bot) - cpu:.2f} s")
            show("requests since the start", f"{network.requests.total()}: {dict(network.requests)}")
            print(f"1,000 tables, {MOVES_A_SECOND} moves a second, from the first after the restart")
            await at_twenty_a_second(discord, bot, parties, chosen.seconds, warm_up=0)
            print(f"1,000 tables, {MOVES_A_SECOND} moves a second, once every player has pressed")
            await at_twenty_a_second(discord, bot, parties, LONG_RUN * chosen.seconds, warm_up=SETTLING_IN)


async def peak(chosen):
    print(f"100 tables, no limits or latency, {AT_ONCE} presses under way at once")
    seconds = chosen.seconds / 3
    async with tables_in_play(100, with_computers=False) as (discord, folder, parties):
        async with ready_bot(discord, folder, clocks=True) as bot:
            crowd = Crowd(discord, parties)
            await crowd.flat_out(AT_ONCE, lambda: False, seconds / 4)
            cpu = cpu_seconds(bot)
            moves = await crowd.flat_out(AT_ONCE, lambda: False, seconds)
            cost = (cpu_seconds(bot) - cpu) / len(moves)
            await crowd.settle()
        show("moves a second / CPU for each", f"{len(moves) / seconds:.0f} / {1000 * cost:.1f} ms")
        show_delays(moves)
        presses, least_cost = await only_acknowledging(discord, folder, parties, seconds / 2)
        show("a bot that only acknowledges", f"{presses:.0f} / {1000 * least_cost:.2f} ms")
        show("ratio of the rates", f"{len(moves) / seconds / presses:.3f}")


async def only_acknowledging(discord, folder, parties, seconds):
    choices = [choice for party in parties if (choice := party.choose())]
    baseline = (sys.executable, Path(__file__).with_name("load_baseline.py"))

    async def keep_pressing(choice, ends):
        count = 0
        while time.monotonic() < ends:
            press = await discord.press(choice.user, choice.message, str(choice.control))
            await press.answered.wait()
            count += 1
        return count

    async with connected(discord, folder, *baseline) as bot, asyncio.timeout(seconds + 60):
        cpu, ends = cpu_seconds(bot), time.monotonic() + seconds
        count = sum(await asyncio.gather(*(keep_pressing(choice, ends) for choice in choices[:AT_ONCE])))
        return count / seconds, (cpu_seconds(bot) - cpu) / count


async def memory(chosen):
    print(f"{chosen.rounds:,} rounds at 20 tables of two, most of them folded early")
    async with tables_in_play(20, people=2, with_computers=False) as (discord, folder, parties):
        for party in parties[1:]:
            party.folding = 1000
        async with ready_bot(discord, folder, clocks=True) as bot:
            crowd, moves = Crowd(discord, parties), 0
            for tenth in range(1, 11):
                goal = chosen.rounds * tenth // 10
                moves += len(await crowd.flat_out(AT_ONCE, lambda goal=goal: crowd.rounds >= goal, 300))
                show(f"after {crowd.rounds:,} rounds, {moves:,} presses", f"{megabytes(bot):.1f} MB")
        show("database", f"{database_in(folder).stat().st_size / 1e6:.1f} MB")


PARTS = {"100": hundred, "1000": thousand, "peak": peak, "memory": memory}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--seconds", type=float, default=60, help="how long each delay is measured for")
    parser.add_argument("--rounds", type=int, default=10_000)
    chosen = parser.parse_args()
    if unknown := set(chosen.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}")
    for name in chosen.parts or PARTS:
        started = time.monotonic()
        asyncio.run(PARTS[name](chosen))
        show("time taken / load average", f"{time.monotonic() - started:.0f} s / {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
