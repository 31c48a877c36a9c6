"""What other members can do to a table's delay. The real `cmo run`, against the stand-in. Linux only.

A hundred tables are played as in `benchmarks.load`, beside the server of `tests.data.large_server`. They are
timed alone, and then while its members erase, export, ask for hints and reset, as fast as the bot allows.
"""

import argparse
import asyncio
import os
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path

from benchmarks.load import (
    AS_SHIPPED,
    LATENCY,
    MOVES_A_SECOND,
    cpu_seconds,
    megabytes,
    ready_bot,
    show,
    show_delays,
    tables_in_play,
)
from benchmarks.load_crowd import Crowd, percentiles, refused
from benchmarks.report import offer_sizes
from bot.ui.text import say
from tests.data import large_server
from tests.data.large_server import CHANNEL, REGULAR, SERVER, Size, user_of
from tests.process.party import control_for, text
from tests.process.standin.interactions import COMMAND, Press
from tests.process.standin.server import until

AT_MOST = 2
WARM_UP = 15
WATCHED = (sys.executable, Path(__file__).with_name("holds.py"), "run")
BETWEEN_PRESSES = 1 / AS_SHIPPED["presses_per_second"]
MODERATOR, HINTED, FIRST_ERASED = 2, (3, 4), 10
"""Players of the large server."""


class Neighbours:
    def __init__(self, discord):
        self._discord = discord
        self._asked = []
        """What was wanted, with each press that might have had it."""

    def done(self):
        wanted = {
            "erasures": lambda press: say("privacy.erased") in text(press.message),
            "exports": lambda press: any(reply["attachments"] for reply in press.replies),
            "hints": lambda press: any(control_for(reply, "play") for reply in press.replies),
            "resets": lambda press: "have been reset" in text(press.message),
        }
        granted = Counter(what for what, press in self._asked if wanted[what](press))
        return {what: (granted[what], sum(one == what for one, _ in self._asked)) for what in wanted}

    async def export_once(self):
        press = await self._press(REGULAR, await self._slash(REGULAR, "privacy", "export"), "export")
        await until(lambda: any(reply["attachments"] for reply in press.replies), 120)

    async def carry_on(self):
        await asyncio.gather(self._erase(), self._export(), self._reset(), *map(self._hint, HINTED))

    async def _erase(self):
        for player in count(FIRST_ERASED):
            asking = await self._press(player, await self._slash(player, "privacy", "ask-erase"), "ask-erase")
            self._asked.append(
                ("erasures", await self._press(player, await _offering(asking, "erase"), "erase"))
            )

    async def _export(self):
        await self._keep_pressing(
            "exports", REGULAR, await self._slash(REGULAR, "privacy", "export"), "export"
        )

    async def _hint(self, player):
        await self._keep_pressing("hints", player, await self._slash(player, "practice", "hint"), "hint")

    async def _reset(self):
        data = {"id": "1", "name": "cmo-admin", "type": 1, "options": [{"name": "reset", "type": 1}]}
        while True:
            command = Press(user_of(MODERATOR), CHANNEL, None, COMMAND, moderator=True)
            question = await _offering(await self._begin(command, data), "reset")
            self._asked.append(("resets", await self._press(MODERATOR, question, "reset")))

    async def _keep_pressing(self, what, player, message, verb):
        while True:
            self._asked.append((what, await self._press(player, message, verb)))

    async def _slash(self, player, command, verb):
        press = await self._discord.slash(user_of(player), CHANNEL, command)
        await asyncio.sleep(BETWEEN_PRESSES)
        return await _offering(press, verb)

    async def _press(self, player, message, verb):
        press = Press(user_of(player), CHANNEL, message, moderator=player == MODERATOR)
        return await self._begin(press, {"custom_id": str(control_for(message, verb)), "component_type": 2})

    async def _begin(self, press, data):
        await self._discord.interactions.begin(press, data)
        await asyncio.sleep(BETWEEN_PRESSES)
        return press


async def _offering(press, verb):
    return await until(lambda: next((one for one in press.replies if control_for(one, verb)), None))


async def timed(crowd, bot, seconds):
    """The 99th percentile and the worst of the delays to an updated table."""
    start, cpu = len(bot.lines), cpu_seconds(bot)
    moves = await crowd.on_schedule(MOVES_A_SECOND, seconds)
    show("CPU, with the workers", f"{(cpu_seconds(bot) - cpu) / seconds:.0%} of a core")
    await crowd.settle()
    show("moves made / refused", f"{len(moves)} / {refused(moves)}")
    show_delays(moves)
    held = [map(float, line.split()[1:]) for line in bot.lines[start:] if line.startswith("held ")]
    lock, loop = map(max, zip(*held, strict=True))
    show("longest hold of the write lock / event loop", f"{lock:.0f} / {loop:.0f} ms")
    return percentiles(moves, lambda move: move.table_at)[1:]


async def run(size, seconds):
    async def with_a_large_server(discord, database):
        discord.add_channel(SERVER, CHANNEL)
        await large_server.build(database, size, time.time())

    async with tables_in_play(100, prepare=with_a_large_server) as (discord, folder, parties):
        discord.network.latency, discord.network.limits = LATENCY, True
        async with ready_bot(discord, folder, *WATCHED, **AS_SHIPPED) as bot:
            crowd, neighbours = Crowd(discord, parties), Neighbours(discord)
            await crowd.on_schedule(MOVES_A_SECOND, WARM_UP)
            await crowd.settle()
            print(f"An export of {size.entries:,} ledger entries and {size.rounds:,} rounds")
            before, started = megabytes(bot), time.monotonic()
            await neighbours.export_once()
            more = megabytes(bot, "VmHWM") - before
            show("time / most extra memory", f"{time.monotonic() - started:.1f} s / {more:.0f} MB")
            print(f"100 tables, {MOVES_A_SECOND} moves a second, alone")
            alone = await timed(crowd, bot, seconds)
            print(f"The same, with busy neighbours among {size.members:,} members and {size.tables:,} tables")
            async with asyncio.TaskGroup() as group:
                busy = group.create_task(neighbours.carry_on())
                beside = await timed(crowd, bot, seconds)
                busy.cancel()
            # On a slow machine, the first export may have been under way the whole time.
            await until(lambda: neighbours.done()["exports"][0], 120, every=0.5)
    for what, (granted, asked) in neighbours.done().items():
        show(f"{what} made / asked for", f"{granted} / {asked}")
    ratios = [slowed / usual for slowed, usual in zip(beside, alone, strict=True)]
    show("ratio of the delays, 99th / slowest table", "{:.2f} / {:.2f}".format(*ratios))
    if idle := [what for what, (granted, _) in neighbours.done().items() if not granted]:
        return f"No {idle[0]} were made, so the figures prove nothing."
    return (
        f"The slowest table was delayed more than {AT_MOST} times as long." if ratios[1] > AT_MOST else None
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=50, help="how long each delay is measured for")
    offer_sizes(parser, Size())
    chosen = vars(parser.parse_args())
    seconds = chosen.pop("seconds")
    started = time.monotonic()
    failure = asyncio.run(run(Size(**chosen), seconds))
    show("time taken / load average", f"{time.monotonic() - started:.0f} s / {os.getloadavg()[0]:.1f}")
    sys.exit(failure)


if __name__ == "__main__":
    main()
