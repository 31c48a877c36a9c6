"""All that the bot asks of Discord outside an interaction, and what it knows from the gateway."""

import asyncio

import discord
from msgspec import Struct

from bot.discord_io import errors, permissions, sight
from bot.discord_io.dm_opener import DmOpener
from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.health import Heartbeat, Recovery
from bot.discord_io.pacer import Pacer, Priority
from bot.discord_io.uploads import Uploads
from bot.tasks import Tasks
from data.ids import ChannelId, MessageId, ServerId, UserId

ANSWER_SECONDS = 5
_SENDS_REMEMBERED = 10_000


class Access(Struct, frozen=True):
    """What a member can do in a channel. If Discord cannot say, they are taken to be able."""

    in_server: bool = True
    sees_channel: bool = True
    muted_until: float = 0


class DiscordApi:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        pacer: Pacer,
        tasks: Tasks,
        dms_per_minute: int,
    ) -> None:
        self._client = client
        self.pacer = pacer
        self.heartbeat = Heartbeat(client)
        self.recovery = Recovery(tasks, self.answers_requests)
        self.dms = DmOpener(client, pacer, tasks, dms_per_minute)
        self.uploads = Uploads()
        self.sends_heard: dict[str, MessageId | None] = {}
        """By each nonce that is listened for: its message, once the gateway has told of one."""
        self.edits_keep_pictures = True
        """Until Discord refuses an edit that names a picture without uploading it again."""

    @property
    def servers(self) -> list[ServerId]:
        """Those that the bot is in. One that is down is still among them."""
        return [ServerId(guild.id) for guild in self._client.guilds]

    def is_in(self, server_id: ServerId) -> bool:
        return self._client.get_guild(server_id) is not None

    def guild(self, server_id: ServerId) -> discord.Guild | None:
        return self._client.get_guild(server_id)

    def cached(self, server_id: ServerId | None, channel_id: ChannelId) -> object:
        """The client's own `get_channel` would look through every server."""
        guild = server_id and self._client.get_guild(server_id)
        return guild and guild.get_channel_or_thread(channel_id)

    def is_down(self, server_id: ServerId) -> bool:
        guild = self._client.get_guild(server_id)
        return guild is not None and guild.unavailable

    def is_ours(self, message: discord.Message) -> bool:
        return message.author == self._client.user

    def may_attach(self, server_id: ServerId | None, channel_id: ChannelId) -> bool:
        held = permissions.held_in(self.cached(server_id, channel_id))
        return (held is None or held.attach_files) and not self.uploads.refused_in(server_id, channel_id)

    def missing(self, server_id: ServerId, channel_id: ChannelId) -> tuple[str, ...]:
        """The permissions that a table needs there, and that the bot is known not to have."""
        channel = self.cached(server_id, channel_id)
        held = permissions.held_in(channel)
        return () if held is None else permissions.missing(held, channel)

    def lacking(self, server_id: ServerId, channel_id: ChannelId) -> str:
        """The same, in words."""
        return permissions.in_words(self.missing(server_id, channel_id))

    def channel(self, channel_id: ChannelId) -> discord.PartialMessageable:
        """Whoever makes a request with it takes a turn with the pacer first."""
        return self._client.get_partial_messageable(channel_id)

    def listen_for(self, nonce: str) -> None:
        self.sends_heard.setdefault(nonce, None)
        if len(self.sends_heard) > _SENDS_REMEMBERED:
            del self.sends_heard[next(iter(self.sends_heard))]

    def heard_of(self, message: discord.Message) -> None:
        if message.nonce in self.sends_heard and self.is_ours(message):
            self.sends_heard[str(message.nonce)] = MessageId(message.id)

    async def access(self, server_id: ServerId, channel_id: ChannelId, user_id: UserId) -> Access:
        guild = self._client.get_guild(server_id)
        if guild is None:
            return Access()
        await self.pacer.turn(Priority.UPKEEP)
        try:
            member = await guild.fetch_member(user_id)
        except DISCORD_FAILURES as error:
            gone = errors.has_code(error, errors.MEMBER_GONE)
            return Access(in_server=not gone, sees_channel=not gone)
        return Access(
            sees_channel=await sight.can_see(self.pacer, member, channel_id) is not False,
            muted_until=member.timed_out_until.timestamp() if member.timed_out_until else 0,
        )

    async def answers_requests(self, channel_id: ChannelId) -> bool:
        """Whether Discord answers one now, if only to refuse it. Heartbeats go on through an outage."""
        await self.pacer.turn(Priority.PROMPT)
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await self._client.fetch_channel(channel_id)
        except DISCORD_FAILURES as error:
            return not errors.is_outage(error)
        return True

    async def reopen(self, thread_id: ChannelId) -> None:
        """No command works in an archived thread. One that is locked, or refuses the bot, is left."""
        await self.pacer.turn(Priority.PROMPT)
        try:
            thread = await self._client.fetch_channel(thread_id)
            if isinstance(thread, discord.Thread) and thread.archived and not thread.locked:
                await self.pacer.turn(Priority.PROMPT)
                await thread.edit(archived=False)
        except discord.HTTPException as error:
            if errors.is_outage(error):
                raise

    async def is_deleted(self, server_id: ServerId, channel_id: ChannelId) -> bool:
        """False if Discord cannot say."""
        if self.cached(server_id, channel_id) is not None:
            return False
        # An archived thread is missing from the cache too, so Discord has to be asked.
        await self.pacer.turn(Priority.UPKEEP)
        try:
            await self._client.fetch_channel(channel_id)
        except DISCORD_FAILURES as error:
            return isinstance(error, discord.NotFound)
        return False
