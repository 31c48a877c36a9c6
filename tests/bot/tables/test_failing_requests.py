"""No one loses on time while Discord fails the bot's requests, though it answers every heartbeat."""

import pytest

from bot.tables.updates import LONGEST_RETRY
from tests.bot.boards.at_board import board, live_board, playing, type_moves
from tests.bot.driving import cheapest_move, dealt
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import missed, run_out, saying, time_left
from tests.faults.shown import press_old
from tests.faults.wire import UNAVAILABLE, Trouble


@pytest.mark.parametrize("trouble", [UNAVAILABLE, Trouble(429), Trouble(lost=True), Trouble(delay=200)])
async def test_a_rated_game_waits_out_an_outage_and_the_whole_turn_is_given_again(world, wire, trouble):
    await playing(world)
    live = live_board(world)
    await world.env.advance_time(250)
    wire.spoil("*", "*", trouble)
    await world.env.advance_time(3600)
    assert live.table.closing is None
    wire.mend()
    await world.env.advance_time(200)
    assert live.table.closing is None
    await world.env.advance_time(LONGEST_RETRY)
    assert live.table.closing is not None


async def test_no_turn_runs_out_while_reads_work_but_the_tables_messages_fail(world, wire):
    ada, _ = await dealt(world, 2, turn="10m")
    for method in ("POST", "PATCH"):
        wire.spoil(method, "/channels/*", UNAVAILABLE)
    await cheapest_move(ada)
    await world.env.advance_time(1800)
    assert missed(world) == [0, 0]


async def test_a_press_that_discord_failed_near_the_deadline_costs_no_game(world, wire):
    ada, _ = await playing(world)
    live = live_board(world)
    await world.env.advance_time(290)
    for path in ("/interactions/*", "/webhooks/*"):
        wire.spoil("*", path, UNAVAILABLE)
    await press_old(ada, board(world), "My board")
    wire.mend()
    await world.env.advance_time(120)
    assert live.table.closing is None


async def test_a_failure_long_before_the_deadline_does_not_lengthen_the_turn(world, wire):
    ada, _ = await dealt(world, 2, turn="5m")
    wire.spoil("PATCH", "/channels/*", UNAVAILABLE, times=2)
    await world.env.advance_time(1)
    await cheapest_move(ada)
    await world.env.advance_time(30)
    assert time_left(world) < 270
    await run_out(world)
    assert missed(world) == [0, 1]


@pytest.mark.parametrize("outage", ["during the turn", "from before the turn was shown", "of the bot"])
async def test_soon_after_an_outage_whoever_is_on_the_clock_is_told_that_they_have_more_time(
    world, wire, outage
):
    ada, bert = await playing(world, turn="1m")
    if outage == "from before the turn was shown":
        for path in ("/channels/*", "/webhooks/*"):
            wire.spoil("*", path, UNAVAILABLE)
    await type_moves([ada], "e4")
    if outage == "of the bot":
        await kill_and_restart(world, 1800)
    else:
        wire.spoil("*", "*", UNAVAILABLE)
        await world.env.advance_time(1800)
        wire.mend()
    await world.env.advance_time(25)
    (told,) = saying(world, "An outage held up play, so you have more time")
    assert told.message._message.ping_user_ids == [bert.id]
    assert f"<t:{int(live_board(world).record.deadline)}:" in board(world).text
    assert not [seen for seen in saying(world, " left.") if seen.id != told.id]


async def test_an_outage_that_ends_before_the_deadline_is_not_mentioned(world, wire):
    await playing(world)
    await kill_and_restart(world, 30)
    await world.env.advance_time(200)
    assert not saying(world, "An outage")


async def test_a_channel_that_fails_while_discord_answers_keeps_its_slow_retries(world, wire):
    wire.spoil("POST", "/channels/*/messages", UNAVAILABLE)
    await world.member("Ada").slash("start")
    await world.env.advance_time(1200)
    assert len(wire.sent_to(world.channel)) < 12
    wire.mend()
