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
    idle_minutes: int = 1440
    """How long a thread may go with no new message."""
    active_at: float = 0
    last_message: str | None = None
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
    def __init__(self, clock):
        self._clock = clock
        self.channels = {}
        self.dms_a_minute = None
        """How many DMs may be opened in any minute. Discord publishes no figure, and bots report 25 to 40."""
        self.dms_opened = {}
        """When each user's was."""
        self.uploads_limited = set()
        """The servers that take no files."""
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

    def open_dm(self, user):
        if user not in self.dms_opened:
            lately = (
                sum(at > self._clock.now() - 60 for at in self.dms_opened.values())
                if self.dms_a_minute
                else 0
            )
            if self.dms_a_minute and lately >= self.dms_a_minute:
                raise Refused(400, 40003)
            self.dms_opened[user] = self._clock.now()
        return dm_channel_of(user)

    def idle_threads(self):
        """Those that are due to be archived. An edit does not put that off."""
        active = (one for one in self.channels.values() if one.parent and not one.archived)
        return [one for one in active if self._clock.now() - one.active_at >= 60 * one.idle_minutes]

    def post_in(self, channel_id, *needed):
        if channel := self.reach(channel_id, *needed):
            self.reach(channel_id, "send_messages_in_threads" if channel.parent else "send_messages")
            channel.archived, channel.active_at = False, self._clock.now()
        elif channel_id - _FIRST_DM in self.closed_dms:
            raise Refused(403, 50007)
