"""A table's clock. The deadline is stored with the move, but runs only once players have been told."""

import asyncio
import logging
from enum import IntEnum
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from bot.call import now
from bot.settings import Settings
from data.tables import TableOptions
from engine.refusal import Reason, Refusal
from engine.round.state import Phase
from engine.table import rounds, seating, turns
from engine.table.rounds import Funds
from engine.table.state import Closing, Status, Table

if TYPE_CHECKING:
    from bot.client import OnionBot
    from bot.tables.live import LiveTable

log = logging.getLogger(__name__)

MENTION_AFTER = 8
WARN_WITH_SHARE_LEFT = 0.25
LOBBY_SECONDS = 1800
SLOW_TURN = 3600
RETRY_SECONDS = 10
DELIVERY_ALLOWANCE = 3
"""A prompt that took longer than this to deliver gets its clock started afresh."""


class Alert(IntEnum):
    NONE = 0
    MENTION = 1
    WARNING = 2


def allowance(table: Table, options: TableOptions, settings: Settings) -> float:
    if table.live_round:
        # Laying ten cards is several choices on one clock.
        return options.turn_seconds * (2 if table.live_round.phase is Phase.LAYING else 1)
    return (
        settings.pause_seconds if table.status is Status.BETWEEN else max(LOBBY_SECONDS, options.turn_seconds)
    )


def deadline_for(table: Table, options: TableOptions, settings: Settings) -> float | None:
    if not settings.clocks or table.status is Status.CLOSED:
        return None
    return now() + allowance(table, options, settings)


class Clock:
    def __init__(self, bot: "OnionBot", live: "LiveTable") -> None:
        self._bot = bot
        self._live = live
        self._timers: list[asyncio.TimerHandle] = []
        self._running_for: str | None = None
        self._deadline: float | None = None
        self.alert = Alert.NONE

    @property
    def allowance(self) -> float:
        return allowance(self._live.table, self._live.record.options, self._bot.settings)

    @property
    def running(self) -> bool:
        return self._running_for == turns.wait_of(self._live.table)

    def follow(self) -> None:
        if not self.running:
            self.stop()
        elif self._deadline != self._live.record.deadline:
            self.start(mention=False)
        elif seating.all_ready(self._live.table):
            self._bot.tasks.start(self._expire(turns.wait_of(self._live.table), early=True))

    def stop(self) -> None:
        for timer in self._timers:
            timer.cancel()
        self._timers, self._running_for, self.alert = [], None, Alert.NONE

    async def delivered(self, wait: str) -> None:
        live = self._live
        if self.running or wait != turns.wait_of(live.table) or live.table.status is Status.CLOSED:
            return
        deadline = live.record.deadline
        if self._bot.settings.clocks and (
            deadline is None or deadline - now() < self.allowance - DELIVERY_ALLOWANCE
        ):
            await self._bot.tables.change(live, lambda table: table, restart_clock=True)
        if wait == turns.wait_of(live.table):
            self.start()

    def start(self, *, mention: bool = True) -> None:
        self.stop()
        live, later = self._live, self._bot.tasks.later
        wait = self._running_for = turns.wait_of(live.table)
        self._deadline = live.record.deadline
        if self._bot.settings.clocks and live.record.deadline is not None:
            left = live.record.deadline - now()
            self._timers = [later(left, partial(self._expire, wait))]
            warn_in = left - self.allowance * WARN_WITH_SHARE_LEFT
            if live.table.live_round and warn_in > 0:
                self._timers.append(later(warn_in, partial(self._raise, Alert.WARNING)))
                if mention and warn_in > MENTION_AFTER and not live.record.options.practice:
                    self._timers.append(later(MENTION_AFTER, partial(self._raise, Alert.MENTION)))
        self.follow()

    async def _raise(self, alert: Alert) -> None:
        if self.running:
            self.alert = alert
            self._live.courier.wake()

    async def _expire(self, wait: str, *, early: bool = False) -> None:
        if self._running_for != wait:
            return
        deadline = self._live.record.deadline
        try:
            if early or self._bot.presence.can_hear(self._live.record.server_id):
                await self._move_on(wait, deadline)
        except Exception as error:
            self._log(error)
        if self._running_for == wait and self._live.record.deadline == deadline:
            # No press could have been heard or saved, or only computers are left to answer.
            self._timers.append(self._bot.tasks.later(RETRY_SECONDS, partial(self._renew, wait)))

    async def _renew(self, wait: str) -> None:
        """Give the whole time again, as soon as it can be used."""
        if self._running_for != wait:
            return
        try:
            if self._bot.presence.can_hear(self._live.record.server_id):
                await self._bot.tables.change(self._live, lambda table: table, restart_clock=True)
                return
        except Exception as error:
            self._log(error)
        self._timers.append(self._bot.tasks.later(RETRY_SECONDS, partial(self._renew, wait)))

    async def _move_on(self, wait: str, deadline: float | None) -> None:
        live, service = self._live, self._bot.tables

        def unchanged(table: Table) -> Table:
            if turns.wait_of(table) != wait or live.record.deadline != deadline:
                raise Refusal(Reason.STALE)
            return table

        def go_on(table: Table, funds: Funds, rng: Random) -> Table:
            return rounds.go_on(unchanged(table), funds, rng)

        if live.table.status is Status.BETWEEN:
            await service.deal(live, go_on)
        elif live.table.status is Status.LOBBY:
            await service.change(live, lambda table: rounds.close(unchanged(table), Closing.IDLE))
        else:
            await service.change(live, lambda table: turns.time_out(unchanged(table), wait))

    def _log(self, error: Exception) -> None:
        if not isinstance(error, Refusal):
            log.error("Table %d: the clock could not move play on", self._live.id, exc_info=error)
