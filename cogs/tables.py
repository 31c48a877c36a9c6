"""Commands that open, join, leave and stop tables."""

from discord import Interaction, app_commands

from bot.client import OnionBot
from bot.handlers import hosting, opening, seats
from bot.handlers.visit import visit_here
from bot.serving import serve
from bot.slash import described, named
from bot.text import say
from engine.computer.characters import Strength
from engine.rules import PRESETS


@app_commands.command(description=say("commands.start.about"))
@app_commands.describe(**described("commands.start", "preset", "stake", "limit", "purse", "turn"))
@app_commands.choices(preset=named("settings.preset.{}.name", PRESETS))
async def start(
    interaction: Interaction[OnionBot],
    preset: str | None = None,
    stake: str | None = None,
    limit: str | None = None,
    purse: str | None = None,
    turn: str | None = None,
) -> None:
    await serve(interaction, opening.start, preset, stake, limit, purse, turn)


@app_commands.command(description=say("commands.practice.about"))
@app_commands.describe(
    opponents=say("commands.practice.opponents"),
    strength=say("commands.practice.strength"),
    preset=say("commands.start.preset"),
)
@app_commands.choices(
    preset=named("settings.preset.{}.name", PRESETS),
    strength=named("computers.strength.{}", Strength),
)
async def practice(
    interaction: Interaction[OnionBot],
    opponents: app_commands.Range[int, 1, 6] = 2,
    strength: str = Strength.STEADY.value,
    preset: str | None = None,
) -> None:
    await serve(interaction, opening.practice, opponents, Strength(strength), preset)


@app_commands.command(description=say("commands.join"))
async def join(interaction: Interaction[OnionBot]) -> None:
    await serve(interaction, visit_here, seats.join)


@app_commands.command(description=say("commands.leave"))
async def leave(interaction: Interaction[OnionBot]) -> None:
    await serve(interaction, visit_here, seats.leave)


@app_commands.command(description=say("commands.stop"))
async def stop(interaction: Interaction[OnionBot]) -> None:
    await serve(interaction, visit_here, seats.stop)


@app_commands.command(description=say("commands.table"))
async def table(interaction: Interaction[OnionBot]) -> None:
    await serve(interaction, visit_here, seats.post_again)


async def setup(bot: OnionBot) -> None:
    bot.offer([start, practice, join, leave, stop, table], opening.HANDLERS, seats.HANDLERS, hosting.HANDLERS)
