"""SIGTERM ends the real process within ten seconds, whatever it is doing, and loses nothing."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from data import backups
from data.audit import audit
from tests.bot.cli.test_backups import ask
from tests.process.killing import lost
from tests.process.pair import Pair
from tests.process.party import Party, answered, controls, text
from tests.process.running import cmo_after, connected, database_in, launched
from tests.process.seeding import seed
from tests.process.standin.network import Fault
from tests.process.standin.server import until

pytestmark = pytest.mark.skipif(not Path("/proc").is_dir(), reason="finds the bot's processes through /proc")

ENDLESS = "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n"
IMPORTING = """
class Slow:
    def find_spec(self, name, *_):
        if name == "discord":
            print("Held up", flush=True)
            time.sleep(3600)
sys.meta_path.insert(0, Slow())
"""
CHECKING = f"""
from data import loss
loss.damage_in = lambda _: print("Held up", flush=True) or sqlite3.connect("").execute({ENDLESS!r})
"""
MIGRATING = f"""
from data import schema
scripts, upgrade = [*schema.migrations(), "DELETE FROM stakes; {ENDLESS}"], schema.upgrade
schema.migrations = lambda: scripts
schema.upgrade = lambda *given: print("Held up", flush=True) or upgrade(*given)
"""
ENDLESS_CHORES = """
from bot import workers
from data import batches
from data.privacy import export, scrubbing
workers.TIME_LIMITS = (3600,)

async def copy_for_ever(db, table):
    print("Scrubbing", flush=True)
    await batches.repeat(db, lambda session: asyncio.sleep(0.01, True))

async def export_for_ever(*_):
    print("Exporting", flush=True)
    while True:
        yield await asyncio.sleep(0.01, "")

scrubbing._rebuild, export.stream = copy_for_ever, export_for_ever
"""
STUCK_LOOP = """
from bot.client import OnionBot
async def on_ready(self):
    print("Held up", flush=True)
    time.sleep(3600)
OnionBot.on_ready = on_ready
"""


def cmo_run(first=""):
    """In a process group of its own, as a shell or a supervisor would start it."""
    return *cmo_after(f"import asyncio, os, sqlite3, sys, time\nos.setsid()\n{first}"), "run"


def child_of(bot, named):
    # One may end while they are being listed.
    with suppress(OSError):
        return next((pid for pid, command in bot.children().items() if named in command), None)


async def stop_in_time(bot, how=signal.SIGTERM):
    """Signals the whole group. Returns the lines that followed, other than plain news."""
    before, began = len(bot.lines), time.monotonic()
    os.killpg(bot.pid, how)
    assert await bot.finished() == 0, bot.output
    assert time.monotonic() - began < 10
    return [line for line in bot.lines[before:] if " INFO " not in line]


@pytest.mark.parametrize(
    "command",
    [(sys.executable, *cmo_run(IMPORTING)), cmo_run(CHECKING), cmo_run(MIGRATING)],
    ids=["importing", "checking", "migrating"],
)
async def test_while_it_starts(discord, tmp_path, command):
    await seed(path := database_in(tmp_path), [Party(discord, 0)])
    before = audit(path), ask(path, "SELECT * FROM stakes"), ask(path, "PRAGMA user_version")
    async with launched(discord, tmp_path, *command) as bot:
        await bot.says("Held up")
        assert await stop_in_time(bot) == []
    assert (audit(path), ask(path, "SELECT * FROM stakes"), ask(path, "PRAGMA user_version")) == before


@pytest.mark.parametrize("handler", ["who_am_i", "find_gateway"])
async def test_while_discord_refuses_the_login(discord, tmp_path, handler):
    discord.network.faults += [Fault(handler, 502) for _ in range(9)]
    async with launched(discord, tmp_path, *cmo_run()) as bot:
        await until(lambda: discord.network.requests[handler])
        assert await stop_in_time(bot) == []


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_while_a_worker_starts_and_the_backup_hangs(discord, tmp_path, how):
    alone = Pair(discord, 1, "thud", people=1)
    async with launched(discord, tmp_path, *cmo_run()) as bot:
        os.kill(backing_up := await until(lambda: child_of(bot, "backing_up")), signal.SIGSTOP)
        await bot.ready()
        await alone.start(computer="easy", side="trolls")
        # The first draws the pictures.
        await until(lambda: sum("spawn_main" in command for command in bot.children().values()) == 2)
        assert await stop_in_time(bot, how) == []
    assert not is_running(backing_up)
    assert bot.lines[-1].endswith("Stopped. Every table is saved")


async def test_the_backups_process_does_not_outlive_a_bot_that_is_killed(discord, tmp_path):
    await seed(path := database_in(tmp_path), [])
    backups.folder_of(path).mkdir()
    async with launched(discord, tmp_path) as bot:
        backing_up = await until(lambda: child_of(bot, "backing_up"))
        os.kill(backing_up, signal.SIGSTOP)
        await bot.stop(signal.SIGKILL)
    with suppress(ProcessLookupError):
        os.kill(backing_up, signal.SIGCONT)
    await until(lambda: not is_running(backing_up))
    assert "daily" not in [one.reason for one in backups.stored(path)]


async def test_while_it_exports_and_scrubs_with_its_helpers_hung_and_discord_silent(discord, tmp_path):
    party, alone, leaver = Party(discord, 0), Pair(discord, 1, "thud", people=1), Party(discord, 2)

    async def press(verb, after):
        message = (await answered(after)).replies[-1]
        (custom_id,) = [part["custom_id"] for control, part in controls(message) if control.verb == verb]
        return await discord.press(leaver.users[0], message, custom_id)

    async with connected(discord, tmp_path, *cmo_run(ENDLESS_CHORES)) as bot:
        await party.deal()
        await answered(await party.make(made := await until(party.choose)))
        waiting = await until(party.choose)
        await discord.slash(leaver.users[0], leaver.channel, "daily")
        privacy = await discord.slash(leaver.users[0], leaver.channel, "privacy")
        await press("export", privacy)
        await press("erase", await press("ask-erase", privacy))
        await bot.says("Exporting")
        await bot.says("Scrubbing")
        await alone.start(computer="easy", side="trolls")
        choice = await until(alone.choose)
        painter, thinker = (pid for pid, command in bot.children().items() if "spawn_main" in command)
        os.kill(thinker, signal.SIGSTOP)
        await answered(await alone.make(choice))
        await until(lambda: "is thinking" in text(alone.board(choice.user)))
        os.kill(painter, signal.SIGSTOP)
        discord.gateway.go_silent()
        assert await stop_in_time(bot) == []
    assert not any(map(is_running, (painter, thinker)))
    assert await lost(tmp_path, [made, waiting]) == [waiting]
    assert ask(database_in(tmp_path), "SELECT key FROM meta WHERE key = 'scrub_due'")
    assert audit(database_in(tmp_path)).faults == []


async def test_while_the_event_loop_is_stuck(discord, tmp_path):
    async with launched(discord, tmp_path, *cmo_run(STUCK_LOOP)) as bot:
        await bot.says("Held up")
        (warning,) = await stop_in_time(bot)
    assert "work that was stuck" in warning


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    return False
