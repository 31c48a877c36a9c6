"""What the bot needs to be allowed in a channel."""

import discord

from bot.ui.text import say

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    read_message_history=True,
)


def lacking(held: discord.Permissions, channel: object) -> str:
    """The names of the permissions missing for a table. It can do without Attach Files."""
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    return _missing(held, "view_channel", sending)


def lacking_for_thread(held: discord.Permissions) -> str:
    """What is missing to open a thread for a table."""
    return _missing(held, "create_public_threads", "send_messages_in_threads")


def _missing(held: discord.Permissions, *needed: str) -> str:
    return ", ".join(say(f"common.permission.{name}") for name in needed if not getattr(held, name))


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
