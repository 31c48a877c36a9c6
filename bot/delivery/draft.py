"""A screen on its way out to one message."""

from typing import Any

import discord

from bot.discord_io import render
from bot.ui.screens import Screen


class Draft:
    def __init__(self, screen: Screen, replacing: "Draft | None" = None) -> None:
        self.screen = screen
        self.digests = screen.digests
        same_picture = replacing is not None and self.digests.shares_picture(replacing.digests)
        self._drawn: list[discord.File] = replacing._drawn if replacing and same_picture else []

    async def draw_ahead(self) -> None:
        self._drawn = await render.picture_files(self.screen)

    async def to_send(self) -> dict[str, Any]:
        return render.message_parts(self.screen) | {"files": await self._files()}

    async def to_edit(self, *, keeping_picture: bool) -> dict[str, Any]:
        uploads = {} if keeping_picture else {"attachments": await self._files()}
        return render.message_parts(self.screen) | uploads

    async def _files(self) -> list[discord.File]:
        # discord.py closes a file once it has been sent.
        drawn, self._drawn = self._drawn, []
        return drawn or await render.picture_files(self.screen)
