"""Taking the computer players' turns at a table."""

import logging
from typing import Any

from bot.tables.clock import RETRY_SECONDS
from bot.tables.game import ComputerTurn, Game
from bot.tables.live import AnyTable
from bot.tables.service import TableService
from bot.tasks import Tasks
from bot.workers import JobUrgency, WorkerLost, WorkerPool
from data.database import StorageFailure
from engine.refusal import Refusal

log = logging.getLogger(__name__)


class ComputerTurns:
    def __init__(
        self, live: AnyTable, game: Game[Any], service: TableService, workers: WorkerPool, tasks: Tasks
    ) -> None:
        self._live = live
        self._game = game
        self._service = service
        self._workers = workers
        self._tasks = tasks
        self._busy = False

    def follow(self, delay: float = 0) -> None:
        if self._busy or (turn := self._turn()) is None:
            return
        self._busy = True
        if delay := delay + turn.pause * self._service.settings.computer_seconds:
            self._tasks.later(delay, self._take_turn)
        else:
            self._tasks.start(self._take_turn())

    @property
    def _put_down(self) -> bool:
        """An idle private game leaves memory, and is given new computers if it is taken up again."""
        return self._service.find(self._live.id) is not self._live

    def _turn(self) -> ComputerTurn[Any] | None:
        return None if self._put_down else self._game.computer_turn(self._live.table)

    async def _take_turn(self) -> None:
        delay = 0
        try:
            await self._move()
        except Exception as error:
            if not isinstance(error, Refusal | StorageFailure | WorkerLost):
                log.exception("Table %d: a computer's move failed", self._live.id)
            delay = RETRY_SECONDS
        self._busy = False
        self.follow(delay)

    async def _move(self) -> None:
        live, before = self._live, self._live.table
        if (turn := self._turn()) is None:
            return
        urgency = JobUrgency.PRIVATE_GAME if live.record.private else JobUrgency.TABLE
        seed = self._service.rng.getrandbits(64) if turn.seed is None else turn.seed
        try:
            move = await self._workers.run(turn.think, turn.view, seed, urgency=urgency)
            if not self._put_down:
                await self._service.change(live, lambda table: turn.play(table, move))
        except (StorageFailure, WorkerLost):
            raise
        except Exception:
            # If the table changed while it thought, it simply thinks again.
            if live.table is before and not self._put_down:
                if (fallback := turn.fallback) is None:
                    raise
                log.exception("Table %d: a computer could not choose, and takes the free move", live.id)
                await self._service.change(live, lambda table: turn.play(table, fallback()))
