"""The bot: its parts, its start and stop, and the gateway events that it listens to."""

import asyncio
import hashlib
import json
import logging
import pkgutil
from collections.abc import Iterable
from importlib import import_module
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.call import now
from bot.delivery.pacer import Pacer
from bot.delivery.permissions import INVITED_WITH
from bot.delivery.receipts import Receipts
from bot.serving import Handler, Handlers, PressLimit, route, serve
from bot.settings import Settings
from bot.tables import presence
from bot.tables.service import TableService
from bot.tasks import Tasks
from bot.text import say
from bot.thinker import Thinker
from data.database import Database, recall, remember
from data.servers import NO_SERVER

log = logging.getLogger(__name__)

SHUTDOWN_GRACE = 5
BRIEF_OUTAGE = 2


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
        self.handlers: dict[str, Handler] = {}
        self.cmo = app_commands.Group(
            name="cmo",
            description=say("commands.cmo"),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        self._down_since: float | None = None
        self._shards_down: set[int] = set()
        self._servers_down: dict[int, float] = {}
        self._started = False
        self._stopping: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        self.db = await Database.open(self.settings.database)
        await self.tables.restore()
        self._down_since = await presence.last_alive(self)
        self.tree.add_command(self.cmo)
        for cog in pkgutil.iter_modules(import_module("cogs").__path__, "cogs."):
            await self.load_extension(cog.name)
        await self._register_commands()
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

    def can_hear(self, server_id: int) -> bool:
        """Whether a press in that server would reach the bot now."""
        guild = self.get_guild(server_id)
        return self._down_since is None and (server_id == NO_SERVER or guild is None or not guild.unavailable)

    async def on_ready(self) -> None:
        first, self._started = not self._started, True
        await self._back_online(always=first)
        if first:
            await self._beat()
            log.info("Ready, with %d tables open", len(self.tables.open_tables()))
        await presence.void_the_vanished(self)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        if self._down_since is None:
            self._down_since = now()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if self._started and not self._shards_down:
            await self._back_online()

    on_shard_ready = on_shard_resumed

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._servers_down.setdefault(guild.id, now())

    async def on_guild_available(self, guild: discord.Guild) -> None:
        down_since = self._servers_down.pop(guild.id, now())
        if self._started and self._down_since is None:
            await presence.resume(self, down_since, guild.id)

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
        # Its threads go with it, and Discord does not announce them.
        gone = {
            channel.id,
            *(thread.id for thread in channel.guild.threads if thread.parent_id == channel.id),
        }
        await presence.void_where(self, lambda record: record.channel_id in gone)
        await presence.check_channels(
            self, [r for r in self.tables.open_tables() if r.server_id == channel.guild.id]
        )

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await presence.void_where(self, lambda record: record.channel_id == event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await presence.void_where(self, lambda record: record.server_id == guild.id)

    async def _back_online(self, *, always: bool = False) -> None:
        down_since, self._down_since = self._down_since, None
        if down_since is not None and (always or now() - down_since > BRIEF_OUTAGE):
            await presence.resume(self, down_since)

    async def _beat(self) -> None:
        self.tasks.later(presence.HEARTBEAT_SECONDS, self._beat)
        if self._down_since is None:
            await presence.heartbeat(self)

    async def _register_commands(self) -> None:
        """Discord limits how often commands may be registered, so it is done only when they have changed."""
        described = json.dumps(
            [command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True
        )
        key, digest = f"commands:{self.application_id}", hashlib.sha256(described.encode()).hexdigest()
        async with self.db.read() as session:
            if await recall(session, key) == digest:
                return
        await self.tree.sync()
        async with self.db.write() as session:
            await remember(session, key, digest)
        log.info("Registered the slash commands")

    async def _stop(self) -> None:
        await self.tasks.close(SHUTDOWN_GRACE)
        self.thinker.close()
        if hasattr(self, "db"):
            await self.receipts.flush()
            await self.db.close()


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=INVITED_WITH, scopes=("bot", "applications.commands")
    )
