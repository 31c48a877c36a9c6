"""Describing slash commands to Discord."""

import hashlib
import json
import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

from discord import app_commands

from bot.text import say
from data.database import recall, remember

if TYPE_CHECKING:
    from bot.client import OnionBot

log = logging.getLogger(__name__)


def described(command: str, *options: str) -> dict[str, str]:
    """For `app_commands.describe`: each option's text, from under the command's key."""
    return {option: say(f"{command}.{option}") for option in options}


def named(key: str, values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """For `app_commands.choices`: each value, named by the text whose key it completes at `{}`."""
    return [app_commands.Choice(name=say(key.format(value)), value=str(value)) for value in values]


async def register(bot: "OnionBot") -> None:
    """Discord limits how often commands may be registered, so it is done only when they have changed."""
    commands = json.dumps([command.to_dict(bot.tree) for command in bot.tree.get_commands()], sort_keys=True)
    key, digest = f"commands:{bot.application_id}", hashlib.sha256(commands.encode()).hexdigest()
    async with bot.db.read() as session:
        if await recall(session, key) == digest:
            return
    await bot.tree.sync()
    async with bot.db.write() as session:
        await remember(session, key, digest)
    log.info("Registered the slash commands")
