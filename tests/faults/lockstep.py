"""The simulator with no real time and no threads, so that a seed plays out the same way on any machine.

It reaches into asyncio, simcord and aiosqlite. A database statement still gives other tasks a turn, as it
does in a thread. Unless `drawing`, a picture's file holds the value that would have been drawn.
"""

import asyncio
import math
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from random import Random
from unittest.mock import patch

import aiosqlite
from simcord import Env
from simcord._runtime import _attach_bot
from simcord._settlement import _active_callbacks, _run_due_virtual_callbacks

from bot.boards.game import think
from bot.painter import painter
from bot.ui.drawing.draw import draw
from data import database
from engine.computer.player import choose, choose_quickly
from engine.weekly import as_quill
from tests import speed

AN_INSTANT = 0.00001

_poll_and_run = asyncio.BaseEventLoop._run_once
_drawn = lru_cache(maxsize=1024)(draw)
"""Tests share their seed, and so most of their pictures."""


def _run_once(loop):
    """Nothing arrives by a socket, so the system is asked only when there is nothing else to do."""
    if not (ready := loop._ready):
        _poll_and_run(loop)
        return
    for _ in range(len(ready)):
        if not (handle := ready.popleft()).cancelled():
            handle._run()


async def _settle(env, **_):
    """Run the bot until all that is left waits for time to pass."""
    loop = asyncio.get_running_loop()
    # simcord keeps a slow record of what is ready to run, which the loop's own queue makes needless.
    ready, loop.call_soon = loop._ready, env._runtime.call_soon
    while True:
        await asyncio.sleep(0)
        while ready:  # noqa: ASYNC110
            await asyncio.sleep(0)
        if env._work.executors:
            await asyncio.wait(tuple(env._work.executors))
            continue
        timers = [one.when for one in _active_callbacks(env._settlement_state()) if one.when is not None]
        wait = min(timers, default=math.inf) - env._virtual_time
        if wait > AN_INSTANT:
            return
        env.backend.advance_clock(max(wait, 0))
        _run_due_virtual_callbacks(env._settlement_state(), math.inf)


def _connect(connection):
    connection._connection = connection._connector()
    yield
    return connection


async def _execute(_connection, statement, *args, **kwargs):
    await asyncio.sleep(0)
    return statement(*args, **kwargs)


async def _without_a_thread(job, *args, **kwargs):
    await asyncio.sleep(0)
    return job(*args, **kwargs)


def _any_move(given, seed):
    battle, _ = given
    return Random(seed).choice(battle.legal)


_QUICKLY = {choose: choose_quickly, as_quill: choose_quickly, think: _any_move}


class InlineWorker:
    """It thinks on the event loop. `quick` has computers skip their sampling and searching."""

    def __init__(self, quick):
        self._quick = quick
        self.deaths = 0
        """How many of its next jobs it dies in."""

    async def think(self, job, view, seed, seconds):
        await asyncio.sleep(0)
        if self.deaths:
            self.deaths -= 1
            raise BrokenExecutor
        return (_QUICKLY.get(job, job) if self._quick else job)(view, seed)

    def stop(self):
        pass


async def pause(world, seconds):
    """Stop the process, as a laptop's lid does: time passes, and nothing runs until it is over."""
    world.env.backend.advance_clock(seconds)
    await world.env.advance_time(0)


def _described(picture):
    return repr(picture).encode()


@contextmanager
def lockstep(*, drawing=False):
    speed.copy_payloads_quickly()
    with ExitStack() as patches:
        for owner, name, replacement in [
            (asyncio.BaseEventLoop, "_run_once", _run_once),
            (Env, "_schedule_timer", lambda *_: None),
            (Env, "_settle_internal", _settle),
            (Env, "_validate_timeout", staticmethod(_patient)),
            (aiosqlite.Connection, "__await__", _connect),
            (aiosqlite.Connection, "_execute", _execute),
            (aiosqlite.Connection, "stop", lambda _: None),
            (asyncio, "to_thread", _without_a_thread),
            (database, "BUSY_SECONDS", 0),
            (painter, "draw", partial(_without_a_thread, _drawn if drawing else _described)),
        ]:
            patches.enter_context(patch.object(owner, name, replacement))
        yield


def _patient(value, name):
    return math.inf if name == "settle_timeout" else float(value)


async def kill_and_restart(world, downtime=0, meanwhile=lambda: None):
    """Cut off whatever the bot is in the middle of, and start a new one on its database."""
    env, old = world.env, world.bot
    old.tasks.closing = True
    await env._detach_bot()
    await old.stop()
    env.backend.advance_clock(downtime)
    meanwhile()
    world.bot = type(old)(old.settings, rng=old.rng, shard_count=1)
    await _attach_bot(env, world.bot)
