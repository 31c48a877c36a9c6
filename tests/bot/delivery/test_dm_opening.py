"""DMs are opened at Join and slowly, and no one who has to wait for theirs is left in the dark."""

import pytest

from bot.discord_io.dm_opener import FIRST_PAUSE
from tests.bot.boards.at_board import challenged
from tests.bot.community.doing import erase
from tests.bot.driving import cheapest_move, dealt, lobby, my_hand, query
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import missed, run_out, saying, time_left
from tests.faults.wire import DMS_TOO_FAST, UNAVAILABLE, Trouble

OPENING = "/users/@me/channels"
POINTER = "DM you just yet"


def openings(wire):
    return [request.at for request in wire.requests if request.path == OPENING]


async def test_they_are_opened_as_people_join_and_only_for_those_who_want_them(world, wire):
    ada, *_ = await lobby(world, 3, turn="5m")
    dov = world.member("Dov")
    await dov.press(await dov.slash("prefs"), "Use the channel only")
    await dov.slash("join")
    assert (len(openings(wire)), ada.dms()) == (3, [])
    await kill_and_restart(world)
    await ada.press(world.table(), "Deal")
    assert (len(openings(wire)), len(ada.dms())) == (3, 1)


async def test_being_challenged_opens_none(world, wire):
    ada, _ = await challenged(world, turn="1d", opponent=world.member("Cleo").actor)
    assert query(world, "SELECT discord_id FROM preferences WHERE dm_channel_id") == [(ada.id,)]


@pytest.mark.settings(dms_per_minute=4)
async def test_those_past_the_pace_share_one_pointer_and_get_their_hands_in_turn(world, wire, watch):
    members = await dealt(world, 7, turn="5m")
    waiting = [member for member in members if not member.dms()]
    (pointer,) = saying(world, POINTER)
    assert (len(waiting), watch.pinged) == (3, [[member.id for member in waiting]])
    assert "My hand" in pointer.buttons
    await cheapest_move(waiting[0], await my_hand(waiting[0]))
    await world.env.advance_time(61)
    assert all(member.dms() for member in members)
    assert len(saying(world, POINTER)) == 1
    times = openings(wire)
    assert all(later - earlier >= 60 for earlier, later in zip(times, times[4:], strict=False))


@pytest.mark.settings(dms_per_minute=2)
async def test_someone_erased_while_their_dm_waits_is_not_written_back_and_holds_up_no_one(world):
    ada, bert, cleo = await lobby(world, 3)
    await erase(bert)
    await world.env.advance_time(200)
    assert query(world, "SELECT discord_id FROM preferences ORDER BY 1") == [(ada.id,), (cleo.id,)]


async def test_too_fast_pauses_all_opening_for_ever_longer_and_closes_no_dm(world, wire):
    wire.spoil("POST", OPENING, DMS_TOO_FAST)
    here = await dealt(world, 3, turn="30m")
    elsewhere = await dealt(world, 3, turn="30m", channel=world.guild.create_text_channel("snug"))
    await cheapest_move(here[0], await my_hand(here[0]))
    assert len(openings(wire)) == 1
    await world.env.advance_time(3 * FIRST_PAUSE + 1)
    assert len(openings(wire)) == 3
    wire.mend()
    await world.env.advance_time(4 * FIRST_PAUSE)
    assert all(member.dms() for member in (*here, *elsewhere))
    assert query(world, "SELECT * FROM preferences WHERE dms_closed") == []


async def test_too_fast_for_a_first_message_is_not_retried_at_each_move(world, wire):
    ada, bert, cleo = await lobby(world, 3, turn="5m")
    wire.spoil("POST", f"/channels/{cleo.actor.user.dm_channel.id}/*", DMS_TOO_FAST, times=1)
    await ada.press(world.table(), "Deal")
    for member in (ada, bert):
        await cheapest_move(member)
    assert (cleo.dms(), len(saying(world, POINTER))) == ([], 1)
    await world.env.advance_time(FIRST_PAUSE + 1)
    assert cleo.dm.labels("play")


@pytest.mark.parametrize("closed", [False, True])
async def test_no_clock_runs_until_a_player_with_no_dm_has_been_pointed_to_my_hand(world, wire, closed):
    if not closed:
        wire.spoil("POST", OPENING, DMS_TOO_FAST)
    ada, bert = await lobby(world, 2)
    if closed:
        wire.close_dms(bert)
    outage = wire.spoil("POST", f"/channels/{world.channel.id}/messages", UNAVAILABLE)
    await ada.press(world.table(), "Deal")
    await world.env.advance_time(300)
    await kill_and_restart(world, 5)
    await world.env.advance_time(100)
    assert missed(world) == [0, 0]
    outage.times = 0
    while not saying(world, "DM you"):
        await world.env.advance_time(5)
    assert time_left(world) > 50
    await run_out(world)
    assert missed(world) == [1, 1]


@pytest.mark.parametrize("refusal", [Trouble(400, 200000), Trouble(403, 50013)])
async def test_a_pointer_that_is_refused_does_not_stop_the_clock_for_ever(world, wire, refusal):
    wire.spoil("POST", OPENING, DMS_TOO_FAST)
    ada, _ = await lobby(world, 2)
    wire.spoil("POST", f"/channels/{world.channel.id}/messages", refusal)
    await ada.press(world.table(), "Deal")
    await run_out(world)
    assert missed(world) == [1, 1]
