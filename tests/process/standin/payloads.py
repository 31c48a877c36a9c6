"""Discord's objects, with just the fields that discord.py needs."""

import time

from bot.discord_io.permissions import INVITED_WITH

BOT_ID = APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL = 64
_EPOCH_MS = 1_420_070_400_000
_WHEN = "2026-01-01T00:00:00+00:00"
_PERMISSIONS = str(INVITED_WITH.value)


class Snowflakes:
    """Ids that rise and hold the time, which the bot reads a message's age from."""

    def __init__(self):
        self._last = 0

    def __call__(self):
        self._last = max(self._last + 1, (int(time.time() * 1000) - _EPOCH_MS) << 22)
        return self._last


def name_of(user_id):
    return "Mr Onion" if user_id == BOT_ID else f"Player{user_id}"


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


def text_channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "cards", "position": 0, "permission_overwrites": []}


def dm_channel(channel_id, user_id):
    return {"id": str(channel_id), "type": 1, "recipients": [user(user_id)]}


def server(server_id, channel_ids):
    return {
        "id": str(server_id),
        "name": "The Pickled Shallot",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 100,
        "roles": [{"id": str(server_id), "name": "@everyone", "permissions": _PERMISSIONS}],
        "members": [member(BOT_ID)],
        "channels": [text_channel(channel_id) for channel_id in channel_ids],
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
    address = f"attachment://{filename}"
    return {"id": str(attachment_id), "filename": filename, "size": 1, "url": address, "proxy_url": address}


def interaction(interaction_id, token, kind, data, user_id, channel_id, server_id):
    place = (
        {"guild_id": str(server_id), "member": member(user_id), "channel": text_channel(channel_id)}
        if server_id
        else {"user": user(user_id), "channel": dm_channel(channel_id, user_id)}
    )
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": token,
        "version": 1,
        "data": data,
        "app_permissions": _PERMISSIONS,
        "attachment_size_limit": 10 * 2**20,
        **place,
    }
