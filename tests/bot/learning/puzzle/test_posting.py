"""The daily post."""

import pytest

from bot.demo.world import answer_to
from tests.bot.community.doing import DAY
from tests.bot.learning.puzzle.doing import OBVIOUS, next_day, offered, play, rigged
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import deny
from tests.faults.wire import LOST, UNAVAILABLE


async def begin_posting(world):
    mod = world.member("Mod", moderator=True)
    await rigged(world)
    assert f"<#{world.channel.id}>" in (await mod.slash("cmo-admin puzzle", channel=world.channel)).text
    assert len(world.messages()) == 1


async def test_each_day_has_one_post_with_yesterdays_answer_and_solvers(world):
    await begin_posting(world)
    ada = world.member("<@1> Ada")
    await play(ada)
    await play(world.member("Bert"), OBVIOUS)
    assert not world.latest().pictures
    await next_day(world)
    await world.restart()
    _, post = world.messages()
    assert "Solved by 1 of 2" in post.text
    assert "Ada" in post.text
    assert "Bert" not in post.text
    assert "<@1>" not in post.text
    assert "Bagel: king of diamonds" in post.pictures[0]["description"]
    assert len(offered(answer_to(await ada.press(post, "Today's hand")))) == 10
    assert "queen of coins" in answer_to(await ada.press(post, "In words")).text


async def test_downtime_makes_one_late_post_and_setting_it_again_makes_none(world, mod):
    await begin_posting(world)
    await kill_and_restart(world, 3 * DAY)
    await world.env.settle()
    assert len(world.messages()) == 2
    assert "The answer for" in world.latest().text
    await mod.slash("cmo-admin puzzle", off=True)
    await mod.slash("cmo-admin puzzle", channel=world.channel)
    await mod.slash("cmo-admin puzzle", off=True)
    await next_day(world)
    assert len(world.messages()) == 2


@pytest.mark.parametrize("trouble", [LOST, UNAVAILABLE])
@pytest.mark.parametrize("downtime", [0, 3600])
async def test_a_send_in_doubt_ends_as_one_post(world, wire, trouble, downtime):
    await begin_posting(world)
    wire.spoil("POST", "/channels/*/messages", trouble, times=1)
    await next_day(world)
    if downtime:
        await kill_and_restart(world, downtime)
    await world.env.advance_time(200)
    assert len(world.messages()) == 2


async def test_a_missing_permission_is_named_when_set_and_waited_out_later(world, mod, wire):
    await begin_posting(world)
    await deny(world, "send_messages")
    assert "Send Messages" in (await mod.slash("cmo-admin puzzle", channel=world.channel)).text
    asked = len(wire.sent_to(world.channel))
    await next_day(world)
    assert len(wire.sent_to(world.channel)) == asked
    await deny(world, "attach_files")
    await world.env.advance_time(3600)
    _, post = world.messages()
    assert "queen of coins" in post.text
    assert not post.pictures


async def test_a_deleted_channel_turns_the_post_off(world):
    await begin_posting(world)
    mod = world.member("Mia", moderator=True, channel=world.guild.create_text_channel("other"))
    world.env.backend.delete_channel(world.channel.id)
    await next_day(world)
    assert "posted in: nowhere" in (await mod.slash("cmo-admin puzzle")).text
