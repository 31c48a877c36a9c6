"""The part of the benchmark that is inside `cmo run`. It measures, and brings background jobs forward.

A job is a function that the bot has given to an `Agenda`, a `Chore` or `Tasks.later`, and goes by its name.
"""

import asyncio
import gc
import json
import runpy
import sys
import time
from collections import defaultdict
from dataclasses import astuple
from datetime import UTC, datetime
from functools import partial, wraps
from random import Random
from weakref import WeakKeyDictionary

from benchmarks.holds import TICK, Holds
from bot.agenda import Agenda
from bot.client import OnionBot
from bot.community.maintenance.chore import Chore
from bot.discord_io.request import Request
from bot.now import now
from bot.process import backing_up
from bot.tasks import Tasks

SOCKET = "probe"
"""In the working folder."""
NOT_JOBS = {"Router.serve", "Chore.run"}
"""A slow answer's deferral, and another try at a job that has its own name."""


class Probe:
    """The benchmark calls its public methods by name, through the socket."""

    def __init__(self):
        self._agendas = defaultdict(WeakKeyDictionary)
        self._timers = defaultdict(WeakKeyDictionary)
        self._refusals = []
        self._cpu = 0
        self._backups = set()

    def install(self):
        _after(Agenda, "__init__", partial(self._note_agenda, Agenda.wake))
        _after(Chore, "__init__", partial(self._note_agenda, Chore.start))
        _after(Tasks, "later", self._note_timer)
        _after(Request, "explain", lambda why, *_: self._refusals.append(why))
        backing_up.keep_up = partial(self._watch_backup, backing_up.keep_up)
        _after(OnionBot, "connect", lambda _, bot: self._attach(bot))

    async def registered(self):
        return list(self._bot.handlers), list({*self._agendas, *self._timers} - NOT_JOBS)

    async def seed(self, seed):
        self._bot.rng.seed(seed)

    async def begin(self):
        await self._idle()
        self._holds.longest()
        self._refusals, self._cpu = [], time.process_time()

    async def end(self):
        """Once all that was set going has finished: when that was, its CPU, its holds and its refusals."""
        await self._idle()
        finished, cpu = time.monotonic(), 1000 * (time.process_time() - self._cpu)
        # The last hold of the loop is noted at the next tick.
        await asyncio.sleep(TICK)
        return finished, cpu, *map(astuple, self._holds.longest()), self._refusals

    async def is_waiting(self, job):
        return bool(self._waiting(job))

    async def run(self, job):
        """Every agenda of that name, since each does only what is due. Of timers, only the newest."""
        if job in self._agendas:
            for agenda, wake in list(self._agendas[job].items()):
                wake(agenda)
        else:
            timer = self._waiting(job)[-1]
            timer.cancel()
            self._bot.tasks.start(self._timers[job].pop(timer)())

    async def back_up(self):
        settings = self._bot.settings
        await backing_up.keep_up(settings.database, settings.backups_kept, datetime.fromtimestamp(now(), UTC))

    async def collect(self):
        gc.collect()

    def _watch_backup(self, keep_up, *arguments):
        """It has a loop of its own, outside the bot's tasks."""
        self._backups.add(task := asyncio.create_task(keep_up(*arguments)))
        task.add_done_callback(self._backups.discard)
        return task

    def _note_agenda(self, wake, _, agenda, tasks, work):
        self._agendas[_name_of(work)][agenda] = wake

    def _note_timer(self, timer, tasks, seconds, work):
        self._timers[_name_of(work)][timer] = work

    def _waiting(self, job):
        at = asyncio.get_running_loop().time()
        return [timer for timer in self._timers.get(job, ()) if not timer.cancelled() and timer.when() > at]

    def _attach(self, bot):
        """Until it connects, the bot keeps no one waiting."""
        self._bot, self._holds = bot, Holds(bot.db)
        self._serving = asyncio.create_task(self._serve())

    async def _idle(self):
        while busy := self._bot.tasks._running | self._backups | _event_handlers():
            await asyncio.wait(busy)
            await asyncio.sleep(0)

    async def _serve(self):
        await self._bot.wait_until_ready()
        reader, writer = await asyncio.open_unix_connection(SOCKET)
        async for line in reader:
            method, *arguments = json.loads(line)
            try:
                answer = [await getattr(self, method)(*arguments), None]
            except Exception as error:
                answer = [None, f"{method}{arguments}: {error!r}"]
            writer.write(json.dumps(answer).encode() + b"\n")


def _event_handlers():
    return {task for task in asyncio.all_tasks() if task.get_name().startswith("discord.py: on_")}


def _name_of(work):
    """A lambda goes by the function that made it."""
    return (work.func if isinstance(work, partial) else work).__qualname__.partition(".<locals>")[0]


def _after(owner, name, listener):
    """Give the listener the result of each call, and then its arguments."""
    method = getattr(owner, name)

    @wraps(method)
    def heard(*arguments, **options):
        result = method(*arguments, **options)
        listener(result, *arguments)
        return result

    setattr(owner, name, heard)


def main():
    """The arguments are the `cmo` script and then its own."""
    Probe().install()
    # So that a seed deals the same cards at both sizes.
    sys.modules[OnionBot.__module__].SystemRandom = Random
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
