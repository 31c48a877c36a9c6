"""The bot: its parts, its start and stop, and the gateway events that it listens to."""

import asyncio
import logging
import pkgutil
from collections.abc import Iterable
from importlib import import_module
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import slash
from bot.delivery.pacer import Pacer
from bot.delivery.permissions import invite_link
from bot.delivery.receipts import Receipts
from bot.serving import Handler, Handlers, PressLimit, route, serve
from bot.settings import Settings
from bot.tables import vanishing
from bot.tables.presence import Presence
from bot.tables.service import TableService
from bot.tasks import Tasks
from bot.text import say
from bot.thinker import Thinker
from data.database import Database

log = logging.getLogger(__name__)

SHUTDOWN_GRACE = 5


class OnionBot(commands.AutoShardedBot):
    db: Database

    def __init__(
        self, settings: Settings, *, rng: Random | None = None, shard_count: int | None = None
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=shard_count,
        )
        self.settings = settings
        self.rng = rng or SystemRandom()
        self.tasks = Tasks()
        self.pacer = Pacer(settings.requests_per_second)
        self.receipts = Receipts(self)
        self.press_limit = PressLimit(settings.presses_per_second)
        self.thinker = Thinker(settings.workers)
        self.tables = TableService(self)
        self.presence = Presence(self)
        self.handlers: dict[str, Handler] = {}
        self.cmo = app_commands.Group(
            name="cmo",
            description=say("commands.cmo"),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        self._stopping: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        self.db = await Database.open(self.settings.database)
        await self.tables.restore()
        await self.presence.restore()
        self.tree.add_command(self.cmo)
        for cog in pkgutil.iter_modules(import_module("cogs").__path__, "cogs."):
            await self.load_extension(cog.name)
        await slash.register(self)
        assert self.application_id is not None
        log.info("Invite the bot with %s", invite_link(self.application_id))

    def offer(self, subcommands: Iterable[app_commands.Command[Any, ..., None]], *controls: Handlers) -> None:
        """Add a cog's commands to `/cmo`, and its controls' handlers by their verbs."""
        for command in subcommands:
            self.cmo.add_command(command)
        for handlers in controls:
            assert self.handlers.keys().isdisjoint(handlers), "a verb has one handler"
            self.handlers.update(handlers)

    async def stop(self) -> None:
        """Finish what is under way and close the database. Safe to call twice."""
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await self._stopping

    async def close(self) -> None:
        await self.stop()
        await super().close()

    async def on_ready(self) -> None:
        await self.presence.ready()
        await vanishing.void_the_vanished(self)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.presence.shard_down(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.presence.shard_up(shard_id)

    on_shard_ready = on_shard_resumed

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.presence.server_down(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.presence.server_up(guild.id)

    async def on_interaction(self, interaction: "discord.Interaction[OnionBot]") -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            data: Any = interaction.data
            await serve(interaction, route, data["custom_id"])

    async def on_message(self, message: discord.Message, /) -> None:
        if live := self.tables.in_channel(message.channel.id):
            live.courier.board.heard_of(message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if live := self.tables.in_channel(event.channel_id):
            live.courier.message_deleted(event.message_id)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if live := self.tables.in_channel(event.channel_id):
            for message_id in event.message_ids:
                live.courier.message_deleted(message_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await vanishing.channel_deleted(self, channel)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await vanishing.void_where(self, lambda record: record.channel_id == event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await vanishing.void_where(self, lambda record: record.server_id == guild.id)

    async def _stop(self) -> None:
        await self.tasks.close(SHUTDOWN_GRACE)
        self.thinker.close()
        if hasattr(self, "db"):
            await self.receipts.flush()
            await self.db.close()
