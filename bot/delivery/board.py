"""A table's messages in its channel: the table, each round's result, and the reminder."""

from typing import TYPE_CHECKING

import discord

from bot.call import now
from bot.delivery import codes, permissions
from bot.delivery.draft import Render
from bot.delivery.likeness import Likeness
from bot.delivery.pacer import Lane, Priority
from bot.delivery.post import Post
from bot.screens.model import Screen
from bot.screens.tables import lobby, notices, result, table
from bot.tables.clock import SLOW_TURN, Alert
from engine.round.actions import SECRET
from engine.table import turns
from engine.table.state import Status, Table

if TYPE_CHECKING:
    from bot.client import OnionBot
    from bot.tables.live import LiveTable

BURIED_UNDER = 8
LONGEST_EDITED = 50 * 60
"""Discord limits edits to a message over an hour old."""


class Board:
    def __init__(self, bot: "OnionBot", live: "LiveTable", posts: dict[str, int]) -> None:
        self._bot = bot
        self._live = live
        self.lane = Lane(bot.pacer)
        self._result_posted = posts.get("result", 0)
        self.table = self._new_table(posts.get("table"))
        self.table.shown = Likeness.stored_as("table", posts)
        self._reminder = self.new_post("reminder", posts.get("reminder"))
        self._result: Post | None = None
        self._closing_posted = False
        self._attaching_refused = False
        self._state_shown: Table | None = None
        self.chatter = 0

    @property
    def posts(self) -> dict[str, int | None]:
        return {"table": self.table.message_id, "result": self._result_posted}

    @property
    def details(self) -> dict[str, int]:
        reminder = {"reminder": self._reminder.message_id} if self._reminder.message_id else {}
        return self.table.shown.to_store("table") | reminder

    def new_post(self, name: str, message_id: int | None = None) -> Post:
        return Post(f"{self._live.id}:{name}", self.lane, self._channel, message_id)

    def source(self) -> object:
        return self._live.source(), self.may_attach

    def heard_of(self, message: discord.Message) -> None:
        if message.author != self._bot.user:
            self.chatter += 1
        else:
            for post in filter(None, (self.table, self._reminder, self._result)):
                post.heard_of(message)

    def table_screen(self) -> Screen:
        scene = self._live.scene(None)
        if self._result_due:
            return table.finished(scene)
        match scene.view.status:
            case Status.LOBBY:
                return lobby.lobby(scene)
            case Status.BETWEEN:
                return lobby.between(scene)
            case Status.CLOSED:
                return lobby.closed(scene)
        shown = table.table(scene)
        return shown if self.may_attach else shown.without_image()

    @property
    def may_attach(self) -> bool:
        held = permissions.held_in(self._bot.get_channel(self._live.record.channel_id))
        return not self._attaching_refused and (held is None or held.attach_files)

    async def deliver(self) -> None:
        if self._result_due:
            await self._post_result()
        if self._live.table.status is Status.CLOSED and not self._closing_posted:
            self.table.moving = self._closing_posted = True
        if self._out_of_sight() and self.table.shown.whole != Likeness.of(self.table_screen()).whole:
            self.table.moving = True
        before, state = self.table.message_id, self._live.table
        # Late delivery restarts the clock. If showing that came first too, a backlog would feed itself.
        clock_alone = state is self._state_shown and before is not None and not self.table.moving
        await self._write(self.table, self.table_screen, Priority.UPKEEP if clock_alone else Priority.PROMPT)
        self._state_shown = state
        if self.table.message_id != before:
            self.chatter = 0

    async def remind(self) -> None:
        wanted, reminder = self._reminder_screen(), self._reminder
        # An edit would notify no one.
        reminder.moving = wanted is not None and Likeness.of(wanted).gist != reminder.shown.gist
        nudging = wanted is not None and self._live.clock.alert is Alert.MENTION
        await reminder.write(self._reminder_screen, Priority.NUDGE if nudging else Priority.UPKEEP)

    async def _channel(self) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(self._live.record.channel_id)

    def _new_table(self, message_id: int | None = None) -> Post:
        name = f"{self._live.id}:table:{self._result_posted}"
        return Post(name, self.lane, self._channel, message_id, self.source)

    @property
    def _result_due(self) -> bool:
        round_ = self._live.table.round
        return round_ is not None and round_.result is not None and round_.number != self._result_posted

    def _out_of_sight(self) -> bool:
        if self.table.message_id is None:
            return False
        age = now() - discord.utils.snowflake_time(self.table.message_id).timestamp()
        return self.chatter >= BURIED_UNDER or age > LONGEST_EDITED

    async def _post_result(self) -> None:
        number, shown = self._live.table.number, result.result(self._live.scene(None))
        if self.table.exists:
            await self.table.write(self.table_screen)
        self._result = self._result or self.new_post(f"result:{number}")
        await self._write(self._result, lambda: shown if self.may_attach else shown.without_image())
        self._result, self._result_posted = None, number
        self.table = self._new_table()

    async def _write(self, post: Post, wanted: Render, priority: Priority = Priority.PROMPT) -> None:
        try:
            await post.write(wanted, priority)
        except discord.Forbidden as error:
            screen = wanted()
            if error.code != codes.MISSING_PERMISSION or screen is None or screen.image is None:
                raise
            # The cache did not foresee it, so see whether the picture was the trouble.
            self._attaching_refused = True
            try:
                await post.write(wanted, priority)
            except discord.Forbidden:
                self._attaching_refused = False
                raise

    def _reminder_screen(self) -> Screen | None:
        live, alert = self._live, self._live.clock.alert
        round_, waiting = live.table.live_round, turns.waiting_on(live.table)
        if alert is Alert.NONE or round_ is None or round_.current is None or not waiting:
            return None
        secret = round_.current.ask in SECRET
        if secret:
            waiting = tuple(seat.player for seat in round_.still_in() if seat.player in live.table.present)
        # At a slow table the turn's own DM has already notified those who get one.
        told_by_dm = alert is Alert.MENTION and live.record.options.turn_seconds >= SLOW_TURN
        mentioned = [
            player.discord_id
            for player in (live.players[one] for one in waiting)
            if player.discord_id
            and player.preferences.reminders
            and not (told_by_dm and player.preferences.gets_dms)
        ]
        if not mentioned:
            return None
        return notices.reminder(live.scene(None), mentioned, warning=alert is Alert.WARNING, secret=secret)
