"""A screen on its way out to one message."""

from typing import Any

import discord

from bot.discord_io import render
from bot.lull import Lull
from bot.ui.screens import Screen


class Draft:
    def __init__(self, screen: Screen, lull: Lull, replacing: "Draft | None" = None) -> None:
        self.screen = screen
        self.digests = screen.digests
        self._lull = lull
        same_picture = replacing is not None and self.digests.shares_picture(replacing.digests)
        self._drawn: list[discord.File] = replacing._drawn if replacing and same_picture else []

    async def draw_ahead(self) -> None:
        self._drawn = await render.picture_files(self.screen)

    async def to_send(self) -> dict[str, Any]:
        return await self._parts(files=await self._files())

    async def to_edit(self, *, keeping_picture: bool) -> dict[str, Any]:
        return await (self._parts() if keeping_picture else self._parts(attachments=await self._files()))

    async def _parts(self, **uploads: list[discord.File]) -> dict[str, Any]:
        """All the drafts that are ready go out together."""
        await self._lull.wait()
        return render.message_parts(self.screen) | uploads

    async def _files(self) -> list[discord.File]:
        # discord.py closes a file once it has been sent.
        drawn, self._drawn = self._drawn, []
        return drawn or await render.picture_files(self.screen)
