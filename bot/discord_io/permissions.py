"""What the bot needs to be allowed in a channel."""

from collections.abc import Iterable

import discord

from bot.ui.text import listed, say

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    read_message_history=True,
)


def missing(held: discord.Permissions, channel: object) -> tuple[str, ...]:
    """The permissions that a table needs and lacks. It can do without Attach Files."""
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    return _not_held(held, "view_channel", sending)


def lacking(held: discord.Permissions, channel: object) -> str:
    """The same, in words."""
    return in_words(missing(held, channel))


def lacking_for_thread(held: discord.Permissions) -> str:
    """What is missing to open a thread for a table."""
    return in_words(_not_held(held, "create_public_threads", "send_messages_in_threads"))


def in_words(names: Iterable[str]) -> str:
    return listed((say(f"common.permission.{name}") for name in names), "unit")


def _not_held(held: discord.Permissions, *needed: str) -> tuple[str, ...]:
    return tuple(name for name in needed if not getattr(held, name))


def held_in(channel: object) -> discord.Permissions | None:
    """None where the cache cannot say."""
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return None
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        return channel.permissions_for(channel.guild.me)
    return None


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=INVITED_WITH, scopes=("bot", "applications.commands")
    )
