"""Where Discord has refused a picture, and sending the same screen again in words."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.discord_io import errors
from bot.discord_io.pacer import Cooldowns
from bot.ui.screens import Screen
from data.ids import ChannelId, ServerId

IN_WORDS_FOR = 3600
"""Then a picture is tried again, since no event says that a limit has been lifted."""

_T = TypeVar("_T")


class Uploads:
    def __init__(self) -> None:
        self._refused = Cooldowns(IN_WORDS_FOR)
        """Servers and channels, whose ids cannot clash."""

    def refused_in(self, server_id: ServerId | None, channel_id: ChannelId) -> bool:
        return (server_id or channel_id) in self._refused or channel_id in self._refused

    async def or_in_words(
        self,
        server_id: ServerId | None,
        channel_id: ChannelId,
        wanted: Callable[[], Screen | None],
        send: Callable[[], Awaitable[_T]],
    ) -> _T:
        """`send` sends what `wanted` gives, which must leave its picture out wherever uploads are refused."""
        try:
            return await send()
        except discord.HTTPException as error:
            if error.code == errors.UPLOADS_LIMITED:
                self._refused.start(server_id or channel_id)
            elif error.code == errors.MISSING_PERMISSION and (shown := wanted()) and shown.image:
                # The gateway did not foresee it, so see whether the picture was the trouble.
                self._refused.start(channel_id)
            else:
                raise
        try:
            return await send()
        except discord.Forbidden:
            self._refused.end(channel_id)
            raise
