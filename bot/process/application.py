"""Keeping another application's bot off the database. It is in other servers, so it would void every game."""

import asyncio
from collections.abc import Collection
from pathlib import Path

import discord

from bot.discord_io.permissions import invite_link
from bot.envfile import BadSetting
from data import application
from data.ids import ServerId

_MAY_HAVE_LEFT = 0.1
"""The share of its servers that may have removed the right bot while it was down."""
_MOST_NAMED = 5


async def require_own(client: discord.Client, database: Path) -> None:
    """The client has logged in. Raises `BadSetting`."""
    owner = await asyncio.to_thread(application.owner, database)
    token = f"DISCORD_TOKEN is for {client.user}, application {client.application_id}"
    ways_on = (
        "Nothing was changed. Use the database's own token, or give this bot another CMO_DATABASE. "
        "To hand the games over to this bot, run `cmo change-application`."
    )
    if owner.application_id is not None:
        if owner.application_id != client.application_id:
            raise BadSetting(
                f"{token}, but {database} belongs to application {owner.application_id}. {ways_on}"
            )
    # With no record, the servers tell.
    elif len(missing := await _not_in(client, owner.servers)) > _MAY_HAVE_LEFT * len(owner.servers):
        raise BadSetting(
            f"{token}, but {database} seems to be another application's: "
            f"this bot is missing from {len(missing)} of its {len(owner.servers)} servers. {ways_on}"
        )


async def change(client: discord.Client, database: Path, *, leave_servers: bool) -> bool:
    """Hand the database to the client's application. False if it has it already. Raises `BadSetting`."""
    assert client.application_id is not None
    owner = await asyncio.to_thread(application.owner, database)
    if owner.application_id == client.application_id:
        return False
    if not leave_servers and (missing := await _not_in(client, owner.servers)):
        named = ", ".join(map(str, missing[:_MOST_NAMED])) + ", ..." * (len(missing) > _MOST_NAMED)
        raise BadSetting(
            f"Nothing was changed, since {client.user} is missing from {len(missing)} of the database's "
            f"{len(owner.servers)} servers ({named}). Invite it with {invite_link(client.application_id)} "
            "or, to void the games there and delete their data in 30 days, add --leave-servers."
        )
    await asyncio.to_thread(application.change, database, client.application_id)
    return True


async def _not_in(client: discord.Client, servers: Collection[ServerId]) -> list[ServerId]:
    if not servers:
        return []
    joined = {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
    return sorted(one for one in servers if one not in joined)
