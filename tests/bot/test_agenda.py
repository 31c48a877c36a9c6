import asyncio

from bot import agenda
from bot.now import now
from bot.tasks import Tasks
from data.database import StorageFailure


async def test_work_runs_when_it_is_due_and_again_after_a_failure(monkeypatch):
    monkeypatch.setattr(agenda, "RETRY_SECONDS", 0)
    runs, done = [], asyncio.Event()

    async def work():
        runs.append(len(runs))
        if len(runs) == 1:
            return now() + 0.01
        if len(runs) == 2:
            raise StorageFailure
        return done.set()

    agenda.Agenda(Tasks(), work).wake()
    await done.wait()
    await asyncio.sleep(0.02)
    assert runs == [0, 1, 2]
