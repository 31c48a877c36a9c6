import asyncio

from bot import scheduler
from bot.now import now
from bot.tasks import Tasks
from data.database import StorageFailure


async def test_work_runs_when_it_is_due_and_again_after_a_failure(monkeypatch):
    monkeypatch.setattr(scheduler, "RETRY_SECONDS", 0)
    runs, done = [], asyncio.Event()

    async def work():
        runs.append(len(runs))
        if len(runs) == 1:
            return now() + 0.01
        if len(runs) == 2:
            raise StorageFailure
        return done.set()

    scheduler.Job(Tasks(), work).wake()
    await done.wait()
    await asyncio.sleep(0.02)
    assert runs == [0, 1, 2]


async def test_a_job_that_is_woken_while_it_runs_runs_once_more_and_never_twice_at_once():
    steps, tasks = [], Tasks()

    async def work():
        steps.append("begun")
        if len(steps) == 1:
            for _ in range(3):
                job.wake()
        await asyncio.sleep(0.001)
        steps.append("ended")

    job = scheduler.Job(tasks, work)
    await job.run()
    await tasks.close(5)
    assert steps == ["begun", "ended"] * 2
