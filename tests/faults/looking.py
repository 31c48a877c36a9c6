"""What the fault tests keep asking of a world."""

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.bot.driving import live_table, player_id, state, wallet

GRANT = 5000


def tables_shown(world, channel=None):
    return [seen for seen in world.messages(channel) if seen.labels("manage")]


def saying(world, words, channel=None):
    return [seen for seen in world.messages(channel) if words in seen.text]


def wallets(members):
    return [wallet(member) for member in members]


def seat(member):
    return state(member.world, member.channel).round.seat(player_id(member))


def missed(world, channel=None):
    return [member.missed for member in state(world, channel).members]


def time_left(world, channel=None):
    return live_table(world, channel).record.deadline - world.env.now().timestamp()


async def run_out(world, channel=None):
    await world.env.advance_time(time_left(world, channel) + 0.01)


async def deny(world, *permissions):
    """Take these from the bot in the channel, and give back any others."""
    backend, denied = world.env.backend, discord.Permissions(**dict.fromkeys(permissions, True))
    backend.set_overwrite(
        world.channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, deny=denied.value)
    )
    await world.env.settle()


async def announce(world, event, *args):
    """A gateway event that the simulator has no way to cause."""
    with world.env._bot_scope():
        world.bot.dispatch(event, *args)
    await world.env.settle()
