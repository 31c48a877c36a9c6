"""One message and its only writer, which sends the latest screen if it differs from the last."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.call import Call, now
from bot.delivery import codes
from bot.delivery.draft import Draft, Render
from bot.delivery.likeness import UNKNOWN
from bot.delivery.pacer import GaveWay, Lane, Priority
from bot.serving import DISCORD_FAILURES

TOKEN_SECONDS = 14 * 60
"""An interaction can edit its message for fifteen minutes, free of the rate limit."""

_CLOCK_SKEW = 3

Channel = Callable[[], Awaitable[discord.PartialMessageable]]


class Post:
    def __init__(
        self,
        name: str,
        lane: Lane,
        channel: Channel | None,
        message_id: int | None = None,
        source: Callable[[], object] = object,
    ) -> None:
        """With no channel it is a private message, which only its interaction can edit.

        `source` gives all that the screen is made from. While that stays equal, it is not made again.
        """
        self.message_id = message_id
        self.shown = UNKNOWN
        self.moving = False
        """Whether the next write makes a new message in place of this one."""
        self._name = name
        self._lane = lane
        self._channel = channel
        self._source = source
        self._source_shown: object = None
        self._lock = asyncio.Lock()
        self._call: Call | None = None
        self._call_expires = 0.0
        self._replaces = 0
        self._unanswered: str | None = None
        """The nonce of a send that may or may not have arrived."""
        self._arrived: int | None = None
        self._superseded: list[int] = []

    @property
    def editable_for_free(self) -> bool:
        if self._call is not None and now() >= self._call_expires:
            self._call = None
        return self._call is not None

    @property
    def exists(self) -> bool:
        return self.message_id is not None or self._arrived is not None

    def heard_of(self, message: discord.Message) -> None:
        """The gateway may tell of a send whose answer was lost, long before Discord can be asked again."""
        if self._unanswered is not None and message.nonce == self._unanswered:
            self._arrived = message.id

    def adopt(self, call: Call) -> None:
        """Edit through this interaction from now on."""
        self._call, self._call_expires = call, now() + TOKEN_SECONDS
        # It is kept for minutes, and the parsed message is most of its weight.
        call.interaction.message = None

    def let_go(self) -> None:
        """Leave the message as it is, and write to a new one from now on."""
        self._replaces = self.message_id or self._replaces
        self.message_id, self.shown, self._call, self.moving = None, UNKNOWN, None, False

    async def answer(self, call: Call, wanted: Render) -> None:
        """Answer a press on this message by bringing it up to date, if that can be done at once."""
        self.adopt(call)
        try:
            if not self._lock.locked() and not self.moving:
                async with self._lock:
                    draft = Draft.of(wanted, self._source())
                    if draft and draft.likeness.whole != self.shown.whole:
                        await self._edit_for_free(draft)
        finally:
            # Any other first answer would become the message that this interaction edits.
            await call.acknowledge()

    async def write(self, wanted: Render, priority: Priority = Priority.PROMPT) -> None:
        """Send, edit or delete. Raises whatever Discord does."""
        async with self._lock:
            if self._arrived is not None:
                self._move_to(self._arrived)
            with suppress(GaveWay):  # The delivery that it gave way to writes again.
                await self._write(wanted, priority)
                await self._tidy()

    async def _write(self, wanted: Render, priority: Priority) -> None:
        source = self._source()
        settled = self.message_id is not None and self.shown != UNKNOWN and not self.moving
        if settled and source == self._source_shown:
            return
        draft = Draft.of(wanted, source)
        if not self._differs(draft):
            self._source_shown = source
            return
        if draft and not self.moving and await self._edit_for_free(draft):
            return
        if self._channel is None:
            return
        channel = await self._channel()
        if draft and (self.moving or not draft.likeness.shares_picture(self.shown)):
            # Requests that drew after their turns would bunch up, and together pass the limit.
            await draft.draw_ahead()
        await self._lane.turn(priority)
        if self._source() != source:
            # Whatever happened during the wait goes out in this one request.
            draft = Draft.of(wanted, self._source(), replacing=draft)
        if draft is None:
            await self._delete(channel, self.message_id)
            self.let_go()
        elif self.message_id is None or self.moving or not await self._edit(channel, self.message_id, draft):
            await self._send(channel, draft)

    def _differs(self, draft: Draft | None) -> bool:
        if draft is None:
            return self.message_id is not None
        if self.message_id is None or self.moving:
            return True
        if draft.likeness.gist and self._channel is not None:
            return draft.likeness.gist != self.shown.gist
        return draft.likeness.whole != self.shown.whole

    async def _edit_for_free(self, draft: Draft) -> bool:
        call = self._call
        if call is None or not self.editable_for_free:
            return False
        try:
            await self._edit_with(call.edit, draft)
        except DISCORD_FAILURES:
            if self._call is call:
                self._call = None
            return False
        return True

    async def _edit(self, channel: discord.PartialMessageable, message_id: int, draft: Draft) -> bool:
        """False if the message can no longer be edited. A turn has then been taken for a new one."""
        keeping_picture = draft.likeness.shares_picture(self.shown)
        try:
            await self._edit_with(lambda parts: channel.get_partial_message(message_id).edit(**parts), draft)
        except discord.HTTPException as error:
            picture_gone = keeping_picture and error.code == codes.BAD_PAYLOAD
            if not picture_gone and error.code not in codes.CANNOT_EDIT:
                raise
            if error.code == codes.MESSAGE_GONE:
                self.let_go()
            await self._lane.turn(Priority.PROMPT)
            return picture_gone and await self._edit(channel, message_id, draft)
        return True

    async def _edit_with(self, edit: Callable[[dict[str, Any]], Awaitable[object]], draft: Draft) -> None:
        parts = await draft.to_edit(self.shown)
        # If the answer is lost, what the message shows is unknown.
        self.shown = UNKNOWN
        await edit(parts)
        self.shown, self._source_shown = draft.likeness, draft.source

    async def _send(self, channel: discord.PartialMessageable, draft: Draft) -> None:
        old = self.message_id or self._replaces
        # The same nonce on a retry, even after a restart, makes Discord return the first message.
        nonce = hashlib.sha256(f"{self._name}:{channel.id}:{old}".encode()).hexdigest()[:25]
        retrying, self._unanswered = self._unanswered is not None, nonce
        message = await channel.send(**await draft.to_send(), nonce=nonce)
        self._move_to(message.id)
        if retrying or message.created_at.timestamp() < now() - _CLOCK_SKEW:
            # This may be the message of an earlier try, showing an earlier screen or since deleted.
            await self._lane.turn(Priority.PROMPT)
            if not await self._edit(channel, message.id, draft) and self.message_id is None:
                await self._send(channel, draft)
        else:
            self.shown, self._source_shown = draft.likeness, draft.source

    def _move_to(self, message_id: int) -> None:
        if self.message_id is not None:
            self._superseded.append(self.message_id)
        self.let_go()
        self.message_id, self._unanswered, self._arrived = message_id, None, None

    async def _tidy(self) -> None:
        """Delete the messages that this one has replaced. What fails is tried again at the next write."""
        while self._superseded and self._channel is not None:
            await self._lane.turn(Priority.UPKEEP)
            try:
                await self._delete(await self._channel(), self._superseded[-1])
            except DISCORD_FAILURES as error:
                if not (isinstance(error, discord.HTTPException) and error.status in (400, 403)):
                    return
            self._superseded.pop()

    async def _delete(self, channel: discord.PartialMessageable, message_id: int | None) -> None:
        if message_id is not None:
            with suppress(discord.NotFound):
                await channel.get_partial_message(message_id).delete()
