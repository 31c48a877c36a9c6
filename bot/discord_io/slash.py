"""Describing slash commands to Discord."""

import hashlib
import json
import logging
from collections.abc import Iterable
from typing import Any

from discord import app_commands

from bot.discord_io.internals import describe_commands
from bot.ui.text import say
from data.database import Database, recall, remember

log = logging.getLogger(__name__)


def described(command: str, *options: str) -> dict[str, str]:
    """For `app_commands.describe`: each option's text, from under the command's key."""
    return {option: say(f"{command}.{option}") for option in options}


def named(key: str, values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """For `app_commands.choices`: each value, named by the text whose key it completes at `{}`."""
    return [app_commands.Choice(name=say(key.format(value)), value=str(value)) for value in values]


async def register(tree: app_commands.CommandTree[Any], db: Database) -> None:
    """Discord limits how often commands may be registered, so it is done only when they have changed."""
    commands = json.dumps(describe_commands(tree), sort_keys=True)
    key, digest = f"commands:{tree.client.application_id}", hashlib.sha256(commands.encode()).hexdigest()
    async with db.read() as session:
        if await recall(session, key) == digest:
            return
    await tree.sync()
    async with db.write() as session:
        await remember(session, key, digest)
    log.info("Registered the slash commands")
