"""The line to Discord: how often it may be opened, and why it failed."""

from datetime import UTC, datetime

import aiohttp
import discord

PORTAL = "https://discord.com/developers/applications"
FAILURES = (
    discord.LoginFailure,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    aiohttp.ClientError,
    OSError,
)
FREE_SHARE = 0.1
"""Of the day's logins, the share that may be used with no waiting."""
SPARE_LOGINS = 20
"""Left for discord.py's own reconnections."""
_AUTHENTICATION_FAILED = 4004


def login_delay(total: int, remaining: int, reset_seconds: float, shards: int) -> float:
    """Discord resets a token that logs in too often, so a restart loop must make the rest last the day."""
    if total - remaining < total * FREE_SHARE:
        return 0
    return reset_seconds / max((remaining - SPARE_LOGINS) // shards, 1)


def is_wrong_token(error: BaseException) -> bool:
    return isinstance(error, discord.LoginFailure) or (
        isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
    )


def explain(error: BaseException) -> str:
    """One of `FAILURES` as a line for the operator."""
    if is_wrong_token(error):
        return (
            f"Discord refused DISCORD_TOKEN. Make a new one at {PORTAL}: your application, Bot, Reset Token."
        )
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return explain(error.__cause__)
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"Discord's certificate was not trusted: {error.certificate_error}. A wrong clock does that, "
            f"and this machine's says {datetime.now(UTC):%Y-%m-%d %H:%M} UTC."
        )
    if isinstance(error, discord.HTTPException):
        return f"Discord answered with HTTP {error.status}: {' '.join(error.text.split())[:200]}"
    if isinstance(error, discord.ConnectionClosed):
        return f"Discord closed the connection for good, with code {error.code}."
    return f"Cannot reach Discord: {str(error) or type(error).__name__}"
