"""The daily post and a season's result appear once, even where the bot may not read the channel."""

import pytest

from tests.bot.community.seasons import award, jump, left_of_month, results
from tests.bot.learning.puzzle.doing import next_day, play
from tests.bot.learning.puzzle.test_posting import begin_posting
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import deny
from tests.faults.wire import LOST, UNAVAILABLE

HOUR = 3600


@pytest.fixture(params=["daily", "season"])
async def due(request, world):
    """Two steps: one that makes the post fall due, and one that counts it."""

    async def arrange():
        if request.param == "daily":
            await begin_posting(world)
            return lambda: next_day(
                world
            ), lambda: sum("Today's hand" in one.buttons for one in world.messages()) - 1
        members = [world.member(name) for name in ("Ada", "Bert", "Cleo", "Dot")]
        await jump(world, left_of_month() - 60)
        await award(world, *members)
        return lambda: jump(world, 61), lambda: len(results(world))

    return arrange


async def chat(world):
    await world.member("Gossip").actor.send(world.channel, "chat")


@pytest.mark.parametrize("trouble", [LOST, UNAVAILABLE])
async def test_a_send_in_doubt_through_a_long_outage_ends_as_one_post(world, wire, due, trouble):
    fall_due, count = await due()
    await deny(world, "read_message_history")
    wire.spoil("POST", "/channels/*/messages", trouble, times=1)
    wire.spoil("POST", "/channels/*/messages", UNAVAILABLE)
    await fall_due()
    await chat(world)
    await world.env.advance_time(600)
    wire.mend()
    await world.env.advance_time(120)
    assert count() == 1


@pytest.mark.parametrize("downtime", [5, HOUR])
@pytest.mark.parametrize("trouble", [LOST, UNAVAILABLE])
async def test_a_send_in_doubt_at_a_restart_ends_as_one_post(world, wire, due, trouble, downtime):
    fall_due, count = await due()
    await deny(world, "read_message_history")
    wire.spoil("POST", "/channels/*/messages", trouble, times=1)
    await fall_due()
    await kill_and_restart(world, downtime)
    await world.env.advance_time(200)
    assert count() == 1


async def test_a_backup_from_before_the_post_does_not_repeat_it(world, watch):
    await begin_posting(world)
    await deny(world, "read_message_history")

    def restore():
        watch.connection.execute("UPDATE puzzle_posts SET posted_on = NULL, due_at = 0")
        watch.connection.execute("INSERT INTO meta VALUES ('restored_at', ?)", (world.env.now().timestamp(),))

    await kill_and_restart(world, 600, restore)
    await world.env.advance_time(200)
    assert len(world.messages()) == 1
    await next_day(world)
    assert len(world.messages()) == 2


async def test_where_uploads_are_limited_the_daily_post_is_in_words(world, wire):
    await begin_posting(world)
    await play(world.member("Ada"))
    wire.uploads_limited = True
    await next_day(world)
    _, post = world.messages()
    assert ("queen of coins" in post.text, post.pictures) == (True, [])
