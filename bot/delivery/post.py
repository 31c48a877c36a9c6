"""One message and its only writer, which sends the latest screen if it differs from the last."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot import render
from bot.call import Call, now
from bot.delivery import codes
from bot.delivery.pacer import GaveWay, Lane
from bot.screens.model import Image, Screen
from bot.serving import DISCORD_FAILURES

TOKEN_SECONDS = 14 * 60
"""An interaction can edit its message for fifteen minutes, free of the rate limit."""

_CLOCK_SKEW = 3

Channel = Callable[[], Awaitable[discord.PartialMessageable]]
Render = Callable[[], Screen | None]


class Post:
    def __init__(self, name: str, lane: Lane, channel: Channel | None, message_id: int | None = None) -> None:
        """With no channel it is a private message, which only its interaction can edit."""
        self.message_id = message_id
        self.sent: Screen | None = None
        self.moving = False
        """Whether the next write makes a new message in place of this one."""
        self._name = name
        self._lane = lane
        self._channel = channel
        self._lock = asyncio.Lock()
        self._call: Call | None = None
        self._call_expires = 0.0
        self._replaces = 0
        self._unanswered: str | None = None
        """The nonce of a send that may or may not have arrived."""
        self._arrived: int | None = None
        self._superseded: list[int] = []
        self._drawn: tuple[Image | None, list[discord.File]] | None = None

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
        self.message_id, self.sent, self._call, self.moving = None, None, None, False

    async def answer(self, call: Call, wanted: Render) -> None:
        """Answer a press on this message by bringing it up to date, if that can be done at once."""
        self.adopt(call)
        try:
            if not self._lock.locked() and not self.moving:
                async with self._lock:
                    screen = wanted()
                    if screen is not None and screen != self.sent:
                        await self._edit_for_free(screen)
        finally:
            # Any other first answer would become the message that this interaction edits.
            await call.acknowledge()

    async def write(self, wanted: Render, *, urgent: bool = True) -> None:
        """Send, edit or, for None, delete. Raises whatever Discord does."""
        async with self._lock:
            if self._arrived is not None:
                self._move_to(self._arrived)
            try:
                await self._write(wanted, urgent)
                await self._tidy()
            except GaveWay:
                pass  # The delivery that it gave way to writes again.
            finally:
                self._drawn = None

    async def _write(self, wanted: Render, urgent: bool) -> None:
        screen = wanted()
        if not self._differs(screen):
            return
        if screen is not None and not self.moving and await self._edit_for_free(screen):
            return
        if self._channel is None:
            return
        channel = await self._channel()
        if screen is not None and (self.moving or not self._keeps_picture(screen)):
            # Requests that drew after their turns would bunch up, and together pass the limit.
            self._drawn = screen.image, await render.picture_files(screen)
        await self._lane.turn(urgent=urgent)
        # Whatever happened during the wait goes out in this one request.
        screen = wanted()
        if screen is None:
            await self._delete(channel, self.message_id)
            self.let_go()
        elif self.message_id is None or self.moving or not await self._edit(channel, self.message_id, screen):
            await self._send(channel, screen)

    def _differs(self, screen: Screen | None) -> bool:
        if screen is None:
            return self.message_id is not None
        if self.message_id is None or self.sent is None or self.moving:
            return True
        if screen.gist is not None and self._channel is not None:
            return screen.gist != self.sent.gist
        return screen != self.sent

    async def _edit_for_free(self, screen: Screen) -> bool:
        call = self._call
        if call is None or not self.editable_for_free:
            return False
        try:
            await self._edit_with(call.edit, screen)
        except DISCORD_FAILURES:
            if self._call is call:
                self._call = None
            return False
        return True

    async def _edit(self, channel: discord.PartialMessageable, message_id: int, screen: Screen) -> bool:
        try:
            await self._edit_with(lambda parts: channel.get_partial_message(message_id).edit(**parts), screen)
        except discord.HTTPException as error:
            if error.code == codes.BAD_PAYLOAD and screen.image:
                # The picture that was being kept may be gone; with nothing known, it is uploaded again.
                await self._lane.turn(urgent=True)
                await self._edit_with(
                    lambda parts: channel.get_partial_message(message_id).edit(**parts), screen
                )
                return True
            if error.code not in codes.CANNOT_EDIT:
                raise
            if error.code == codes.MESSAGE_GONE:
                self.let_go()
            await self._lane.turn(urgent=True)
            return False
        return True

    def _keeps_picture(self, screen: Screen) -> bool:
        old, new = self.sent and self.sent.image, screen.image
        return bool(old and new and old.picture == new.picture)

    async def _files(self, screen: Screen) -> list[discord.File]:
        drawn, self._drawn = self._drawn, None
        return drawn[1] if drawn and drawn[0] == screen.image else await render.picture_files(screen)

    async def _edit_with(self, edit: Callable[[dict[str, Any]], Awaitable[object]], screen: Screen) -> None:
        parts = render.message_parts(screen)
        if not self._keeps_picture(screen):
            parts["attachments"] = await self._files(screen)
        # If the answer is lost, what the message shows is unknown.
        self.sent = None
        await edit(parts)
        self.sent = screen

    async def _send(self, channel: discord.PartialMessageable, screen: Screen) -> None:
        old = self.message_id or self._replaces
        # The same nonce on a retry, even after a restart, makes Discord return the first message.
        nonce = hashlib.sha256(f"{self._name}:{channel.id}:{old}".encode()).hexdigest()[:25]
        retrying, self._unanswered = self._unanswered is not None, nonce
        parts = render.message_parts(screen)
        message = await channel.send(**parts, files=await self._files(screen), nonce=nonce)
        self._move_to(message.id)
        self.sent = screen
        if retrying or message.created_at.timestamp() < now() - _CLOCK_SKEW:
            # This may be the message of an earlier try, showing an earlier screen or since deleted.
            self.sent = None
            await self._lane.turn(urgent=True)
            if not await self._edit(channel, message.id, screen) and self.message_id is None:
                await self._send(channel, screen)

    def _move_to(self, message_id: int) -> None:
        if self.message_id is not None:
            self._superseded.append(self.message_id)
        self.let_go()
        self.message_id, self._unanswered, self._arrived = message_id, None, None

    async def _tidy(self) -> None:
        """Delete the messages that this one has replaced. What fails is tried again at the next write."""
        while self._superseded and self._channel is not None:
            await self._lane.turn(urgent=False)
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
