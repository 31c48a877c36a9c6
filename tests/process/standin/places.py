"""Servers, channels and threads, and what the bot is allowed in each."""

from dataclasses import dataclass, field

import discord

from bot.discord_io.permissions import INVITED_WITH
from tests.process.standin import payloads
from tests.process.standin.network import Refused

_FIRST_DM = 10**12


def dm_channel_of(user_id):
    return user_id + _FIRST_DM


@dataclass
class Channel:
    id: int
    server: int
    parent: "Channel | None" = None
    """A thread has one, and takes its permissions from it."""
    private: bool = False
    joined: bool = True
    archived: bool = False
    name: str = "cards"
    overwrite: discord.PermissionOverwrite = field(default_factory=discord.PermissionOverwrite)

    @property
    def permissions(self):
        allowed, denied = (self.parent or self).overwrite.pair()
        return discord.Permissions(INVITED_WITH.value & ~denied.value | allowed.value)

    @property
    def visible(self):
        return self.permissions.view_channel and (self.joined or not self.private)

    @property
    def payload(self):
        return payloads.thread(self) if self.parent else payloads.text_channel(self)


class Places:
    def __init__(self):
        self.channels = {}
        self.closed_dms = set()
        """The users who refuse DMs."""
        self.departed = set()
        """The users who have left every server."""

    def servers(self):
        """As the gateway introduces them, which is without the threads that the bot cannot see."""
        grouped = {}
        for channel in self.channels.values():
            grouped.setdefault(channel.server, []).append(channel)
        return [
            payloads.server(
                server,
                [one.payload for one in channels if not one.parent],
                [one.payload for one in channels if one.parent and one.visible and not one.archived],
            )
            for server, channels in grouped.items()
        ]

    def reach(self, channel_id, *needed):
        """The channel, if the bot sees it and has those permissions. None for a DM."""
        channel = self.channels.get(channel_id)
        if channel is None:
            if not _FIRST_DM < channel_id < 2 * _FIRST_DM:
                raise Refused(404, 10003)
        elif not channel.visible:
            raise Refused(403, 50001)
        elif not all(getattr(channel.permissions, name) for name in needed):
            raise Refused(403, 50013)
        return channel

    def post_in(self, channel_id, *needed):
        if channel := self.reach(channel_id, *needed):
            self.reach(channel_id, "send_messages_in_threads" if channel.parent else "send_messages")
            channel.archived = False
        elif channel_id - _FIRST_DM in self.closed_dms:
            raise Refused(403, 50007)
