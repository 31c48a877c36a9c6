"""A stand-in for a screen that lists someone's games, and presses their controls."""

from bot.tables.own_games import own_games
from tests.faults.shown import press_old


async def games_of(member, server_id=None):
    bot = member.world.bot
    return await own_games(bot.db, bot.running, member.id, server_id)


async def press_at_home(member, target):
    """As if it were a button on a message of their own. Returns what they then see."""
    home = await member.slash("help")
    home.buttons["Made up"] = str(target)
    await press_old(member, home, "Made up")
    return member.latest_private
