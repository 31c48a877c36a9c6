"""Home, and the pages of it that are no other feature's."""

from discord import Interaction, app_commands

from bot.client import OnionBot
from bot.community.handlers import profile
from bot.discord_io.slash import localised
from bot.home.handlers import Home
from bot.home.my_games import MyGames
from bot.home.servers import Servers
from bot.ui.controls import control
from bot.ui.menu import WayOn
from cogs import serve


@app_commands.command(description=localised("home.command"))
async def home(interaction: Interaction[OnionBot]) -> None:
    await serve(interaction, interaction.client.router.dispatch, control(WayOn.HOME))


async def setup(bot: OnionBot) -> None:
    servers = Servers(bot.api, bot.router)
    games = MyGames(bot.running, servers)
    page = Home(servers, games, bot.running, bot.tournaments.parts)
    bot.router.ask_which_server = servers.ask
    bot.offer([home], {WayOn.HOME: page.show, WayOn.MY_GAMES: games.show}, servers.handlers, profile.HANDLERS)
