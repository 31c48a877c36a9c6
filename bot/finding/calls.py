"""Calling players to a lobby, and ending the call when the lobby has gone.

A call is counted before it is sent, and is sent only by the press that made it, so nothing can send it twice
or late. If that press never learns whether it arrived, the channel is searched for it afterwards.
"""

import asyncio
import logging
import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import compress
from typing import Any
from weakref import WeakValueDictionary

import discord
from msgspec import structs

from bot.delivery import posts
from bot.discord_io import errors, languages, render, sight
from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.pacer import Cooldowns, Priority
from bot.discord_io.request import TRIES, Request
from bot.discord_io.routing import Handlers
from bot.finding import asking, openings
from bot.now import now
from bot.scheduler import RETRY_SECONDS, Job
from bot.tables.deadlines import is_quiet, turn_time
from bot.tables.live import AnyTable
from bot.tables.opening import CALL, server_settings
from bot.tables.running import RunningTables
from bot.tasks import Tasks
from bot.ui.controls import Control, control
from bot.ui.copies import COPY_TABLE, Stop, for_mentioned, with_copy
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import Names
from bot.ui.screens import Button, Screen, countdown, lines, screen
from bot.ui.text import ENGLISH, in_language, say
from data import calls, players
from data.calls import MOST_CALLED, Call
from data.database import Database, StorageFailure
from data.ids import MessageId, TableId, UserId
from data.table_record import InChannel, TableRecord

log = logging.getLogger(__name__)

MOST_LOOKED_UP = 100
"""Whether someone can see the channel costs a request to Discord."""
AFTER_A_VAIN_SEARCH = 60
IN_DOUBT_SECONDS = 60
"""How long a send with no answer is given to arrive."""


class Calls:
    def __init__(self, db: Database, tables: RunningTables, tasks: Tasks) -> None:
        self._db = db
        self._tables = tables
        self._api = tables.api
        self._locks: WeakValueDictionary[UserId, asyncio.Lock] = WeakValueDictionary()
        self._searched_in_vain = Cooldowns(AFTER_A_VAIN_SEARCH)
        self._sending: set[int] = set()
        self._called_to: set[TableId] = set()
        self.tidy = Job(tasks, self._tidy)
        self.uses = asking.Uses(db, tasks)
        tables.service.on_change.append(self._table_changed)

    @property
    def handlers(self) -> Handlers:
        return {CALL: self._pressed}

    async def _pressed(self, request: Request, pressed: Control) -> None:
        live = await openings.seen_table(request, self._tables, pressed)
        if live is None or not self._invites(live.id):
            answer = openings.gone()
        elif not live.seats(request.user_id):
            answer = await openings.offer(request, self._tables, live, say("finding.call.join_first"))
        else:
            answer = screen(await self.call(request, live), *openings.ways_on(asking.calls_button()))
        await request.reply(answer)

    async def call(self, request: Request, live: AnyTable) -> str:
        """For someone seated at an open lobby. Returns what to tell them."""
        if not (await server_settings(request)).calls:
            return say("finding.call.off")
        guild = self._api.guild(live.record.server_id)
        channel = guild and await sight.find_channel(self._api.pacer, guild, live.record.channel_id)
        if channel is None:
            return say("finding.call.not_posted")
        if isinstance(channel, discord.Thread) and channel.is_private():
            return say("finding.call.private_thread")
        # So that a double press looks no one up twice.
        async with self._locks.setdefault(request.user_id, asyncio.Lock()):
            async with self._db.read() as session:
                again = await calls.next_call_at(session, request.user_id, now())
            if again:
                return say("finding.call.lately", when=countdown(math.ceil(again)))
            made = await self._make(live, request.user_id, await self._choose(live, request.user_id))
            return await self._post(live, request.user_id, *made) if made else say("finding.call.no_one")

    async def _choose(self, live: AnyTable, caller: UserId) -> list[UserId]:
        """In turn, those who are free and can see the channel."""
        if caller in self._searched_in_vain:
            return []
        record, guild = live.record, self._api.guild(live.record.server_id)
        async with self._db.read() as session:
            asked = await calls.in_turn(session, record.server_id, record.game, now())
        waiting = [user for user, quiet in asked.items() if not is_quiet(now(), quiet)]
        sees = partial(sight.user_can_see, self._api.pacer, guild, channel_id=record.channel_id)
        chosen: list[UserId] = []
        looked_up = 0
        while waiting and len(chosen) < MOST_CALLED and looked_up < MOST_LOOKED_UP:
            room = MOST_CALLED - len(chosen)
            free, waiting = [user for user in waiting[:room] if self._is_free(user, live)], waiting[room:]
            async with self._db.read() as session:
                free = await calls.within_limits(session, caller, free, now())
            seeing = await asyncio.gather(*map(sees, free))
            chosen += compress(free, seeing)
            looked_up += len(free)
        if looked_up >= MOST_CALLED and not chosen:
            # A call that reaches no one is not counted, so nothing else would stop these searches.
            self._searched_in_vain.start(caller)
        # Time has passed, in which someone may have sat down or their quiet hours begun.
        return [user for user in chosen if self._is_free(user, live) and not is_quiet(now(), asked[user])]

    def _is_free(self, user: UserId, live: AnyTable) -> bool:
        seats = (one.record for one in self._tables.service.seats_of(user))
        busy = any(not one.private and not one.options.slow for one in seats)
        return not busy and openings.may_join(live, user)

    async def _make(
        self, live: AnyTable, caller: UserId, chosen: list[UserId]
    ) -> tuple[Call, list[UserId]] | None:
        if not (chosen and self._invites(live.id)):
            return None
        record = live.record
        place = InChannel(record.server_id, record.channel_id)
        async with self._db.write() as session:
            return await calls.make(session, place, live.id, record.game, caller, chosen, now())

    async def _post(self, live: AnyTable, caller: UserId, call: Call, called: list[UserId]) -> str:
        self._sending.add(call.id)
        try:
            language = await languages.of_server(self._db, call.server_id)
            async with self._db.read() as session:
                reads = {one: (await players.preferences(session, one)).language or ENGLISH for one in called}
            invitation = partial(_invitation, self._tables, live, caller, call, called)
            make = partial(for_mentioned, invitation, reads, control(COPY_TABLE, live.id))
            for attempt in range(TRIES):
                try:
                    message_id = await posts.post_once(self._api, _post_of(call), language, make)
                except DISCORD_FAILURES as error:
                    log.warning("A call did not reach Discord: %s", errors.describe(error))
                    # After a try with no answer, a refusal does not show that nothing arrived.
                    if not errors.is_outage(error) and not attempt:
                        async with self._db.write() as session:
                            await calls.take_back(session, call)
                        return say("finding.call.not_posted")
                    continue
                # If this cannot be saved, the search finds the message.
                with suppress(StorageFailure):
                    async with self._db.write() as session:
                        await calls.arrived(session, call, message_id)
                return say("finding.call.made", count=len(called))
            return say("finding.call.in_doubt")
        finally:
            self._sending.discard(call.id)
            self.tidy.wake()

    def _invites(self, table_id: TableId) -> bool:
        live = self._tables.service.find(table_id)
        return live is not None and openings.is_open_lobby(live)

    def _table_changed(self, live: AnyTable, _: TableRecord[Any] | None) -> None:
        if live.id in self._called_to and not self._invites(live.id):
            self.tidy.wake()

    async def _tidy(self) -> float | None:
        async with self._db.read() as session:
            standing = [call for call in await calls.standing(session) if call.id not in self._sending]
        self._called_to = {call.table_id for call in standing}
        again = []
        for call in standing:
            try:
                if call.message_id is None and now() < call.made_at + IN_DOUBT_SECONDS:
                    again.append(call.made_at + IN_DOUBT_SECONDS)
                elif (message_id := call.message_id or await self._search_for(call)) and not self._invites(
                    call.table_id
                ):
                    await self._end(call, message_id)
            except DISCORD_FAILURES as error:
                if errors.is_outage(error):
                    again.append(now() + RETRY_SECONDS)
                else:
                    # It is out of reach. Its Join still says that the game has gone.
                    async with self._db.write() as session:
                        await calls.arrived(session, call, None)
        return min(again, default=None)

    async def _search_for(self, call: Call) -> MessageId | None:
        post = _post_of(call)
        message_id = self._api.sends_heard.get(post.nonce) or await posts.look_for(self._api, post)
        there = message_id is not None or await posts.is_there(self._api, self._db, post)
        async with self._db.write() as session:
            await (calls.arrived(session, call, message_id) if there else calls.take_back(session, call))
        return message_id

    async def _end(self, call: Call, message_id: MessageId) -> None:
        """It is edited, so that whoever comes late learns why they were mentioned."""
        message = self._api.channel(call.channel_id).get_partial_message(message_id)
        with in_language(await languages.of_server(self._db, call.server_id)):
            said = Stop.CALLS.notice(say("finding.call.over"), menu_button(WayOn.FIND))
            over = with_copy(said, control(COPY_TABLE, call.table_id))
        await self._api.pacer.turn(Priority.UPKEEP)
        try:
            await message.edit(**render.message_parts(over))
        except discord.HTTPException as error:
            if error.code not in errors.CANNOT_EDIT:
                raise
            await self._api.pacer.turn(Priority.UPKEEP)
            await message.delete()
        async with self._db.write() as session:
            await calls.forget(session, call)


def _details(call: Call) -> Control:
    """The call's id is there to name its message."""
    return control(openings.SEE_TABLE, call.table_id, call.id)


def _post_of(call: Call) -> posts.Post:
    return posts.Post(call.server_id, call.channel_id, _details(call), call.made_at, call.made_at)


def _invitation(
    tables: RunningTables, live: AnyTable, caller: UserId, call: Call, called: Sequence[UserId]
) -> Screen:
    player = live.player_of(caller)
    wants = say(
        "finding.call.wants",
        name=Names(live.players)(player.id if player else live.table.host),
        game=tables.name_of(live.record),
        time=turn_time(live.record.options.turn_seconds),
    )
    join = structs.replace(openings.answers(tables, live)[0], label=say("lobby.button.join"))
    details = Button(say("lobby.button.see"), _details(call))
    text = lines(wants, " ".join(f"<@{user}>" for user in called), openings.terms(tables, live))
    return Stop.CALLS.notice(text, join, details, pings=tuple(called))
