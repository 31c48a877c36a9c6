"""The time."""

from discord import utils


def now() -> float:
    """The bot's one clock, in Unix seconds. It is discord.py's, which a simulator can move."""
    return utils.utcnow().timestamp()
