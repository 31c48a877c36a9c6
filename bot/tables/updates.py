"""Has a table's messages delivered whenever they are due, and acts on what delivery reports."""

import asyncio
import logging
from collections.abc import Collection
from functools import partial
from typing import Any

import discord
from msgspec import structs

from bot.delivery.channel import nothing_first
from bot.delivery.display import Report
from bot.delivery.receipts import Receipts
from bot.delivery.table import TableMessages
from bot.discord_io import errors, permissions
from bot.discord_io.api import DiscordApi
from bot.discord_io.pacer import Priority
from bot.discord_io.request import Request
from bot.now import now
from bot.tables import lobby_notices
from bot.tables.clock import Clock
from bot.tables.display import LatestDisplay
from bot.tables.game import Game, Snapshot
from bot.tables.live import AnyTable
from bot.tables.membership import MembershipCheck
from bot.tables.outages import Outages
from bot.tables.service import TableService
from bot.tasks import Tasks
from bot.ui.menu import WayOn, leading_on
from bot.ui.screens import Screen
from data import servers
from data.database import StorageFailure
from data.ids import NO_CHANNEL, MessageId
from data.receipts import Pointer, Receipt
from data.records.calendar import DAY
from data.table_record import LobbyNotice, TableRecord
from engine.game import Closing, Status, Wait
from engine.refusal import Refusal
from engine.values import PlayerId

log = logging.getLogger(__name__)

FIRST_RETRY = 6
LONGEST_RETRY = 600
REFUSED_FOR = 3600
UNREACHABLE_FOR = DAY
"""How long a channel may refuse the bot, or Discord fail to answer, before the table is voided."""


class Updates:
    def __init__(
        self,
        live: AnyTable,
        game: Game[Any],
        receipt: Receipt,
        *,
        clock: Clock,
        membership: MembershipCheck,
        service: TableService,
        api: DiscordApi,
        outages: Outages,
        receipts: Receipts,
        tasks: Tasks,
    ) -> None:
        self._live = live
        self._game = game
        self._receipt = receipt
        self._clock = clock
        self._membership = membership
        self._service = service
        self._api = api
        self._outages = outages
        self._receipts = receipts
        self._tasks = tasks
        self._latest = LatestDisplay(live, game, clock)
        # Messages may have been edited since an out-of-date receipt was stored.
        trusted = receipt if receipt.version == live.record.version else receipt.without_digests()
        self.messages = TableMessages(
            api, tasks, self._latest, live.id, live.record.server_id, live.record.channel_id, trusted
        )
        clock.on_reminder = self.remind
        if not live.record.private:
            self.messages.ephemeral.on_change = self.wake
            self.messages.channel.before_notices = self._note_try
        self.turned_away: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        """After the first delivery: whether the channel refused a table that it has never shown."""
        self.busy = False
        self._due = self._reminder_alone = False
        self._settings_read = False
        """Whether the server's have been read since the last waking, so that a move reads them only once."""
        self._posted: TableRecord[Any] | None = None
        """The record that the table's message was last brought up to."""
        self._retry: asyncio.TimerHandle | None = None
        self._retry_after: float = FIRST_RETRY
        self._failing_since: float | None = None
        self._last_deleted_version = 0
        self._repost_after: float = 0
        self._reopened_at = 0.0
        self._dms_opened: set[PlayerId] = set()
        self._news_version = 0
        """The version of the last change whose notices the database still lists as unposted."""
        self._lobby_notices = receipt.notices
        """Those that have been posted, or are waiting in the channel's queue."""

    @property
    def snapshot(self) -> Snapshot[Any]:
        live = self._live
        lacking = permissions.in_words(self._latest.missing) if self._latest.missing else ""
        return Snapshot(
            live.record, live.players, lacking, live.personal, live.choosing, calls=self._latest.calls
        )

    @property
    def current(self) -> bool:
        live = self._live
        return self._receipt.version == live.record.version and live.table.status is not Status.CLOSED

    def wake(self) -> None:
        self._due, self._reminder_alone, self._settings_read = True, False, False
        if not self.busy:
            self.busy = True
            self._tasks.start(self._run())
        elif self._live.table.status is not Status.CLOSED:
            self.messages.table_pacer.give_way()

    def retire(self) -> None:
        """Undo the references back to this, or only a full garbage collection would free the table."""
        self._clock.on_reminder = self.messages.ephemeral.on_change = lambda: None
        self.messages.channel.before_notices = nothing_first
        self._retry = None

    def remind(self) -> None:
        idle = self.current and not self.busy and self._posted is self._live.record
        self.wake()
        self._reminder_alone = idle

    def announce(self, before: Any, version: int) -> None:
        """The notices of the changes from that state up to that version. None is the table's opening."""
        after = self.snapshot

        def notice(place: int) -> Screen:
            """Made again when it is posted, in the server's language."""
            return list(self._game.news(before, after))[place]

        for place, _ in enumerate(self._game.news(before, after)):
            self.messages.channel.add_notice(f"news:{version}:{place}", partial(notice, place))
            self._news_version = 0 if before is None else version

    def redraw(self, shown: TableRecord[Any], in_seconds: float) -> None:
        """After an outage, which has moved the deadline of `shown` and may have hidden a deletion."""
        self._posted = shown
        self.messages.channel.table.doubt()
        self._wake_in(in_seconds)

    def thread_archived(self) -> None:
        self.messages.channel.archived = True
        # Another bot may be archiving it, and the two would never stop.
        self._reopened_at = max(now(), min(self._reopened_at, now()) + LONGEST_RETRY)
        self._wake_in(self._reopened_at - now())

    def post_again(self) -> None:
        self.messages.channel.table.moving = True
        self.wake()

    def message_deleted(self, message_id: MessageId) -> None:
        if message_id != self.messages.channel.table.message_id:
            return
        self.messages.channel.table.let_go()
        if self._last_deleted_version != self._live.record.version:
            self._last_deleted_version, self._repost_after = self._live.record.version, FIRST_RETRY
            self.wake()
        else:
            # Another bot may be clearing the channel, and the two would never stop.
            self._posted = None
            self._wake_in(self._repost_after)
            self._repost_after = min(2 * self._repost_after, LONGEST_RETRY)

    async def answer(self, request: Request, player: PlayerId) -> bool:
        """Update the pressed message through the press itself. False if it is not one of this table's."""
        try:
            await self._read_settings()
            if not (pressed := self.messages.pressed(request, player)):
                return False
            writer, wanted = pressed
            await writer.write_through(request, wanted)
        except Exception as error:
            # The move stands whatever becomes of its answer, and delivery will show it.
            self._log(error)
        finally:
            # A move has woken it already. Otherwise a press is a good moment to try again.
            if not (self.busy or self.current):
                self.wake()
        return True

    async def refuse(self, request: Request, player: PlayerId, why: str, *pages: WayOn) -> None:
        """`pages` are the ways on, if the game has none to offer."""
        live, own = self._live, self.messages.ephemeral
        # A private game has no other message, and after a restart its old one can no longer be edited.
        unseen_move = live.record.private and not own.any_open and self._game.computer_turn(live.table)
        await request.reply(leading_on(self._game.refused(self.snapshot, player, why), *pages))
        if unseen_move:
            await own.open(request, player)

    async def _read_settings(self) -> None:
        async with self._receipts.db.read() as session:
            settings = await servers.settings(session, self._live.record.server_id)
        self._settings_read = True
        self._latest.language, record = settings.language, self._live.record
        if record.table.status is Status.LOBBY and not record.private:
            channel = self._api.cached(record.server_id, record.channel_id)
            in_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
            self._latest.calls = settings.calls and not in_private_thread

    def _try_again(self) -> None:
        if self._clock.failing and self._service.is_running(self._live.id):
            self._retry_after = FIRST_RETRY
            self.wake()

    def _wake_in(self, seconds: float) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = asyncio.get_running_loop().call_later(seconds, self.wake)

    async def _run(self) -> None:
        try:
            while self._due:
                self._due = False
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
            # An idle table keeps only digests.
            self.busy = False
            self._latest.forget()
            self._report_first(False)

    def _report_first(self, turned_away: bool) -> None:
        if not self.turned_away.done():
            self.turned_away.set_result(turned_away)

    async def _deliver(self) -> bool:
        """Whether everything is now up to date."""
        if not self._settings_read:
            await self._read_settings()
        live, record, reports = self._live, self._live.record, [Report()]
        self.messages.begin()
        self._open_dms()
        if record.notices != self._lobby_notices:
            self._queue_lobby_notices()
        if not self._reminder_alone:
            display = self._latest()
            called = list(dict.fromkeys([*display.called, *display.alerts]))
            reports[:] = await asyncio.gather(self._prompt(record, live.wait, called), self._refresh(called))
        channel_error = reports[0].channel_error
        if channel_error is None:
            reports.append(await self.messages.finish())
        others = [error for report in reports for error in report.errors]
        for error in filter(None, (channel_error, *others)):
            self._log(error)
        self._clock.failing = any(map(errors.is_outage, (channel_error, *others)))
        if self._clock.failing and record.channel_id != NO_CHANNEL:
            self._api.recovery.wake_when_back(record.channel_id, self._try_again)
        never_shown = record.version == 1 and not self.messages.channel.table.exists
        turned_away = never_shown and errors.is_refusal(channel_error)
        lost = self._is_lost(channel_error) or turned_away
        told = not others or self._retry_after >= LONGEST_RETRY
        if record.table.status is Status.CLOSED and (channel_error is None or lost) and told:
            await self._service.retire(live)
            self._due = False
            return True
        if lost and live.table.status is not Status.CLOSED:
            await self._service.void(live.id, Closing.UNREACHABLE)
        self._report_first(turned_away)
        complete = channel_error is None and not others
        receipt = self.messages.receipt(record.version if complete else 0)
        unposted = self.messages.channel.has_notices
        if self._lobby_notices or self._receipt.tried_at:
            receipt = structs.replace(
                receipt,
                notices=self._receipt.notices if unposted else self._lobby_notices,
                tried_at=self._receipt.tried_at if unposted or not complete else 0,
            )
        # Before the receipt, which would no longer say that they may have been posted.
        if (posted := self._news_version) and not unposted:
            await self._receipts.forget_news(live.id, posted)
            if self._news_version == posted:
                self._news_version = 0
        if not record.private:
            await self._receipts.store(live.id, self._receipt, receipt)
        self._receipt = receipt
        return complete

    async def _note_try(self) -> None:
        """Before notices are sent, so that the next run knows to look for them."""
        await self.messages.channel.drop_posted_notices(self._receipts.db)
        if not (old := self._receipt).tried_at:
            trying = structs.replace(self.messages.receipt(0), notices=old.notices, tried_at=int(now()))
            await self._receipts.store(self._live.id, old, trying)
            self._receipt = trying

    def _queue_lobby_notices(self) -> None:
        snapshot = self.snapshot
        for notice in LobbyNotice(snapshot.record.notices & ~self._lobby_notices):
            if lobby_notices.readers(notice, snapshot):
                make = partial(lobby_notices.message, notice, self._game, snapshot)
                self.messages.channel.add_notice(f"lobby:{notice.value}", make)
        self._lobby_notices = snapshot.record.notices.value

    def _open_dms(self) -> None:
        """As people join, rather than all together at the deal."""
        live, display = self._live, self._latest()
        if live.record.private or display.closed or not (self._game.has_secrets or display.slow):
            return
        # Someone who has only been challenged to a board game has not asked for DMs.
        joined = live.rules.seated(live.table) if self._game.has_secrets else [live.table.host]
        for player in (live.players.keys() & joined) - self._dms_opened:
            self._dms_opened.add(player)
            if player not in display.playing:
                self._api.dms.open_soon(live.players[player])

    async def _prompt(self, record: TableRecord[Any], wait: Wait, called: Collection[PlayerId]) -> Report:
        """The table, and a DM or a mention for those called. Then the clock, which waits for nothing else."""
        # A late delivery moves the deadline. If that edit were urgent too, a backlog would keep growing.
        clock_alone = self._posted is not None and self._posted.table is record.table
        report = await self.messages.prompt(called, Priority.UPKEEP if clock_alone else Priority.PROMPT)
        await self._learn_from(report)
        without_dms = [player for player in called if player not in report.current_dms]
        # With slow turns a mention tells them, and with secrets a DM or My hand does.
        quick_and_open = not (self._game.has_secrets or self._latest().slow)
        unseen = quick_and_open and self.messages.tells_none_of(wait.players)
        try:
            if report.channel_error is None:
                self._posted = record
                await self._tell(without_dms, report)
            if report.channel_error is None or (wait.players and not without_dms):
                await self._clock.delivered(wait.name, unseen=unseen)
        except Exception as error:
            report.errors.append(error)
        return report

    async def _tell(self, without_dms: Collection[PlayerId], report: Report) -> None:
        try:
            await self.messages.tell(without_dms)
        except Exception as error:
            if not errors.is_refusal(error):
                raise
            # The channel may refuse every mention, and the table must not wait for ever.
            report.errors.append(error)

    async def _refresh(self, besides: Collection[PlayerId]) -> Report:
        return await self._learn_from(await self.messages.refresh(besides))

    async def _learn_from(self, report: Report) -> Report:
        try:
            for player, channel_id in report.dm_channels.items():
                await self._service.roster.note(player, dm_channel_id=channel_id)
            for player in report.delayed_dms:
                self.messages.mentions.point(player, Pointer.DM_DELAYED)
            for player in report.closed_dms:
                await self._dms_closed(player)
        except Exception as error:
            report.errors.append(error)
        return report

    async def _dms_closed(self, player: PlayerId) -> None:
        """Remember it, since Discord counts every refusal against the bot, and say so once."""
        if await self._membership.has_left(player):
            self.messages.dms.give_up_on(player)
            return
        await self._service.roster.note(player, dms_closed=True)
        self.messages.mentions.point(player, Pointer.DMS_CLOSED)

    def _is_lost(self, error: Exception | None) -> bool:
        record, refused = self._live.record, errors.is_refusal(error)
        missing = self._api.missing(record.server_id, record.channel_id) if refused else ()
        if missing != self._latest.missing:
            self._latest.missing = missing
            self.wake()
        if error is None:
            self._failing_since = None
            return False
        # A server in an outage may seem to have lost its channels.
        if errors.is_channel_gone(error) and self._outages.can_hear(record.server_id):
            return True
        if record.table.closing is Closing.UNREACHABLE:
            return True
        self._failing_since = self._failing_since or now()
        patience = max(REFUSED_FOR if refused else UNREACHABLE_FOR, record.options.turn_seconds)
        return now() - self._failing_since >= patience

    def _log(self, error: Exception) -> None:
        self._clock.note_failure(error)
        if isinstance(error, errors.DISCORD_FAILURES):
            log.warning("Table %d: a message was not delivered: %s", self._live.id, errors.describe(error))
        elif not isinstance(error, Refusal | StorageFailure):
            log.error("Table %d: delivery failed", self._live.id, exc_info=error)
