"""Every use of what discord.py does not document. Each has a test, to be run before raising its version.

`python -m benchmarks.internals` measures what the first five save. The rest have no public equivalent.
The heartbeat needs a real socket, so its test is in tests/process/test_silence.py.
"""

import asyncio
from time import monotonic
from typing import Any, ClassVar

import aiohttp
import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route
from msgspec import Struct
from yarl import URL

BUCKET_SWEEP_SECONDS = 60


def sweep_buckets_seldom(client: discord.Client) -> None:
    """discord.py looks through every channel's rate limits for expired ones each time that it adds one."""
    sweep, due = client.http._try_clear_expired_ratelimits, 0.0

    def sweep_if_due() -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + BUCKET_SWEEP_SECONDS
            sweep()

    client.http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]


class Components(Struct, frozen=True):
    """A message's components as Discord's JSON, to be passed as its `view`.

    discord.py's own views are made to handle presses. They are slow to build, and full of reference cycles.
    """

    json: list[dict[str, Any]]
    framed: bool
    """Whether they are the whole message, which Discord calls components v2."""

    __discord_ui_view__: ClassVar[bool] = True
    timeout: ClassVar[None] = None

    def to_components(self) -> list[dict[str, Any]]:
        return self.json

    def has_components_v2(self) -> bool:
        return self.framed

    def is_finished(self) -> bool:
        """Presses are routed by their ids, so discord.py need not keep it."""
        return True

    def is_dispatchable(self) -> bool:
        return False


class Upload(discord.File):
    def close(self) -> None:
        super().close()
        # discord.py leaves the buffer open and referring to itself, where only a full collection finds it.
        self.fp.close()


def own_response(interaction: discord.Interaction) -> discord.InteractionResponse:
    """`interaction.response` makes a cycle, which keeps an old press in memory until a full collection."""
    return discord.InteractionResponse(interaction)


def forget_message(interaction: discord.Interaction) -> None:
    """For a press that is kept for its token: the parsed message is most of its weight."""
    interaction.message = None


def socket_of(client: discord.AutoShardedClient, shard_id: int) -> DiscordWebSocket | None:
    """None on a simulator, which has no line to lose."""
    shard = client.get_shard(shard_id)
    return shard._parent.ws if shard and isinstance(shard._parent.ws, DiscordWebSocket) else None


async def heartbeat_answered(socket: DiscordWebSocket, seconds: float) -> bool:
    """Send one out of turn. Its answer comes behind every press that was already on its way."""
    if (heart := socket._keep_alive) is None:
        return False
    last_answer = heart._last_ack
    try:
        async with asyncio.timeout(seconds):
            await socket.send_heartbeat(heart.beat())
            while heart._last_ack == last_answer:  # noqa: ASYNC110 (discord.py has no event for it)
                await asyncio.sleep(0.05)
    except (OSError, discord.ConnectionClosed):
        return False
    return True


async def describe_commands(
    tree: app_commands.CommandTree[Any], translator: app_commands.Translator
) -> list[dict[str, Any]]:
    """As they would be sent to Discord."""
    return [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]


async def shards_and_logins(client: discord.Client) -> tuple[int, discord.SessionStartLimits]:
    """The public call leaves out how many shards Discord recommends."""
    shards, _, logins = await client.http.get_bot_gateway()
    return shards, discord.SessionStartLimits(**logins)


def hush_about_voice() -> None:
    """discord.py warns that the libraries for voice are missing, though the bot has no use for them."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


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
