"""Quill plays each week's deals in the player's seat, once for the server, while no one waits."""

import logging

from bot.now import now
from bot.scheduler import RETRY_SECONDS
from bot.workers import JobUrgency, WorkerLost, WorkerPool
from data.database import Database, StorageFailure
from data.deals import weeks
from data.deals.weeks import Week
from data.ids import ServerId
from engine import weekly
from engine.table import duplicate

log = logging.getLogger(__name__)


async def play(db: Database, workers: WorkerPool) -> float | None:
    """A job. A server whose deals cannot be played holds up no other."""
    failed: list[ServerId] = []
    while True:
        async with db.read() as session:
            week = await weeks.next_for_quill(session, but=failed)
        if week is None:
            return now() + RETRY_SECONDS if failed else None
        try:
            await _play_next(db, workers, week)
        except (StorageFailure, WorkerLost):
            return now() + RETRY_SECONDS
        except Exception:
            log.exception("Server %d: Quill could not play a weekly deal", week.server_id)
            failed.append(week.server_id)


async def _play_next(db: Database, workers: WorkerPool, week: Week) -> None:
    """Each move is asked for separately, so that every table's computers go ahead of the next."""
    async with db.read() as session:
        contest = await weeks.contest(session, week)
    table = weekly.quills_table(contest, week.quill)
    while table.live_round:
        think, seen, seed = weekly.next_turn(table)
        table = duplicate.played(table, seen, await workers.run(think, seen, seed, JobUrgency.UNAWAITED))
    async with db.write() as session:
        await weeks.add_quills(session, week, contest, weekly.score(table, table.host))
