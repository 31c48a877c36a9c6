"""What is done in one server takes the same work however many other servers there are.

Work is counted in lines run, in the parts that keep track of tables, tournaments and channels.
"""

import sys
from pathlib import Path

import discord

import bot

NEIGHBOURS = 12
PARTS = (
    *("tables/service", "tables/lost_channels", "tables/running"),
    *("tournaments/service", "tournaments/director", "community"),
)
COUNTED = (discord.state.__file__, *(str(Path(bot.__file__).parent / part) for part in PARTS))


async def lines_run(work):
    lines, before = [0], sys.gettrace()

    def count(frame, event, _):
        lines[0] += event == "line"
        return count if frame.f_code.co_filename.startswith(COUNTED) else None

    sys.settrace(count)
    try:
        await work
    finally:
        sys.settrace(before)
    return lines[0]


async def moderator_of_a_new_server(world):
    channel = world.env.create_guild("Another").create_text_channel("cards")
    member = world.member("Ada", moderator=True, channel=channel)
    await world.env.settle()
    await member.slash("tournament create", name="Games night")
    return member


async def open_and_void_a_table(world, member):
    await member.slash("start")
    await member.press(await member.slash("cmo-admin void"), "Void")


async def sign_up(world, member):
    await member.slash("tournament join")


async def cancel_a_tournament(world, member):
    await member.press(await member.slash("tournament cancel"), "Cancel")


async def erase(world, member):
    await member.press(await member.slash("privacy"), "Erase")
    await member.press(member.latest_private, "Erase")


async def come_back_from_an_outage(world, member):
    world.bot.dispatch("guild_available", world.bot.get_guild(member.channel.guild.id))
    await world.env.settle()


async def delete_a_channel(world, member):
    await world.bot.on_guild_channel_delete(world.bot.get_guild(member.channel.guild.id).channels[0])


async def delete_a_message(world, member):
    said = {"id": 1, "channel_id": member.channel.id, "guild_id": member.channel.guild.id}
    await world.bot.on_raw_message_delete(discord.RawMessageDeleteEvent(said))


async def test_no_command_or_event_looks_through_other_servers(world):
    deeds = (
        delete_a_message,
        delete_a_channel,
        come_back_from_an_outage,
        open_and_void_a_table,
        sign_up,
        cancel_a_tournament,
        erase,
    )

    async def work_of_each():
        """The second time, since the first may do what is needed only once."""
        for _ in range(2):
            member = await moderator_of_a_new_server(world)
            work = {deed.__name__: await lines_run(deed(world, member)) for deed in deeds}
        return work

    alone = await work_of_each()
    for _ in range(NEIGHBOURS):
        await (await moderator_of_a_new_server(world)).slash("start")
    crowded = await work_of_each()
    assert [name for name in alone if not 0 < crowded[name] < alone[name] + NEIGHBOURS] == []
