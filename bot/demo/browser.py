"""`cmo demo`: a table against computers, played in the browser through the simulator's preview."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import simcord
import typer

from bot.demo.world import instant_settings, simulated
from bot.ui.text import say
from data import players
from data.ids import UserId

COMPUTERS = 2


@asynccontextmanager
async def served(database: Path, seed: int | None) -> AsyncIterator["simcord.Preview"]:
    """A lobby that is ready to deal, on a loopback address."""
    async with simulated(instant_settings(database), seed) as world:
        you = world.member(say("demo.you"), moderator=True)
        # The preview shows one channel, so the hand has to be in it.
        async with world.bot.db.write() as session:
            await players.change_preferences(session, UserId(you.id), by_dm=False)
        opened = await you.slash("start")
        world.env.backend.delete_message(world.channel.id, opened.id)
        for _ in range(COMPUTERS):
            await you.press(world.table(), say("lobby.button.computer"))
        async with world.env.preview(world.channel, viewers=[you.actor], layout="channel") as preview:
            yield preview


async def play(database: Path, seed: int | None, *, open_browser: bool) -> None:
    async with served(database, seed) as preview:
        typer.echo(say("demo.open", url=preview.url))
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
