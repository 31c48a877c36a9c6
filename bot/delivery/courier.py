"""Keeps one table's messages current, retries when Discord fails, and gives up on a table that is lost."""

import asyncio
import logging
from collections.abc import Collection
from typing import TYPE_CHECKING

import discord

from bot.call import Call, now
from bot.delivery import codes, permissions
from bot.delivery.board import Board
from bot.delivery.hands import Hands
from bot.delivery.likeness import ids_alone
from bot.delivery.panels import Panels
from bot.serving import DISCORD_FAILURES, describe
from data.records.periods import DAY
from data.tables import Delivered
from engine.refusal import Refusal
from engine.table import turns
from engine.table.state import Closing, Status
from engine.values import PlayerId

if TYPE_CHECKING:
    from bot.client import OnionBot
    from bot.tables.live import LiveTable

log = logging.getLogger(__name__)

FIRST_RETRY = 6
LONGEST_RETRY = 600
REFUSED_FOR = 3600
UNREACHABLE_FOR = DAY
"""How long a channel may refuse the bot, or Discord fail to answer, before the table is voided."""


class Courier:
    def __init__(self, bot: "OnionBot", live: "LiveTable", delivered: Delivered) -> None:
        self._bot = bot
        self._live = live
        self._delivered = delivered
        # Messages may have been edited since an out-of-date receipt was stored.
        stored = delivered.posts if delivered.version == live.record.version else ids_alone(delivered.posts)
        self.board = Board(bot, live, stored)
        self.hands = Hands(bot, live, self.board, stored)
        self.panels = Panels(live, self.board)
        self.lacking = ""
        """The permissions whose loss is keeping the table out of its channel."""
        self._due = False
        self._busy = False
        self._retry: asyncio.TimerHandle | None = None
        self._retry_after: float = FIRST_RETRY
        self._failing_since: float | None = None
        self._last_deleted_version = 0
        self._repost_after: float = 0

    @property
    def table_message_id(self) -> int | None:
        return self.board.table.message_id

    @property
    def current(self) -> bool:
        return (
            self._delivered.version == self._live.record.version
            and self._live.table.status is not Status.CLOSED
        )

    def wake(self) -> None:
        self._due = True
        if not self._busy:
            self._busy = True
            self._bot.tasks.start(self._run())
        elif self._live.table.status is not Status.CLOSED:
            self.board.lane.give_way()

    def post_again(self) -> None:
        self.board.table.moving = True
        self.wake()

    def message_deleted(self, message_id: int) -> None:
        if message_id != self.table_message_id:
            return
        self.board.table.let_go()
        if self._last_deleted_version != self._live.record.version:
            self._last_deleted_version, self._repost_after = self._live.record.version, FIRST_RETRY
            self.wake()
        else:
            # Another bot may be clearing the channel, and the two would never stop.
            self._wake_in(self._repost_after)
            self._repost_after = min(2 * self._repost_after, LONGEST_RETRY)

    async def answer(self, call: Call, player: PlayerId) -> bool:
        """Update the pressed message through the press itself. False if it is not one of this table's."""
        try:
            if call.message_id is None:
                return False
            if call.message_id != self.table_message_id:
                return await self.hands.answer(call, player) or await self.panels.answer(call, player)
            await self.board.table.answer(call, self.board.table_screen)
            return True
        except Exception as error:
            # The move stands whatever becomes of its answer, and delivery will show it.
            self._log(error)
            return True
        finally:
            # A move has woken it already. Otherwise a press is a good moment to try again.
            if not (self._busy or self.current):
                self.wake()

    def _wake_in(self, seconds: float) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = asyncio.get_running_loop().call_later(seconds, self.wake)

    async def _run(self) -> None:
        try:
            while self._due:
                self._due = False
                self.board.lane.reopen()
                if self._retry:
                    self._retry.cancel()
                try:
                    complete = await self._deliver()
                except Exception as error:
                    self._log(error)
                    complete = False
                if complete:
                    self._retry_after = FIRST_RETRY
                else:
                    self._wake_in(self._retry_after)
                    self._retry_after = min(2 * self._retry_after, LONGEST_RETRY)
        finally:
            self._busy = False

    async def _deliver(self) -> bool:
        live = self._live
        version, table = live.record.version, live.table
        asked = turns.waiting_on(table)
        self.hands.follow_round()
        refreshes = [*self.hands.refreshes(besides=asked), *self.panels.refreshes()]
        refreshing = asyncio.gather(*refreshes, return_exceptions=True)
        try:
            public_error, errors = await self._prompt(asked, turns.wait_of(table))
        finally:
            outcomes = await refreshing
        outcomes += await asyncio.gather(*self.hands.explanations(), return_exceptions=True)
        errors += [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
        if public_error is None:
            try:
                await self.board.remind()
            except DISCORD_FAILURES as error:
                errors.append(error)
        for one in errors:
            self._log(one)
        lost = self._is_lost(public_error)
        told = not errors or self._retry_after >= LONGEST_RETRY
        if table.status is Status.CLOSED and (public_error is None or lost) and told:
            await self._bot.tables.retire(live)
            self._due = False
            return True
        if lost and live.table.status is not Status.CLOSED:
            await self._bot.tables.void(live.id, Closing.UNREACHABLE)
        complete = public_error is None and not errors
        await self._remember(version if complete else 0)
        return complete

    async def _prompt(
        self, asked: Collection[PlayerId], wait: str
    ) -> tuple[Exception | None, list[BaseException]]:
        """The table and the DMs of those asked, and then the clock, which waits for nothing else."""
        public_error, (reached, errors) = await asyncio.gather(
            self._deliver_board(), self.hands.prompt(asked)
        )
        if public_error is None or (asked and reached):
            await self._live.clock.delivered(wait)
        return public_error, errors

    async def _deliver_board(self) -> Exception | None:
        try:
            await self.board.deliver()
        except Exception as error:
            # A bug counts as a failure like any other, so play goes on by DM or the table is voided.
            self._log(error)
            return error
        return None

    def _is_lost(self, error: Exception | None) -> bool:
        refused = isinstance(error, discord.HTTPException) and error.status in (400, 403)
        self._note_permissions(refused=refused)
        if error is None:
            self._failing_since = None
            return False
        gone = isinstance(error, discord.HTTPException) and error.code in codes.CHANNEL_GONE
        # A server in an outage may seem to have lost its channels.
        if gone and self._bot.presence.can_hear(self._live.record.server_id):
            return True
        if self._live.table.closing is Closing.UNREACHABLE:
            return True
        self._failing_since = self._failing_since or now()
        patience = max(REFUSED_FOR if refused else UNREACHABLE_FOR, self._live.record.options.turn_seconds)
        return now() - self._failing_since >= patience

    def _note_permissions(self, *, refused: bool) -> None:
        channel = self._bot.get_channel(self._live.record.channel_id)
        held = permissions.held_in(channel) if refused else None
        lacking = "" if held is None else permissions.lacking(held, channel)
        if lacking != self.lacking:
            self.lacking, self._due = lacking, True

    async def _remember(self, version: int) -> None:
        posts = {name: value for name, value in (self.board.posts | self.hands.posts).items() if value}
        delivered = Delivered(version, posts | self.board.details | self.hands.details)
        if delivered == self._delivered:
            return
        # Only a new table or hand, or a failure, is worth a write of its own.
        if version and posts.items() <= self._delivered.posts.items():
            self._bot.receipts.store_later(self._live.id, delivered)
        else:
            await self._bot.receipts.store(self._live.id, delivered)
        self._delivered = delivered

    def _log(self, error: BaseException) -> None:
        if isinstance(error, DISCORD_FAILURES):
            log.warning("Table %d: a message was not delivered: %s", self._live.id, describe(error))
        elif not isinstance(error, Refusal):
            log.error("Table %d: delivery failed", self._live.id, exc_info=error)
