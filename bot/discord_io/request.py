"""One press or command: who made it, and the ways of answering it."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any

import discord

from bot.discord_io import internals, render
from bot.now import now
from bot.ui.refusals import BotReason
from bot.ui.screens import Form, Screen, screen
from data import players
from data.database import Database
from data.ids import NO_CHANNEL, NO_SERVER, ChannelId, MessageId, ServerId, TableId, UserId
from data.players import Player
from engine.refusal import Refusal


class Request:
    def __init__(self, interaction: discord.Interaction, db: Database) -> None:
        self.interaction = interaction
        self.db = db
        self.received_at = now()
        self.user_id = UserId(interaction.user.id)
        self.channel_id = ChannelId(interaction.channel_id or NO_CHANNEL)
        self.server_id = ServerId(interaction.guild_id or NO_SERVER)
        message = interaction.message
        self.message_id = MessageId(message.id) if message else None
        self.on_private_message = message is not None and message.flags.ephemeral
        self.table_id: TableId | None = None
        """For the log, once it is known which table is meant."""
        self._response = internals.own_response(interaction)
        self._answering = asyncio.Lock()

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        data: Any = self.interaction.data or {}
        return list(data.get("values", []))

    @property
    def fields(self) -> dict[str, str]:
        """What was typed in a form."""
        data: Any = self.interaction.data or {}
        return dict(_typed(data.get("components", [])))

    @property
    def is_moderator(self) -> bool:
        permissions = self.interaction.permissions
        return self.server_id != NO_SERVER and (permissions.manage_guild or permissions.administrator)

    def require_server(self) -> None:
        if self.server_id == NO_SERVER:
            raise Refusal(BotReason.SERVER_ONLY)

    def require_moderator(self) -> None:
        self.require_server()
        if not self.is_moderator:
            raise Refusal(BotReason.MODERATORS_ONLY)

    async def player(self) -> Player:
        """The caller's player in this server, made on first use."""
        name = self.interaction.user.display_name
        async with self.db.read() as session:
            known = await players.find(session, self.server_id, self.user_id)
        if known is not None and known.name == name:
            return known
        async with self.db.write() as session:
            return await players.register(session, self.server_id, self.user_id, name)

    async def prefers_text(self) -> bool:
        async with self.db.read() as session:
            return (await players.preferences(session, self.user_id)).text_only

    @property
    def answered(self) -> bool:
        return self._response.is_done()

    @property
    def answered_with_message(self) -> bool:
        return self._response.type is discord.InteractionResponseType.channel_message

    async def acknowledge(self) -> None:
        """Tell Discord that an answer is coming, unless one has been given."""
        async with self._answering:
            if not self.answered:
                await self._response.defer(ephemeral=True)

    async def reply(
        self, shown: Screen | str, *, public: bool = False, files: Sequence[discord.File] = ()
    ) -> None:
        """A new message, for the caller's eyes alone unless `public`. `files` go in a plain message."""
        parts: dict[str, Any] = {"ephemeral": not public}
        if files:
            parts.update(content=shown, files=list(files))
        else:
            shown = await self._as_preferred(screen(shown) if isinstance(shown, str) else shown)
            parts.update(render.message_parts(shown), files=await render.picture_files(shown))
        await self.send(parts)

    async def send(self, parts: dict[str, Any]) -> MessageId | None:
        """Send a new message from ready-made parts, and return its id."""
        async with self._answering:
            if self.answered:
                sent: discord.WebhookMessage = await self.interaction.followup.send(**parts, wait=True)
                return MessageId(sent.id)
            first = (await self._response.send_message(**parts)).message_id
            return MessageId(first) if first else None

    async def update(self, shown: Screen | str) -> None:
        """Replace the message that was pressed."""
        shown = await self._as_preferred(screen(shown) if isinstance(shown, str) else shown)
        await self.edit({**render.message_parts(shown), "attachments": await render.picture_files(shown)})

    async def turn_to(self, shown: Screen | str, *, public: bool = False) -> None:
        """Replace a private message that was pressed. Anything that others can see stays as it is."""
        await (self.update(shown) if self.on_private_message else self.reply(shown, public=public))

    async def edit(self, parts: dict[str, Any]) -> None:
        """Edit the pressed message, or else the first reply, from ready-made parts."""
        async with self._answering:
            if not self.answered:
                await self._response.edit_message(**parts)
                return
        await self.interaction.edit_original_response(**parts)

    async def edit_followup(self, message_id: MessageId, parts: dict[str, Any]) -> None:
        await self.interaction.followup.edit_message(message_id, **parts)

    async def ask(self, form: Form) -> None:
        """A form can only be the first answer."""
        async with self._answering:
            if self.answered:
                raise Refusal(BotReason.FORM_TOO_LATE)
            await self._response.send_modal(render.modal(form))

    async def _as_preferred(self, shown: Screen) -> Screen:
        if shown.image is None:
            return shown
        text_only = await self.prefers_text()
        may_attach = self.server_id == NO_SERVER or self.interaction.app_permissions.attach_files
        return shown if may_attach and not text_only else shown.without_image()


def _typed(components: list[Any]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component:
            yield component["custom_id"], component["value"] or ""
        yield from _typed(component.get("components", []))
        yield from _typed([component["component"]] if "component" in component else [])
