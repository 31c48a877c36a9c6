"""What happens while the bot cannot see is noticed, and costs no player anything."""

import asyncio
from datetime import timedelta
from functools import partial

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.demo.world import answer_to
from bot.tables.clock import RETRY_SECONDS
from bot.tables.membership import EVERYONE_EVERY
from bot.tables.outages import TOO_LATE, Pauses
from engine.game import Status
from tests.bot.driving import (
    cheapest_move,
    dealt,
    finish_round,
    lobby,
    my_hand,
    player_id,
    state,
    waited_for,
)
from tests.faults.lockstep import kill_and_restart, pause
from tests.faults.looking import missed, run_out, saying, time_left
from tests.faults.wire import Trouble


@pytest.mark.parametrize(("late_by", "turns_missed"), [(TOO_LATE - 1, 1), (TOO_LATE + 1, 0), (3600, 0)])
async def test_a_clock_that_fires_late_starts_again(world, late_by, turns_missed):
    await dealt(world, 2)
    await pause(world, time_left(world) + late_by)
    assert missed(world) == [turns_missed] * 2
    assert time_left(world) == pytest.approx(60, abs=1)


@pytest.fixture
def stay_awake(world):
    """Let time pass as in a real process, which keeps noting that it is awake."""

    async def wait(seconds):
        for _ in range(seconds):
            world.bot.outages.pauses.note_awake()
            await world.env.advance_time(1)

    yield wait
    world.bot.outages.pauses = Pauses()


@pytest.mark.parametrize("left", [30, 1, -3])
async def test_a_pause_that_ends_near_the_deadline_costs_no_turn(world, stay_awake, left, caplog):
    await dealt(world, 2)
    await stay_awake(1)
    await pause(world, time_left(world) - left)
    await stay_awake(max(left, 0) + 1)
    assert missed(world) == [0, 0]
    assert time_left(world) == pytest.approx(59, abs=2)
    await stay_awake(62)
    assert missed(world) == [1, 1]
    assert sum("stood still" in line for line in caplog.messages) == 1


async def test_a_pause_long_before_the_deadline_does_not_lengthen_the_turn(world, stay_awake):
    await dealt(world, 2, turn="3m")
    await stay_awake(1)
    await pause(world, 100)
    await stay_awake(81)
    assert missed(world) == [1, 1]


async def test_no_reminder_comes_once_its_deadline_has_passed(world, wire):
    await dealt(world, 2)
    wire.requests.clear()
    await pause(world, time_left(world) + 1)
    assert not wire.sent_to(world.channel, "POST")


async def test_no_turn_runs_out_while_the_gateway_is_silent_and_all_of_it_is_given_back(
    world, monkeypatch, caplog
):
    async def silent(_):
        return False

    await dealt(world, 2)
    with monkeypatch.context() as patched:
        patched.setattr(world.bot.api.heartbeat, "is_alive", silent)
        await world.env.advance_time(300)
    await world.env.advance_time(RETRY_SECONDS + 45)
    assert missed(world) == [0, 0]
    assert sum("not answering" in line for line in caplog.messages) == 1
    await run_out(world)
    assert missed(world) == [1, 1]


async def test_a_computer_whose_worker_keeps_dying_waits_and_does_not_fold(world, watch):
    (ada,) = await lobby(world, 1, turn="1h")
    await ada.press(world.table(), "Add computer")
    watch.worker.deaths = 7
    await ada.press(world.table(), "Deal")
    await cheapest_move(ada)
    assert state(world).round.stage == 0
    await world.env.advance_time(3 * RETRY_SECONDS)
    assert (watch.worker.deaths, state(world).round.stage > 0) == (0, True)


async def leave(member):
    member.world.guild.remove_member(member.actor)


async def time_out(member):
    until = (member.world.env.now() + timedelta(days=7)).isoformat()
    member.world.env.backend.edit_member(member.world.guild.id, member.id, {"timed_out_until": until})


async def hide_the_channel(member):
    denied = discord.Permissions(view_channel=True).value
    overwrite = Overwrite(member.id, OverwriteType.MEMBER, deny=denied)
    member.world.env.backend.set_overwrite(member.channel.id, overwrite)
    await member.world.env.settle()


each_way_out = pytest.mark.parametrize("shut_out", [leave, time_out, hide_the_channel])


@each_way_out
async def test_a_lobby_whose_host_has_gone_is_dealt_by_whoever_is_next(world, shut_out):
    ada, bert, _ = await lobby(world, 3, turn="1d")
    await shut_out(ada)
    await bert.press(world.table(), "Deal")
    assert len(state(world).live_round.seats) == 2


@each_way_out
@pytest.mark.parametrize("restart", [True, False])
async def test_someone_shut_out_is_not_dealt_in_again(world, shut_out, restart):
    members = await dealt(world, 3, preset="no-money", turn="30m")
    gone = player_id(members[1])
    await shut_out(members[1])
    await (kill_and_restart(world, 5) if restart else world.env.advance_time(EVERYONE_EVERY))
    await finish_round(members)
    assert (state(world).status, state(world).member(gone)) == (Status.BETWEEN, None)


async def test_a_guest_shut_out_of_a_lobby_while_the_bot_was_down_is_not_dealt_in(world):
    ada, bert, _ = await lobby(world, 3)
    await time_out(bert)
    await kill_and_restart(world, 5)
    await ada.press(world.table(), "Deal")
    assert len(state(world).live_round.seats) == 2


async def test_a_reminder_after_a_restart_does_not_fail_on_the_nonce_of_a_deleted_one(world, caplog):
    members = await dealt(world, 2)
    for _ in range(3):
        await world.env.advance_time(21)
        assert len(saying(world, "seconds left")) == 1
        for member in waited_for(members):
            await cheapest_move(member)
        await world.env.advance_time(11)
        await kill_and_restart(world)
    assert not [line for line in caplog.messages if "not delivered" in line]


async def test_once_discord_refuses_to_keep_a_picture_every_edit_uploads_it(world, wire, caplog):
    members = await dealt(world, 3)
    first, second, last = waited_for(members)
    hand = await my_hand(last)
    wire.keeps_pictures = False
    await cheapest_move(first)
    await cheapest_move(second)
    await cheapest_move(last)
    await cheapest_move(waited_for(members)[0])
    assert [line for line in caplog.messages if "edit" in line] == [
        "Discord refused an edit that kept its picture, so every edit will upload it again"
    ]
    assert str(next(seen for seen in world.messages(viewer=last) if seen.id == hand.id)) != str(hand)


async def test_no_first_answer_waits_for_an_upload(world, wire, watch):
    members = await dealt(world, 2)
    wire.upload_seconds = 4
    first = waited_for(members)[0]
    swap = next(iter(first.dm.menus.values()))
    results = [
        await first.choose(first.dm, swap["placeholder"], swap["options"][0]["value"]),
        await first.press(world.table(), "My hand"),
        await first.actor.slash(first.channel, "cmo score", cards="Ah Kd", public=True),
    ]
    assert all(result.acknowledged for result in results)
    await world.env.advance_time(10)
    assert all(answer_to(result).pictures for result in results)
    assert [answer_to(result).private for result in results[1:]] == [True, False]
    watch.secrets.leaks.clear()  # The cards that were typed are no one's.


@pytest.mark.parametrize("while_down", [False, True])
async def test_no_one_is_sent_to_an_allowed_channel_that_has_been_deleted(world, while_down):
    mod, ada = world.member("Mo", moderator=True), world.member("Ada")
    rooms = [world.guild.create_text_channel(name) for name in ("games", "more-games")]
    for room in rooms:
        await mod.slash("cmo-admin channels", allow=room)
    for room, says in zip(rooms, (f"in <#{rooms[1].id}>.", "have been deleted"), strict=True):
        delete = partial(world.env.backend.delete_channel, room.id)
        await (kill_and_restart(world, 5, delete) if while_down else asyncio.sleep(0, delete()))
        await world.env.settle()
        assert says in (await ada.slash("start")).text
    assert f"<#{rooms[0].id}>" not in (await mod.slash("cmo-admin channels", allow=world.channel)).text


async def test_a_table_that_cannot_be_posted_is_not_called_open_and_frees_its_channel(world, wire):
    ada = world.member("Ada")
    wire.spoil("POST", f"/channels/{world.channel.id}/messages", Trouble(403, 50001))
    assert "add me to it" in (await ada.slash("start")).text
    assert world.bot.tables.all() == []
    wire.mend()
    assert "Your table is open" in (await ada.slash("start")).text
