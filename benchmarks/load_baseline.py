"""The least that a discord.py bot can do: acknowledge each press. `benchmarks.load` starts it."""

import asyncio

import discord

from bot.discord_io.internals import use_stand_in
from bot.settings import read_settings


class Acknowledger(discord.AutoShardedClient):
    async def on_interaction(self, interaction):
        await interaction.response.defer()


async def main():
    settings = read_settings()
    assert settings.discord_api, "this runs only against the stand-in"
    async with Acknowledger(intents=discord.Intents(guilds=True), max_messages=None) as client:
        use_stand_in(client, settings.discord_api)
        await client.start(settings.token.get_secret_value())


if __name__ == "__main__":
    asyncio.run(main())
