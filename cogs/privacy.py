"""`/cmo privacy`."""

from discord import Interaction, app_commands

from bot.client import OnionBot
from bot.community.handlers import privacy as handlers
from bot.ui.text import say
from cogs import serve


@app_commands.command(description=say("privacy.command"))
async def privacy(interaction: Interaction[OnionBot]) -> None:
    await serve(interaction, handlers.show)


async def setup(bot: OnionBot) -> None:
    bot.offer([privacy], handlers.handlers(bot.eraser))
