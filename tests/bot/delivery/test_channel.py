"""Where the table's message goes, and what a restart sends."""

from bot.delivery.channel import BURIED_UNDER, LONGEST_EDITED
from engine.round.actions import Ask
from engine.round.state import Phase
from tests.bot.driving import asking, cheapest_move, dealer, dealt, play_until, waited_for
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import tables_shown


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


async def test_a_restart_edits_each_table_once_and_spreads_that_and_the_reminders_out(world, wire):
    channels = [world.guild.create_text_channel(f"room-{number}") for number in range(5)]
    for channel in channels:
        await dealt(world, 2, channel=channel)
    wire.requests.clear()
    await kill_and_restart(world, downtime=600)
    for method, seconds in (("PATCH", 19), ("POST", 10)):
        await world.env.advance_time(seconds)
        sent = [request for channel in channels for request in wire.sent_to(channel)]
        assert [request.method for request in sent] == [method] * len(channels)
        assert len({request.at for request in sent}) == len(channels)
        wire.requests.clear()


async def test_the_first_move_after_a_restart_redraws_nothing_and_leaves_other_hands_alone(world, wire):
    members = await dealt(world)
    await play_until(members, lambda table: table.round.phase is Phase.SECOND_DEAL)
    await play_until(members, asking(Ask.BET))
    await cheapest_move(waited_for(members)[0])
    mover, _ = waited_for(members)
    pictures = uploads(world, members)
    await kill_and_restart(world)
    wire.requests.clear()

    await cheapest_move(mover)
    assert uploads(world, members) == pictures
    assert len(wire.sent_to(world.channel, "PATCH")) == 1
    assert not wire.sent_to(dealer(members).actor.user.dm_channel)


async def test_a_receipt_from_before_the_last_move_is_not_trusted(world, watch):
    members = await dealt(world)
    pictures = uploads(world, members)[1:]
    await kill_and_restart(
        world, meanwhile=lambda: watch.connection.execute("UPDATE deliveries SET version = version - 1")
    )
    assert not set(map(tuple, pictures)) & set(map(tuple, uploads(world, members)[1:]))


def uploads(world, members):
    """The ids of the pictures on the table and on each DM."""
    messages = [world.table(), *(member.dm for member in members)]
    return [[attachment.id for attachment in seen.message.attachments] for seen in messages]
