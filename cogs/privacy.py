"""`/cmo privacy`, and the background work that keeps its promises."""

from discord import Interaction, app_commands

from bot.client import OnionBot
from bot.handlers.community import privacy as handlers
from bot.keeping.eraser import Eraser
from bot.keeping.sweeper import Sweeper
from bot.serving import serve
from bot.text import say


@app_commands.command(description=say("privacy.command"))
async def privacy(interaction: Interaction[OnionBot]) -> None:
    await serve(interaction, handlers.show)


async def setup(bot: OnionBot) -> None:
    eraser, sweeper = Eraser(bot), Sweeper(bot)
    bot.offer([privacy], handlers.handlers(eraser))
    bot.tables.on_round_end.append(eraser.carry_on)
    bot.add_listener(eraser.start, "on_ready")
    bot.add_listener(sweeper.start, "on_ready")
    bot.add_listener(sweeper.removed, "on_guild_remove")
    bot.add_listener(sweeper.joined, "on_guild_join")
