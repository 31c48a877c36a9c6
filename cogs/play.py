"""Commands for someone with cards in their hand."""

from discord import Interaction, app_commands

from bot.call import Call
from bot.client import OnionBot
from bot.handlers import playing, preferences, typed_moves
from bot.handlers.visit import visit_here
from bot.serving import serve
from bot.text import say


@app_commands.command(description=say("commands.hand"))
async def hand(interaction: Interaction[OnionBot]) -> None:
    await serve(interaction, visit_here, playing.show_hand)


@app_commands.command(description=say("commands.play.about"))
@app_commands.describe(move=say("commands.play.move"))
async def play(interaction: Interaction[OnionBot], move: str) -> None:
    await serve(interaction, typed_moves.play, move)


@play.autocomplete("move")
async def legal_moves(interaction: Interaction[OnionBot], typed: str) -> list[app_commands.Choice[str]]:
    found = typed_moves.suggestions(Call(interaction), typed)
    return [app_commands.Choice(name=label, value=value) for label, value in found]


@app_commands.command(description=say("commands.prefs"))
async def prefs(interaction: Interaction[OnionBot]) -> None:
    await serve(interaction, preferences.show)


async def setup(bot: OnionBot) -> None:
    bot.offer([hand, play, prefs], playing.HANDLERS, preferences.HANDLERS)
