"""No hint, and no dead or stuck worker, holds up a computer's move."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import BrokenExecutor

import pytest

from bot import workers
from bot.ui import text
from bot.workers import MOST_HINTS_WAITING, JobUrgency, WorkerLost, WorkerPool
from engine.refusal import Refusal


class HeldWorker:
    """Does nothing until it is let go."""

    def __init__(self):
        self.done, self.go, self.dead = [], asyncio.Event(), False

    async def think(self, job, view, seed, seconds):
        await self.go.wait()
        if self.dead:
            raise BrokenExecutor
        self.done.append(view)
        return job(view, seed)

    def stop(self):
        pass


def echo(view, seed):
    return view


def own_pid(view, seed):
    return os.getpid()


async def started(*work):
    tasks = [asyncio.create_task(one) for one in work]
    for _ in range(3):
        await asyncio.sleep(0)
    return tasks


async def test_tables_go_first_then_private_games_and_hints_asked_for_together_are_worked_out_once():
    pool = WorkerPool([worker := HeldWorker()])
    tasks = await started(pool.hint(echo, "begun"), *(pool.hint(echo, "hint") for _ in range(15)))
    tasks += await started(pool.run(echo, "private", 0, JobUrgency.PRIVATE_GAME), pool.run(echo, "table", 0))
    worker.go.set()
    assert (await asyncio.gather(*tasks)).count("hint") == 15
    assert worker.done == ["begun", "table", "private", "hint"]


async def test_hints_past_the_limit_are_refused_at_once_and_one_given_up_on_frees_its_place():
    pool = WorkerPool([worker := HeldWorker()])
    tasks = await started(*(pool.hint(echo, number) for number in range(MOST_HINTS_WAITING)))
    with pytest.raises(Refusal):
        await pool.hint(echo, "one more")
    (abandoned,) = await started(pool.run(echo, "abandoned", 0))
    abandoned.cancel()
    worker.go.set()
    await asyncio.gather(*tasks)
    assert await pool.hint(echo, "one more") == "one more"
    assert "abandoned" not in worker.done


async def test_a_hint_that_failed_is_worked_out_again():
    pool = WorkerPool([worker := HeldWorker()])
    worker.go.set()
    worker.dead = True
    with pytest.raises(WorkerLost):
        await pool.hint(echo, "hint")
    worker.dead = False
    assert await pool.hint(echo, "hint") == "hint"


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs POSIX signals")
async def test_a_killed_or_stopped_process_is_replaced_and_its_work_done_again(monkeypatch):
    pool, others = WorkerPool.of(1), set(multiprocessing.active_children())
    try:
        pids = [await pool.run(own_pid, None, 0)]
        monkeypatch.setattr(workers, "TIME_LIMITS", (0.3, 60))
        for fault in (signal.SIGKILL, signal.SIGSTOP):
            os.kill(pids[-1], fault)
            pids.append(await pool.run(own_pid, None, 0))
        assert len(set(pids)) == 3
        os.kill(pids[-1], signal.SIGSTOP)
        ours = set(multiprocessing.active_children()) - others
    finally:
        pool.close()
    assert all(multiprocessing.connection.wait([process.sentinel], 30) for process in ours)


def language_heard(view, seed):
    return text.language()


def add_language(name, seed):
    text.LANGUAGES[name] = text.LANGUAGES[text.ENGLISH]


@pytest.mark.parametrize("processes", [0, 1])
async def test_each_reader_of_one_hint_gets_it_in_their_own_language(monkeypatch, processes):
    monkeypatch.setitem(text.LANGUAGES, "xx", text.LANGUAGES[text.ENGLISH])
    pool = WorkerPool.of(processes)

    async def ask(language):
        with text.in_language(language):
            return await pool.hint(language_heard, None)

    try:
        await pool.run(add_language, "xx", 0)
        assert await asyncio.gather(ask("xx"), ask("en")) == ["xx", "en"]
    finally:
        pool.close()


def test_a_worker_that_thinks_and_draws_loads_nothing_of_the_running_bot():
    modules = "bot.cli, bot.worker_process, bot.onion.pictures.hand, engine.computer.player"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"], text=True
    )
    assert {"asyncio", "discord", "typer"}.isdisjoint(loaded.split())
