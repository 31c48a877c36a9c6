"""No one is folded for the bot's silence or a worker's, in the real `cmo run` process."""

import asyncio
import os
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.process.lifecycle import LOOK_EVERY
from bot.tables.outages import TOO_LATE
from data.onion import codec
from tests.process.party import Party
from tests.process.running import connected, database_in
from tests.process.seeding import seed
from tests.process.standin.server import until

pytestmark = pytest.mark.skipif(not Path("/proc").is_dir(), reason="needs signals and /proc")

TURN = 3


def stored(folder):
    """The one table's state, and its deadline."""
    with closing(sqlite3.connect(database_in(folder))) as connection:
        state, deadline = connection.execute("SELECT state, deadline FROM tables").fetchone()
    return codec.decode(state), deadline


def missed(folder):
    return sum(member.missed for member in stored(folder)[0].members)


async def test_a_paused_process_and_a_line_that_dies_after_a_heartbeat_cost_no_turn(discord, tmp_path):
    party = Party(discord, 0)
    await seed(database_in(tmp_path), [party], turn_seconds=TURN)
    async with connected(discord, tmp_path, clocks=True) as bot:
        await until(lambda: party.table and stored(tmp_path)[1])
        os.kill(bot.pid, signal.SIGSTOP)
        before, deadline = stored(tmp_path)
        await asyncio.sleep(TURN + TOO_LATE + 0.5)
        # Its last heartbeat was answered, and the next is not due for half a minute.
        discord.gateway.go_silent()
        os.kill(bot.pid, signal.SIGCONT)
        await until(lambda: stored(tmp_path)[1] > deadline, every=0.1)
        await bot.says("not answering")
        assert stored(tmp_path)[0] == before

        await discord.gateway.speak_again()
        await until(lambda: missed(tmp_path), every=0.1)
    assert "ERROR" not in bot.output


async def test_a_pause_that_ends_just_after_the_deadline_costs_no_turn(discord, tmp_path):
    party = Party(discord, 0)
    await seed(database_in(tmp_path), [party], turn_seconds=TOO_LATE + TURN)
    async with connected(discord, tmp_path, clocks=True) as bot:
        await until(lambda: party.table and stored(tmp_path)[1])
        await asyncio.sleep(LOOK_EVERY + 0.5)
        os.kill(bot.pid, signal.SIGSTOP)
        before, deadline = stored(tmp_path)
        await asyncio.sleep(max(deadline + 0.5 - time.time(), TOO_LATE + 0.5))
        os.kill(bot.pid, signal.SIGCONT)
        await until(lambda: stored(tmp_path)[1] > deadline)
        await bot.says("stood still")
        assert stored(tmp_path)[0] == before


async def test_play_goes_on_past_a_killed_worker_and_a_stopped_one_does_not_keep_the_bot_alive(
    discord, tmp_path
):
    def worker():
        """The first to be started is the painter."""
        thinkers = [pid for pid, command in bot.children().items() if "spawn_main" in command][1:]
        return thinkers[-1] if thinkers else None

    party = Party(discord, 0, people=1, computers=2)
    party.folding = 1e-9
    async with connected(discord, tmp_path, workers=1) as bot:
        await party.deal()
        await party.move()
        os.kill(await until(worker), signal.SIGKILL)
        await party.finish_round()
        assert "A worker was dead" in bot.output
        os.kill(worker(), signal.SIGSTOP)
        assert await bot.stop() == 0
    assert "ERROR" not in bot.output
