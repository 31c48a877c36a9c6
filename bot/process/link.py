"""The line to Discord: where it leads, how often it may be opened, and why it failed."""

from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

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


class _OneAddress(aiohttp.TCPConnector):
    """Refuses any other, whatever a redirect or a gateway's answer says."""

    def __init__(self, address: URL) -> None:
        super().__init__(limit=0)
        self._address = address

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Any:
        if (req.url.host, req.url.port) != (self._address.host, self._address.port):
            raise ConnectionRefusedError(f"{req.url.origin()} is not the address in CMO_DISCORD_API")
        return await super().connect(req, *args, **kwargs)


def use_stand_in(client: discord.Client, address: str) -> None:
    """Call it before logging in. It holds for the whole process."""
    Route.BASE = f"{address}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(address).with_scheme("ws") / "gateway"
    client.http.connector = _OneAddress(URL(address))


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
    if isinstance(error, discord.HTTPException):
        return f"Discord answered with HTTP {error.status}: {' '.join(error.text.split())[:200]}"
    if isinstance(error, discord.ConnectionClosed):
        return f"Discord closed the connection for good, with code {error.code}."
    return f"Cannot reach Discord: {str(error) or type(error).__name__}"
