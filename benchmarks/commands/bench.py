"""One bot on the stand-in, and the timing of whatever is done to it."""

import asyncio
import json
import resource
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.commands.probe import SOCKET
from benchmarks.holds import Hold
from tests.process.running import CMO, launched

ROOT = str(Path(__file__).parents[2])
PROBED = (
    *(sys.executable, "-c"),
    f"import sys; sys.path.insert(0, {ROOT!r}); from benchmarks.commands.probe import main; main()",
    *(CMO, "run"),
)
SETTINGS = {"clocks": True, "pause_seconds": 3600, "computer_seconds": 60}
"""Pauses are long, so that nothing happens until the benchmark brings it forward. Rate limits are off."""
PATIENCE = 600


class Mistimed(Exception):
    """What was done is not what the row is meant to time."""


@dataclass
class Row:
    """In milliseconds, for every time that one command, control or job was used."""

    slowest: float = 0
    visit: str = ""
    """Where it was slowest, and with what."""
    cpu: list[float] = field(default_factory=list)
    lock: Hold = field(default_factory=Hold)
    loop: Hold = field(default_factory=Hold)


class Bench:
    def __init__(self, discord, folder):
        self.discord = discord
        self.folder = folder
        self.rows = defaultdict(Row)
        self.visit = ""
        self.jobs = set()
        """Those that were known to a bot that has since been stopped."""
        self._running = AsyncExitStack()

    async def start(self, *, timed=True):
        connected, started = asyncio.Future(), time.monotonic()
        listening = await asyncio.start_unix_server(
            lambda *ends: connected.set_result(ends), self.folder / SOCKET
        )
        self._running.callback(listening.close)
        self._bot = await self._running.enter_async_context(
            launched(self.discord, self.folder, *PROBED, **SETTINGS)
        )
        await self._bot.ready()
        self._reader, self._writer = await connected
        self._running.callback(self._writer.close)
        await self._finish("cmo run" if timed else None, "", started)

    async def stop(self):
        self.jobs.update((await self.ask("registered"))[1])
        started = time.monotonic()
        await self._bot.stop()
        self._note("stopping on SIGTERM", "", time.monotonic() - started, None)
        await self.close()

    async def close(self):
        await self._running.aclose()

    async def ask(self, method, *arguments):
        """Call a method of the `Probe`."""
        self._writer.write(json.dumps([method, *arguments]).encode() + b"\n")
        line = await asyncio.wait_for(self._reader.readline(), PATIENCE)
        answer, error = json.loads(line) if line else (None, self._bot.output)
        if error:
            raise Mistimed(error)
        return answer

    @asynccontextmanager
    async def timing(self, name, detail=""):
        """The block, and all that it sets going in the bot."""
        await self.ask("begin")
        started = time.monotonic()
        yield
        await self._finish(name, detail, started)

    async def cmo(self, *arguments, **settings):
        """A command that ends by itself."""
        started, cpu = time.monotonic(), _cpu_of_children()
        async with launched(self.discord, self.folder, CMO, *map(str, arguments), **settings) as process:
            if await process.finished():
                raise Mistimed(process.output)
        detail = " ".join(one for one in map(str, arguments[1:]) if one.startswith("--"))
        self._note(f"cmo {arguments[0]}", detail, time.monotonic() - started, _cpu_of_children() - cpu)

    async def _finish(self, name, detail, started):
        """A refusal is quick, and so would flatter its row."""
        finished, cpu, lock, loop, refusals = await self.ask("end")
        errors = [line for line in self._bot.lines if " ERROR " in line]
        if errors or refusals:
            problem = "\n".join(self._bot.lines[self._bot.lines.index(errors[0]) :] if errors else refusals)
            self._bot.lines.clear()
            raise Mistimed(f"{name} {detail}: {problem}")
        if name:
            row = self._note(name, detail, finished - started, cpu)
            row.lock.note(*lock)
            row.loop.note(*loop)

    def _note(self, name, detail, seconds, cpu):
        row = self.rows[name]
        if 1000 * seconds > row.slowest:
            row.slowest, row.visit = 1000 * seconds, f"{self.visit} {detail}".strip()
        if cpu is not None:
            row.cpu.append(cpu)
        return row


def _cpu_of_children():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (used.ru_utime + used.ru_stime)
