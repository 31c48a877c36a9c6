"""One message and its only writer, which sends the latest screen if it differs from the last."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from msgspec import structs

from bot.discord_io import errors, internals, render, sight
from bot.discord_io.api import DiscordApi
from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.pacer import GaveWay, Priority, TablePacer
from bot.discord_io.request import Request
from bot.now import now
from bot.ui.controls import stamp
from bot.ui.screens import Screen
from data.ids import ChannelId, MessageId, ServerId
from data.receipts import UNKNOWN, Digests, Sent

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60
"""An interaction can edit its message for fifteen minutes, free of the rate limit."""

_CLOCK_SKEW = 3
_NONCES_TRIED = 5

Wanted = Callable[[], Screen | None]
"""What a message should show now, with no picture where uploads are refused. None is no message."""
Edit = Callable[[dict[str, Any]], Awaitable[object]]
Pressed = tuple["MessageWriter", Wanted]
"""The writer of a message that has been pressed, and what it should show."""
Where = tuple[ServerId | None, ChannelId]
Channel = Callable[[], Awaitable[discord.PartialMessageable]]


class Draft:
    """A screen on its way out to one message."""

    def __init__(self, screen: Screen, replacing: "Draft | None" = None) -> None:
        self.screen = screen
        self.digests = screen.digests
        same_picture = replacing is not None and self.digests.shares_picture(replacing.digests)
        self._drawn: list[discord.File] = replacing._drawn if replacing and same_picture else []

    async def draw_ahead(self) -> None:
        self._drawn = await render.picture_files(self.screen)

    async def to_send(self) -> dict[str, Any]:
        files = await self._files()
        return render.message_parts(self.screen) | {"files": files}

    async def to_edit(self, *, keeping_picture: bool) -> dict[str, Any]:
        uploads = {} if keeping_picture else {"attachments": await self._files()}
        return render.message_parts(self.screen) | uploads

    async def _files(self) -> list[discord.File]:
        # discord.py closes a file once it has been sent.
        drawn, self._drawn = self._drawn, []
        return drawn or await render.picture_files(self.screen)


async def send_draft(
    api: DiscordApi, server_id: ServerId | None, channel: discord.PartialMessageable, draft: Draft, nonce: str
) -> discord.Message:
    """A new message, which notifies only those who may be mentioned there. Take the pacer's turn first."""
    if pings := draft.screen.pings:
        allowed = await sight.may_mention(api.pacer, api.cached(server_id, ChannelId(channel.id)), pings)
        draft = Draft(structs.replace(draft.screen, pings=allowed), replacing=draft)
    return await channel.send(**await draft.to_send(), nonce=nonce, silent=draft.screen.silent)


class MessageWriter:
    def __init__(
        self,
        name: str,
        api: DiscordApi,
        table_pacer: TablePacer,
        where: Where | None,
        channel: Channel | None,
        sent: Sent | None = None,
    ) -> None:
        """`where` is None for a DM. With no `channel` it is ephemeral, and only a press can edit it."""
        self.message_id = sent.message_id if sent else None
        self.shown = sent.shows if sent else UNKNOWN
        self.moving = False
        """Whether the next write makes a new message in place of this one."""
        self._name = name
        self._api = api
        self._table_pacer = table_pacer
        self._where = where
        self._channel = channel
        self._lock = asyncio.Lock()
        self._request: Request | None = None
        self._request_expires = 0.0
        self._as_followup = False
        self._replaces = 0
        self._spent_nonces = 0
        self._unanswered: str | None = None
        """The nonce of a send that may or may not have arrived."""
        self._arrived: MessageId | None = None
        self._superseded: list[MessageId] = []

    @property
    def editable_for_free(self) -> bool:
        if self._request is not None and now() >= self._request_expires:
            self._request = None
        return self._request is not None

    @property
    def exists(self) -> bool:
        return self.message_id is not None or self._arrived is not None

    @property
    def sent(self) -> Sent:
        return Sent(self.message_id, self.shown)

    def shows(self, screen: Screen | None) -> bool:
        if screen is None:
            return self.message_id is None
        return self.message_id is not None and not self.moving and screen.digests == self.shown

    def claims(self, message: discord.Message) -> bool:
        """The gateway may tell of a send whose answer was lost, long before Discord can be asked again."""
        if self._unanswered is not None and message.nonce == self._unanswered:
            self._arrived = MessageId(message.id)
        return message.id in (self._arrived, self.message_id)

    def adopt(self, request: Request, *, as_followup: bool = False) -> None:
        """Edit through this interaction from now on, as its first answer's message or as a later one."""
        self._request, self._as_followup = request, as_followup
        self._request_expires = request.received_at + TOKEN_SECONDS
        internals.forget_message(request.interaction)

    def doubt(self) -> None:
        """Have the next write edit it, changed or not, and so find out if it has been deleted."""
        self.shown = Digests(picture=self.shown.picture)

    def let_go(self) -> None:
        """Leave the message as it is, and write to a new one from now on."""
        self._replaces = self.message_id or self._replaces
        self.message_id, self.shown, self._request, self.moving = None, UNKNOWN, None, False

    async def write_through(self, request: Request, wanted: Wanted) -> None:
        """Answer a press on this message by bringing it up to date, if that can be done at once."""

        async def edit() -> None:
            if not self._lock.locked() and not self.moving:
                async with self._lock:
                    if (screen := wanted()) and not self.shows(screen):
                        await self._edit_for_free(Draft(screen))

        self.adopt(request)
        try:
            await self._or_in_words(wanted, edit)
        finally:
            # Any other first answer would become the message that this interaction edits.
            await request.acknowledge()

    async def write(self, wanted: Wanted, priority: Priority = Priority.PROMPT) -> None:
        """Send, edit or delete. Raises whatever Discord does."""
        async with self._lock:
            if self._arrived is not None:
                self._move_to(self._arrived)
            with suppress(GaveWay):  # The delivery that it gave way to writes again.
                await self._or_in_words(wanted, partial(self._write, wanted, priority))
                await self._tidy()

    def _or_in_words(self, wanted: Wanted, send: Callable[[], Awaitable[None]]) -> Awaitable[None]:
        return self._api.uploads.or_in_words(*self._where, wanted, send) if self._where else send()

    async def _write(self, wanted: Wanted, priority: Priority) -> None:
        screen = wanted()
        if self.shows(screen):
            return
        draft = Draft(screen) if screen else None
        if draft and not self.moving and await self._edit_for_free(draft):
            return
        if self._channel is None:
            return
        channel = await self._channel()
        if draft and (self.moving or not self._keeps_picture(draft)):
            # Requests that drew after their turns would bunch up, and together pass the limit.
            await draft.draw_ahead()
        await self._table_pacer.turn(priority)
        # Whatever happened during the wait goes out in this one request.
        screen = wanted()
        if screen is None:
            await self._delete(channel, self.message_id)
            self.let_go()
        elif not self.shows(screen):
            draft = Draft(screen, replacing=draft)
            if (
                self.message_id is None
                or self.moving
                or not await self._edit(channel, self.message_id, draft)
            ):
                await self._send(channel, draft)

    async def _edit_for_free(self, draft: Draft) -> bool:
        request = self._request
        if request is None or self.message_id is None or not self.editable_for_free:
            return False
        edit = partial(request.edit_followup, self.message_id) if self._as_followup else request.edit
        try:
            await self._edit_with(edit, draft)
        except DISCORD_FAILURES as error:
            # The token is still good, and an ephemeral message has no other way to be edited.
            only_way = self._channel is None and errors.is_outage(error)
            if only_way or errors.has_code(error, errors.UPLOADS_LIMITED):
                raise
            log.warning("An edit through an interaction failed: %s", errors.describe(error))
            if self._request is request:
                self._request = None
            return False
        return True

    async def _edit(self, channel: discord.PartialMessageable, message_id: MessageId, draft: Draft) -> bool:
        """False if the message can no longer be edited. A turn has then been taken for a new one."""
        edit = channel.get_partial_message(message_id).edit
        try:
            await self._edit_with(lambda parts: edit(**parts), draft, limited=True)
        except discord.HTTPException as error:
            if error.code not in errors.CANNOT_EDIT:
                raise
            if error.code == errors.MESSAGE_GONE:
                self.let_go()
            await self._table_pacer.turn(Priority.PROMPT)
            return False
        return True

    def _keeps_picture(self, draft: Draft) -> bool:
        return self._api.edits_keep_pictures and draft.digests.shares_picture(self.shown)

    async def _edit_with(self, edit: Edit, draft: Draft, *, limited: bool = False) -> None:
        keeping = self._keeps_picture(draft)
        parts = await draft.to_edit(keeping_picture=keeping)
        # If the answer is lost, what the message shows is unknown.
        self.shown = UNKNOWN
        try:
            await edit(parts)
        except discord.HTTPException as error:
            if not (keeping and error.code == errors.BAD_PAYLOAD):
                raise
            if limited:
                await self._table_pacer.turn(Priority.PROMPT)
            await edit(await draft.to_edit(keeping_picture=False))
            if self._api.edits_keep_pictures:
                self._api.edits_keep_pictures = False
                log.warning(
                    "Discord refused an edit that kept its picture, so every edit will upload it again"
                )
        self.shown = draft.digests

    async def _send(self, channel: discord.PartialMessageable, draft: Draft) -> None:
        retrying = self._unanswered is not None
        message = await self._send_once(channel, draft)
        sent = MessageId(message.id)
        self._move_to(sent)
        if retrying or message.created_at.timestamp() < now() - _CLOCK_SKEW:
            # This may be the message of an earlier try, showing an earlier screen or since deleted.
            await self._table_pacer.turn(Priority.PROMPT)
            if not await self._edit(channel, sent, draft) and self.message_id is None:
                await self._send(channel, draft)
        else:
            self.shown = draft.digests

    async def _send_once(self, channel: discord.PartialMessageable, draft: Draft) -> discord.Message:
        """The same nonce on a retry, even after a restart, makes Discord return the first message."""
        server_id = self._where[0] if self._where else None
        while True:
            # A message from before a restore will not do, since its buttons are refused.
            name = f"{stamp.restore}{self._name}:{channel.id}:{self.message_id or self._replaces}"
            nonce = self._unanswered = render.nonce(name + "+" * self._spent_nonces)
            try:
                return await send_draft(self._api, server_id, channel, draft, nonce)
            except discord.NotFound as error:
                if error.code != errors.MESSAGE_GONE:
                    raise
                # Discord remembers that nonce for a message that has since been deleted.
                self._spent_nonces += 1
                if self._spent_nonces % _NONCES_TRIED == 0:
                    raise
            await self._table_pacer.turn(Priority.PROMPT)

    def _move_to(self, message_id: MessageId) -> None:
        if self.message_id is not None:
            self._superseded.append(self.message_id)
        self.let_go()
        self.message_id, self._unanswered, self._arrived, self._spent_nonces = message_id, None, None, 0

    async def _tidy(self) -> None:
        """Delete the messages that this one has replaced. What fails is tried again at the next write."""
        while self._superseded and self._channel is not None:
            await self._table_pacer.turn(Priority.UPKEEP)
            try:
                await self._delete(await self._channel(), self._superseded[-1])
            except DISCORD_FAILURES as error:
                if not errors.is_refusal(error):
                    return
            self._superseded.pop()

    async def _delete(self, channel: discord.PartialMessageable, message_id: MessageId | None) -> None:
        if message_id is not None:
            with suppress(discord.NotFound):
                await channel.get_partial_message(message_id).delete()


def known_channel(api: DiscordApi, channel_id: ChannelId) -> Channel:
    async def channel() -> discord.PartialMessageable:
        return api.channel(channel_id)

    return channel


def standing_alone(
    name: str,
    api: DiscordApi,
    server_id: ServerId,
    channel_id: ChannelId,
    message_id: MessageId | None = None,
) -> MessageWriter:
    """For a message that belongs to no table."""
    channel = known_channel(api, channel_id)
    return MessageWriter(name, api, TablePacer(api.pacer), (server_id, channel_id), channel, Sent(message_id))
