"""Slash commands: each reads its arguments, makes one call and answers. Every module here is loaded."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

from discord import Interaction

from bot.client import OnionBot
from bot.discord_io.request import Request
from bot.tables.requests import TableHandler, WhichTable, handle_here
from engine.game import State

_Arguments = ParamSpec("_Arguments")


async def serve(
    interaction: Interaction[OnionBot],
    handler: Callable[Concatenate[Request, _Arguments], Awaitable[None]],
    /,
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> None:
    await interaction.client.router.serve(interaction, handler, *args, **kwargs)


async def serve_at_table(
    interaction: Interaction[OnionBot],
    game: str,
    handler: TableHandler[State],
    meant: WhichTable = WhichTable.OWN,
) -> None:
    await serve(interaction, handle_here, interaction.client.running, game, handler, meant)
