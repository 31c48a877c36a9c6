"""Where the table's message goes, and what a restart sends."""

from bot.delivery.board import BURIED_UNDER, LONGEST_EDITED
from tests.bot.driving import cheapest_move, dealt, waited_for
from tests.bot.faults.lockstep import kill_and_restart
from tests.bot.faults.looking import tables_shown


async def test_a_buried_table_moves_down_at_the_next_move(world):
    members = await dealt(world)
    old = world.table()
    for _ in range(BURIED_UNDER - 1):
        await members[0].actor.send(world.channel, "chat")
    await cheapest_move(waited_for(members)[0])
    assert world.table().id == old.id

    await members[0].actor.send(world.channel, "chat")
    await cheapest_move(waited_for(members)[0])
    assert [seen.id for seen in tables_shown(world)] == [world.latest().id]


async def test_an_old_table_is_posted_afresh_rather_than_edited(world, wire):
    members = await dealt(world, 2, turn="2h")
    old = world.table()
    await world.env.advance_time(LONGEST_EDITED + 1)
    wire.requests.clear()
    await cheapest_move(waited_for(members)[0])
    (new,) = tables_shown(world)
    assert new.id != old.id
    assert not wire.sent_to(world.channel, "PATCH")


async def test_a_restart_sends_nothing_and_spreads_the_warnings_out(world, wire):
    channels = [world.guild.create_text_channel(f"room-{number}") for number in range(5)]
    for channel in channels:
        await dealt(world, 2, channel=channel)
    wire.requests.clear()
    await kill_and_restart(world, downtime=600)
    await world.env.advance_time(40)
    assert [request.path for request in wire.requests if "/channels/" in request.path] == []
    await world.env.advance_time(10)
    assert len({request.at for channel in channels for request in wire.sent_to(channel)}) == len(channels)
