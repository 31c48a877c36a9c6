"""Times every slash command, control, background job and `cmo` command, at two sizes. Linux only.

python -m benchmarks.commands [VISIT ...] [--seed N] [--members 100000]

The real `cmo run` is driven through the stand-in for Discord. A visit is a function in `visits/` that uses
a feature as people would, and each command, control or job that it uses gets a row.
"""

import argparse
import asyncio
import secrets
import sqlite3
import sys
import time
import traceback
from dataclasses import fields
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import typer.main

from benchmarks.commands import stored
from benchmarks.commands.bench import Bench, Mistimed
from benchmarks.commands.room import Room, slash_commands
from benchmarks.commands.visits import VISITS
from benchmarks.report import hardware, offer_sizes, table
from bot.cli.app import app
from tests.data.large_server import SERVER
from tests.process.running import database_in
from tests.process.standin.server import StandIn

USUAL = stored.Size()
LONGEST_HOLD = 50
FIRST_CHANNEL = 100


async def measure(size, names, seed):
    """The rows, the names of those that there should be, and what went wrong."""
    problems = []
    with TemporaryDirectory(prefix="cmo-timing-") as folder:
        async with StandIn() as discord:
            bench, channels = (
                Bench(discord, Path(folder)),
                {one: n for n, one in enumerate(VISITS, FIRST_CHANNEL)},
            )
            for channel in channels.values():
                discord.add_channel(SERVER, channel)
            await stored.build(database_in(folder), discord, size, seed)
            try:
                # The first start posts every table and card, which a bot would have done over days.
                await bench.start(timed=False)
                for name in names:
                    started, bench.visit = time.monotonic(), name
                    try:
                        await visit(Room(bench, channels[name], size, f"{seed} {name}"), VISITS[name])
                    except Exception as error:
                        problem = error if isinstance(error, Mistimed) else traceback.format_exc(-3)
                        problems.append(f"{name}, among {size.members:,} members: {problem}")
                    print(f"{name}: {time.monotonic() - started:.1f} s", file=sys.stderr)
                return bench.rows, await registered(bench), problems
            finally:
                await bench.close()


async def visit(room, use):
    await room.bench.ask("seed", room.rng.random())
    try:
        await use(room)
    finally:
        await room.close()


async def registered(bench):
    verbs, jobs = await bench.ask("registered")
    commands = slash_commands(bench.discord.commands)
    return [
        *(f"/{name}" for name in commands),
        *(
            f"/{name}, suggesting {option}"
            for name, options in commands.items()
            for option in options
            if options[option].get("autocomplete")
        ),
        *(f"control {verb}" for verb in verbs),
        *(f"job {name}" for name in {*jobs, *bench.jobs}),
        *(f"cmo {name}" for name, one in typer.main.get_command(app).commands.items() if not one.hidden),
    ]


def report(small, large):
    def line(name, row):
        before = small.get(name)
        growth = f"{fmean(row.cpu) / fmean(before.cpu):.1f}" if before and row.cpu else ""
        holds = (f"{hold.wall:.0f} ({hold.cpu:.0f})" if hold.wall else "" for hold in (row.loop, row.lock))
        return (
            f"`{name}`",
            f"{before.slowest:,.0f}" if before else "",
            f"{row.slowest:,.0f}",
            growth,
            *holds,
            row.visit,
        )

    heading = ["ms", "small", "large", "growth of CPU", "event loop (CPU)", "write lock (CPU)", "slowest in"]
    return table(heading, [line(*one) for one in sorted(large.items(), key=lambda one: -one[1].slowest)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("visits", nargs="*", metavar="VISIT", help=f"only these, of: {', '.join(VISITS)}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(1_000_000), help="repeat a run")
    offer_sizes(parser.add_argument_group("the large size"), USUAL.times(10))
    chosen = parser.parse_args()
    if unknown := set(chosen.visits) - set(VISITS):
        parser.error(f"there is no visit {', '.join(sorted(unknown))}")
    names = [name for name in VISITS if name in (chosen.visits or VISITS)]
    sizes = USUAL.times(0.1), stored.Size(*(getattr(chosen, one.name) for one in fields(USUAL)))
    (small, _, early), (large, wanted, late) = (
        asyncio.run(measure(size, names, chosen.seed)) for size in sizes
    )
    print(report(small, large))
    print(f"\nSeed {chosen.seed}. Small: {sizes[0]}. Large: {sizes[1]}.")
    print(f"{hardware()}, SQLite {sqlite3.sqlite_version}")
    held = [name for name, row in large.items() if max(row.loop.wall, row.lock.wall) > LONGEST_HOLD]
    print(f"Holds over {LONGEST_HOLD} ms: {', '.join(held) or 'none'}.")
    problems = [*early, *late]
    if not chosen.visits and (missing := sorted(set(wanted) - set(large))):
        problems.append(
            f"No row for: {', '.join(missing)}. Use each in a visit, in benchmarks/commands/visits/."
        )
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
