"""The line to Discord: whom it trusts, how often it may be opened, and why it failed."""

import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import aiohttp
import certifi
import discord

from bot.discord_io import internals
from bot.now import reading_dates, true_time

PORTAL = "https://discord.com/developers/applications"
STATUS_PAGE = "https://discordstatus.com"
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
LOGIN_SECONDS = 60
_AUTHENTICATION_FAILED = 4004


def trusted() -> ssl.SSLContext:
    """The system's authorities, and Mozilla's. python.org's macOS build comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def connector() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(limit=0, ssl=trusted())


@asynccontextmanager
async def command_client(stand_in: str | None) -> AsyncIterator[discord.Client]:
    """For a command that asks Discord something. It never opens the gateway, and so uses no login."""
    internals.hush_about_voice()
    true_time.forget()
    intents = discord.Intents(guilds=True)
    async with discord.Client(intents=intents, connector=connector(), http_trace=reading_dates()) as client:
        if stand_in:
            internals.use_stand_in(client, stand_in)
        yield client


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
            f"Discord's certificate was not trusted: {error.certificate_error}. The likely causes are "
            f"a wrong clock (this machine's says {datetime.now(UTC):%Y-%m-%d %H:%M} UTC); "
            "a proxy, antivirus program or Wi-Fi login page in the way (set SSL_CERT_FILE to a proxy's "
            "certificate); or missing or old root certificates (pip install --upgrade certifi, or with "
            "python.org's Python on macOS, run its Install Certificates.command)."
        )
    if isinstance(error, discord.HTTPException):
        answer = f"Discord answered with HTTP {error.status}: {' '.join(error.text.split())[:200]}"
        if error.status >= 500:
            return f"{answer.rstrip('.: ')}. Try again in a few minutes. {STATUS_PAGE} lists its outages."
        return answer
    if isinstance(error, discord.ConnectionClosed):
        return f"Discord closed the connection for good, with code {error.code}."
    return f"Cannot reach Discord: {str(error) or type(error).__name__}. Check the network, and try again."
