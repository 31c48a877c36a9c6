"""Discord's objects, with just the fields that discord.py needs."""

import time
from itertools import count

from bot.discord_io.permissions import INVITED_WITH

BOT_ID = APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
_EPOCH_MS = 1_420_070_400_000
_WHEN = "2026-01-01T00:00:00+00:00"
_MANAGE_SERVER = str(1 << 5)
_PERMISSIONS = str(INVITED_WITH.value)


class Clock:
    """Discord's own time, which its ids and its answers' Date headers carry."""

    def __init__(self):
        self.ahead = 0
        """Seconds ahead of this machine. Below zero, it is this machine's clock that is fast."""
        self._made = count()

    def now(self):
        return time.time() + self.ahead

    def new_id(self):
        return (int(self.now() * 1000) - _EPOCH_MS) << 22 | next(self._made) % 2**22


def name_of(user_id):
    """Short, since the bot tags names that begin alike."""
    return "Mr Onion" if user_id == BOT_ID else f"P{user_id % 100_000:05}"


def user(user_id):
    return {
        "id": str(user_id),
        "username": name_of(user_id),
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": _WHEN, "flags": 0, "permissions": _PERMISSIONS}


def application():
    return {
        "id": str(APPLICATION_ID),
        "name": "Mr Onion",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def text_channel(channel):
    allowed, denied = channel.overwrite.pair()
    overwrite = {"id": str(BOT_ID), "type": 1, "allow": str(allowed.value), "deny": str(denied.value)}
    return _in_server(channel) | {"type": 0, "position": 0, "permission_overwrites": [overwrite]}


def thread(channel):
    about = {
        "archived": channel.archived,
        "auto_archive_duration": channel.idle_minutes,
        "archive_timestamp": _WHEN,
    }
    return _in_server(channel) | {
        "type": 12 if channel.private else 11,
        "parent_id": str(channel.parent.id),
        "owner_id": str(BOT_ID),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": about,
        **({"member": {"join_timestamp": _WHEN, "flags": 0}} if channel.joined else {}),
    }


def thread_member(thread_id, user_id):
    return {"id": str(thread_id), "user_id": str(user_id), "join_timestamp": _WHEN, "flags": 0}


def _in_server(channel):
    return {
        "id": str(channel.id),
        "guild_id": str(channel.server),
        "name": channel.name,
        "last_message_id": channel.last_message,
    }


def dm_channel(channel_id, user_id):
    return {"id": str(channel_id), "type": 1, "recipients": [user(user_id)]}


def server(server_id, channels, threads):
    return {
        "id": str(server_id),
        "name": "The Pickled Shallot",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 100,
        "roles": [{"id": str(server_id), "name": "@everyone", "permissions": _PERMISSIONS}],
        "members": [member(BOT_ID)],
        "channels": channels,
        "threads": threads,
    }


def message(message_id, channel_id):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(BOT_ID),
        "type": 0,
        "content": "",
        "flags": 0,
        "components": [],
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "timestamp": _WHEN,
        "edited_timestamp": None,
    }


def attachment(attachment_id, filename):
    address = f"https://cdn.invalid/attachments/{attachment_id}/{filename}"
    return {"id": str(attachment_id), "filename": filename, "size": 1, "url": address, "proxy_url": address}


def interaction(interaction_id, token, press, data, channel):
    """`channel` is None in a DM."""
    who = member(press.user) | ({"permissions": _MANAGE_SERVER} if press.moderator else {})
    place = (
        {"guild_id": str(channel.server), "member": who, "channel": channel.payload}
        if channel
        else {"user": user(press.user), "channel": dm_channel(press.channel, press.user)}
    )
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": press.kind,
        "token": token,
        "version": 1,
        "data": data,
        "app_permissions": str(channel.permissions.value) if channel else _PERMISSIONS,
        "attachment_size_limit": 10 * 2**20,
        **place,
        **({"message": press.message} if press.message else {}),
    }
