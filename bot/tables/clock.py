"""A table's clock. The deadline is stored with the move, but runs only once players have been told."""

import asyncio
import logging
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any

from bot.now import now
from bot.tables import turn_time
from bot.tables.live import AnyTable
from bot.tables.outages import Outages
from bot.tables.service import TableService
from bot.tasks import Tasks
from data.database import StorageFailure
from engine.game import Closing, Status
from engine.refusal import Reason, Refusal

log = logging.getLogger(__name__)

MENTION_AFTER = 8
WARN_WITH_SHARE_LEFT = 0.25
RETRY_SECONDS = 10
DELIVERY_ALLOWANCE = 3
"""A prompt that took longer than this to deliver gets its clock started afresh."""


class Alert(IntEnum):
    NONE = 0
    MENTION = 1
    WARNING = 2


class Clock:
    def __init__(
        self,
        live: AnyTable,
        service: TableService,
        outages: Outages,
        tasks: Tasks,
        on_alert: Callable[[], None],
    ) -> None:
        self._live = live
        self._service = service
        self._outages = outages
        self._tasks = tasks
        self._on_alert = on_alert
        self._timers: list[asyncio.TimerHandle] = []
        self._running_for: str | None = None
        self._deadline: float | None = None
        self.alert = Alert.NONE

    @property
    def allowance(self) -> float:
        live = self._live
        return turn_time.allowance(live.table.status, live.wait, live.record.options, self._service.settings)

    @property
    def timed(self) -> bool:
        return turn_time.is_timed(self._live.record.options, self._service.settings)

    @property
    def running(self) -> bool:
        return self._running_for == self._live.wait.name

    def follow(self) -> None:
        if not self.running:
            self.stop()
        elif self._deadline != self._live.record.deadline:
            self.start(mention=False)
        elif self._live.wait.all_ready:
            self._tasks.start(self._expire(self._live.wait.name, early=True))

    def stop(self) -> None:
        for timer in self._timers:
            timer.cancel()
        self._timers, self._running_for, self.alert = [], None, Alert.NONE

    async def delivered(self, wait: str) -> None:
        live = self._live
        if self.running or wait != live.wait.name or live.table.status is Status.CLOSED:
            return
        deadline = live.record.deadline
        late = deadline is None or deadline - now() < self.allowance - DELIVERY_ALLOWANCE
        if self.timed and late:
            await self._restart()
        if wait == live.wait.name:
            self.start()

    def start(self, *, mention: bool = True) -> None:
        self.stop()
        live, later = self._live, self._tasks.later
        wait = self._running_for = live.wait.name
        self._deadline = live.record.deadline
        if self.timed and live.record.deadline is not None:
            left = live.record.deadline - now()
            self._timers = [later(left, partial(self._expire, wait))]
            warn_in = left - self.allowance * WARN_WITH_SHARE_LEFT
            if live.table.status is Status.PLAYING and warn_in > 0:
                self._timers.append(later(warn_in, partial(self._raise, Alert.WARNING)))
                if mention and warn_in > MENTION_AFTER and live.record.options.recorded:
                    self._timers.append(later(MENTION_AFTER, partial(self._raise, Alert.MENTION)))
        self.follow()

    async def _restart(self) -> None:
        await self._service.change(self._live, lambda table: table, restart_clock=True)

    async def _raise(self, alert: Alert) -> None:
        if self.running:
            self.alert = alert
            self._on_alert()

    async def _expire(self, wait: str, *, early: bool = False) -> None:
        if self._running_for != wait:
            return
        deadline = self._live.record.deadline
        try:
            if early or self._outages.can_hear(self._live.record.server_id):
                await self._move_on(wait, deadline)
        except Exception as error:
            self._log(error)
        if self._running_for == wait and self._live.record.deadline == deadline:
            # No press could have been heard or saved, or only computers are left to answer.
            self._timers.append(self._tasks.later(RETRY_SECONDS, partial(self._renew, wait)))

    async def _renew(self, wait: str) -> None:
        """Give the whole time again, as soon as it can be used."""
        if self._running_for != wait:
            return
        try:
            if self._outages.can_hear(self._live.record.server_id):
                await self._restart()
                return
        except Exception as error:
            self._log(error)
        self._timers.append(self._tasks.later(RETRY_SECONDS, partial(self._renew, wait)))

    async def _move_on(self, wait: str, deadline: float | None) -> None:
        live, rules, service = self._live, self._live.rules, self._service

        def unchanged(table: Any) -> Any:
            if live.wait.name != wait or live.record.deadline != deadline:
                raise Refusal(Reason.STALE)
            return table

        if live.table.status is Status.BETWEEN:
            await service.deal(live, lambda table, funds, rng: rules.go_on(unchanged(table), funds, rng))
        elif live.table.status is Status.LOBBY:
            await service.change(live, lambda table: rules.close(unchanged(table), Closing.IDLE))
        else:
            await service.change(live, lambda table: rules.time_out(unchanged(table)))

    def _log(self, error: Exception) -> None:
        if not isinstance(error, Refusal | StorageFailure):
            log.error("Table %d: the clock could not move play on", self._live.id, exc_info=error)
