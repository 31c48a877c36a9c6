"""A post that must appear in a channel once, through lost answers, restarts and restored backups.

Its sender notes the time before each send, and asks `is_there` before making another.
"""

from collections.abc import Callable
from datetime import UTC, datetime

import discord
from msgspec import Struct

from bot.discord_io import errors, permissions, render
from bot.discord_io.api import DiscordApi
from bot.discord_io.pacer import Priority
from bot.now import now
from bot.ui.controls import Control
from bot.ui.screens import Screen
from data.database import Database, recall
from data.ids import ChannelId, ServerId

NONCE_SECONDS = 120
"""Discord remembers a nonce for "a few minutes"."""
CLOCKS_DIFFER_BY = 10


class Post(Struct, frozen=True):
    server_id: ServerId
    channel_id: ChannelId
    mark: Control
    """A button that it has, and no other message in the channel does."""
    due_at: float
    tried_at: float | None
    """When a send began that may have arrived."""

    @property
    def nonce(self) -> str:
        return render.nonce(f"{self.channel_id}:{self.mark}")


async def is_there(api: DiscordApi, db: Database, post: Post) -> bool:
    """Where there is no telling, one that may have arrived is taken to have."""
    since = max(post.tried_at or 0, post.due_at) - CLOCKS_DIFFER_BY
    channel = api.cached(post.server_id, post.channel_id)
    held = permissions.held_in(channel)
    if held is None or held.read_message_history:
        found = await _look_for(api, post, since)
        # Without that permission Discord gives no messages and no error.
        if found or held:
            return found
    if post.nonce in api.sends_heard:
        return api.sends_heard[post.nonce]
    async with db.read() as session:
        restored = float(await recall(session, "restored_at") or 0) >= post.due_at
    forgotten = post.tried_at is not None and now() - post.tried_at > NONCE_SECONDS
    return (restored or forgotten) and _last_message_at(channel) >= since


async def send(api: DiscordApi, post: Post, wanted: Callable[[], Screen]) -> None:
    """`wanted` asks `api.may_attach` whether it may have a picture."""
    api.listen_for(post.nonce)
    try:
        await api.uploads.or_in_words(
            post.server_id,
            post.channel_id,
            wanted,
            lambda shown: api.post(post.channel_id, shown(), post.nonce),
        )
    except discord.NotFound as error:
        # That is the answer to the nonce of a message that arrived and has been deleted.
        if error.code != errors.MESSAGE_GONE:
            raise


async def _look_for(api: DiscordApi, post: Post, since: float) -> bool:
    """Among the first hundred messages since then."""
    await api.pacer.turn(Priority.UPKEEP)
    async for message in api.channel(post.channel_id).history(after=datetime.fromtimestamp(since, UTC)):
        if api.is_ours(message) and str(post.mark) in render.control_ids(message):
            return True
    return False


def _last_message_at(channel: object) -> float:
    """The gateway tells even a bot that may not read it. Now, for a channel that it has not told of."""
    if not isinstance(channel, discord.TextChannel | discord.Thread | discord.VoiceChannel):
        return now()
    return discord.utils.snowflake_time(channel.last_message_id or 0).timestamp()
