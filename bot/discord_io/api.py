"""All that the bot asks of Discord outside an interaction, and what it knows from the gateway."""

from datetime import UTC, datetime

import discord

from bot.discord_io import errors, permissions, render
from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.line import Line
from bot.discord_io.pacer import Pacer, Priority
from bot.lull import Lull
from bot.now import now
from bot.ui.controls import Control
from bot.ui.screens import Screen
from data.ids import ChannelId, ServerId, UserId


class DiscordApi:
    def __init__(self, client: discord.AutoShardedClient, pacer: Pacer) -> None:
        self._client = client
        self.pacer = pacer
        self.lull = Lull()
        """For messages that are about to be sent."""
        self.line = Line(client)
        self.edits_keep_pictures = True
        """Until Discord refuses an edit that names a picture without uploading it again."""

    @property
    def servers(self) -> list[ServerId]:
        """Those that the bot is in. One that is down is still among them."""
        return [ServerId(guild.id) for guild in self._client.guilds]

    def is_in(self, server_id: ServerId) -> bool:
        return self._client.get_guild(server_id) is not None

    def cached(self, channel_id: ChannelId) -> object:
        return self._client.get_channel(channel_id)

    def is_down(self, server_id: ServerId) -> bool:
        guild = self._client.get_guild(server_id)
        return guild is not None and guild.unavailable

    def is_ours(self, message: discord.Message) -> bool:
        return message.author == self._client.user

    def may_attach(self, server_id: ServerId, channel_id: ChannelId) -> bool:
        # Asked at every move, and the client's own `get_channel` looks through every server.
        guild = self._client.get_guild(server_id)
        held = permissions.held_in(guild and guild.get_channel_or_thread(channel_id))
        return held is None or held.attach_files

    def lacking(self, channel_id: ChannelId) -> str:
        """The permissions that a table needs there, and that the bot is known not to have."""
        channel = self._client.get_channel(channel_id)
        held = permissions.held_in(channel)
        return "" if held is None else permissions.lacking(held, channel)

    def channel(self, channel_id: ChannelId) -> discord.PartialMessageable:
        """Whoever makes a request with it takes a turn with the pacer first."""
        return self._client.get_partial_messageable(channel_id)

    async def post(self, channel_id: ChannelId, screen: Screen, nonce: str | None = None) -> None:
        """A message that is never edited."""
        await self.pacer.turn(Priority.PROMPT)
        parts = render.message_parts(screen)
        if nonce:
            parts["nonce"] = nonce
        await self.channel(channel_id).send(**parts)

    async def has_posted(self, channel_id: ChannelId, mark: Control, since: float) -> bool:
        """Whether one of the first hundred messages since then is the bot's, and has that button."""
        await self.pacer.turn(Priority.UPKEEP)
        async for message in self.channel(channel_id).history(after=datetime.fromtimestamp(since, UTC)):
            if self.is_ours(message) and str(mark) in render.control_ids(message):
                return True
        return False

    async def open_dm(self, user_id: UserId) -> ChannelId:
        await self.pacer.turn(Priority.PROMPT)
        return ChannelId((await self._client.create_dm(discord.Object(user_id))).id)

    async def is_shut_out(self, server_id: ServerId, channel_id: ChannelId, user_id: UserId) -> bool:
        """Whether they have left the server, are timed out, or cannot see the channel. False if in doubt."""
        guild = self._client.get_guild(server_id)
        if guild is None:
            return False
        await self.pacer.turn(Priority.UPKEEP)
        try:
            member = await guild.fetch_member(user_id)
        except DISCORD_FAILURES as error:
            return isinstance(error, discord.NotFound) and error.code == errors.MEMBER_GONE
        channel = guild.get_channel_or_thread(channel_id)
        seen_through = channel.parent if isinstance(channel, discord.Thread) else channel
        timed_out = member.timed_out_until is not None and member.timed_out_until.timestamp() > now()
        return timed_out or (
            seen_through is not None and not seen_through.permissions_for(member).view_channel
        )

    async def is_deleted(self, channel_id: ChannelId) -> bool:
        """False if Discord cannot say."""
        if self._client.get_channel(channel_id) is not None:
            return False
        # An archived thread is missing from the cache too, so Discord has to be asked.
        await self.pacer.turn(Priority.UPKEEP)
        try:
            await self._client.fetch_channel(channel_id)
        except DISCORD_FAILURES as error:
            return isinstance(error, discord.NotFound)
        return False
