"""The real `cmo` command as a child process, which can reach the stand-in and nothing else."""

import asyncio
import os
import signal
import sysconfig
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.process.standin.network import TOKEN
from tests.process.standin.server import until

CMO = Path(sysconfig.get_path("scripts")) / "cmo"
UNHURRIED = {
    "clocks": False,
    "computer_seconds": 0,
    "presses_per_second": 0,
    "requests_per_second": 0,
    "dms_per_minute": 0,
}


def database_in(folder):
    return Path(folder) / "cmo.db"


def environment(discord, folder, token=TOKEN, **settings):
    ours = {**UNHURRIED, "database": database_in(folder), **settings, "discord_api": discord.url}
    inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith("CMO_")}
    return inherited | {"DISCORD_TOKEN": token} | {f"CMO_{name.upper()}": str(ours[name]) for name in ours}


def cmo_after(code):
    """The command `cmo`, in a process that runs this code first."""
    return "-c", f"{code}\nfrom bot import cli\ncli.main()"


class Process:
    def __init__(self, child):
        self.pid = child.pid
        self.lines = []
        """Standard output and error together."""
        self._child = child
        self._reading = asyncio.create_task(self._read())

    @property
    def output(self):
        return "\n".join(self.lines)

    @property
    def ended(self):
        return self._reading.done()

    def children(self):
        """Their command lines by their ids. Linux only."""
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        pids = [int(pid) for listed in lists for pid in listed.read_text().split()]
        found = {}
        for pid in pids:
            # One may end while they are being listed.
            with suppress(OSError):
                found[pid] = Path(f"/proc/{pid}/cmdline").read_text()
        return found

    async def says(self, words):
        await until(lambda: words in self.output or self.ended)
        assert words in self.output, self.output

    async def ready(self):
        await self.says("Ready, with")

    async def finished(self):
        """Its exit status, once it and every worker that shares its output have gone."""
        async with asyncio.timeout(60):
            await self._reading
            return await self._child.wait()

    async def stop(self, how=signal.SIGTERM):
        if self._child.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, how)
        return await self.finished()

    async def _read(self):
        async for line in self._child.stdout:
            self.lines.append(line.decode().rstrip())


async def start(command, folder, environment):
    return await asyncio.create_subprocess_exec(
        *command,
        cwd=folder,
        env=environment,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )


@asynccontextmanager
async def launched(discord, folder, *command, **settings):
    """`cmo run` unless another command is given. It is killed if it outlasts the block."""
    process = Process(await start(command or (CMO, "run"), folder, environment(discord, folder, **settings)))
    try:
        yield process
    finally:
        await process.stop(signal.SIGKILL)


@asynccontextmanager
async def connected(discord, folder, *command, **settings):
    """As `launched`, once presses can reach it."""
    logins = discord.gateway.logins
    async with launched(discord, folder, *command, **settings) as process:
        await until(lambda: discord.gateway.logins > logins or process.ended)
        assert not process.ended, process.output
        yield process


async def cmo(discord, folder, *arguments, **settings):
    """The exit status and the lines of a command that ends by itself."""
    async with launched(discord, folder, CMO, *arguments, **settings) as process:
        return await process.finished(), process.lines
