"""Commands that look back at finished rounds."""

from discord import Interaction, app_commands

from bot.client import OnionBot
from bot.handlers.community import boards
from bot.serving import serve
from bot.text import say
from data.records.boards import Board
from data.records.periods import Period


@app_commands.command(description=say("boards.command.about"))
@app_commands.describe(**{name: say(f"boards.command.{name}") for name in ("by", "period", "public")})
@app_commands.choices(
    by=[app_commands.Choice(name=say(f"boards.board.{one}.name"), value=one.value) for one in Board],
    period=[app_commands.Choice(name=say(f"boards.period.{one}"), value=one.value) for one in Period],
)
async def leaderboard(
    interaction: Interaction[OnionBot],
    by: str = Board.WEALTH.value,
    period: str = Period.ALL.value,
    public: bool = False,
) -> None:
    await serve(interaction, boards.show, Board(by), Period(period), public=public)


async def setup(bot: OnionBot) -> None:
    bot.offer([leaderboard], boards.HANDLERS)
