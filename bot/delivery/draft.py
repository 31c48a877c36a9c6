"""A screen on its way out to one message."""

from collections.abc import Callable
from typing import Any

import discord

from bot import render
from bot.delivery.likeness import Likeness
from bot.screens.model import Screen

Render = Callable[[], Screen | None]
"""What a message should show now. None is no message."""


class Draft:
    def __init__(self, screen: Screen, source: object = None) -> None:
        self.screen = screen
        self.source = source
        self.likeness = Likeness.of(screen)
        self._drawn: list[discord.File] = []

    @classmethod
    def of(cls, wanted: Render, source: object, replacing: "Draft | None" = None) -> "Draft | None":
        screen = wanted()
        if screen is None:
            return None
        draft = cls(screen, source)
        if replacing and draft.likeness.shares_picture(replacing.likeness):
            draft._drawn = replacing._drawn
        return draft

    async def draw_ahead(self) -> None:
        self._drawn = await render.picture_files(self.screen)

    async def to_send(self) -> dict[str, Any]:
        return {**render.message_parts(self.screen), "files": await self._files()}

    async def to_edit(self, shown: Likeness) -> dict[str, Any]:
        """A picture that the message has already is not uploaded again."""
        if self.likeness.shares_picture(shown):
            return render.message_parts(self.screen)
        return {**render.message_parts(self.screen), "attachments": await self._files()}

    async def _files(self) -> list[discord.File]:
        # discord.py closes a file once it has been sent.
        drawn, self._drawn = self._drawn, []
        return drawn or await render.picture_files(self.screen)
