"""Taking the computer players' turns at a table."""

import logging
from typing import TYPE_CHECKING

from bot.tables.clock import RETRY_SECONDS
from data.database import StoreReason
from engine.advice import helpful_answer
from engine.computer.player import choose, choose_quickly
from engine.refusal import Refusal
from engine.round.actions import SHARED, Action
from engine.round.state import Round
from engine.round.view import RoundView, decision_of, own, view
from engine.table import turns
from engine.values import is_computer

if TYPE_CHECKING:
    from bot.client import OnionBot
    from bot.tables.live import LiveTable

log = logging.getLogger(__name__)


def _watched(round_: Round) -> bool:
    return any(not is_computer(seat.player) for seat in round_.still_in())


class ComputerTurns:
    def __init__(self, bot: "OnionBot", live: "LiveTable") -> None:
        self._bot = bot
        self._live = live
        self._busy = False

    def follow(self, delay: float = 0) -> None:
        round_ = self._live.table.live_round
        if self._busy or round_ is None or turns.computer_to_move(self._live.table) is None:
            return
        self._busy = True
        if _watched(round_):
            # A whole table answers a shared question, so each answer takes less of everyone's time.
            shared = round_.current is not None and round_.current.ask in SHARED
            delay += self._bot.settings.computer_seconds / (2 if shared else 1)
        if delay:
            self._bot.tasks.later(delay, self._take_turn)
        else:
            self._bot.tasks.start(self._take_turn())

    async def _take_turn(self) -> None:
        delay = 0
        try:
            await self._move()
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("Table %d: a computer's move failed", self._live.id)
            delay = RETRY_SECONDS
        self._busy = False
        self.follow(delay)

    async def _move(self) -> None:
        round_, player = self._live.table.live_round, turns.computer_to_move(self._live.table)
        if round_ is None or player is None:
            return
        seen = view(round_, player)
        try:
            strategy = choose if _watched(round_) else choose_quickly
            await self._play(seen, await self._bot.thinker.run(strategy, seen, self._bot.rng.getrandbits(64)))
        except Exception as error:
            if isinstance(error, Refusal) and error.reason is StoreReason.STORAGE_UNAVAILABLE:
                raise
            # If the round changed while it thought, it simply thinks again.
            if self._live.table.live_round is round_:
                log.exception("Table %d: a computer could not choose, and takes the free move", self._live.id)
                await self._play(seen, helpful_answer(seen))

    async def _play(self, seen: RoundView, action: Action) -> None:
        player, answering = own(seen).player, turns.DecisionId(seen.number, decision_of(seen).id)
        await self._bot.tables.change(self._live, lambda table: turns.act(table, player, answering, action))
