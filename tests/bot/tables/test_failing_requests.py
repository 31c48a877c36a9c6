"""No one loses on time while Discord fails the bot's requests, though it answers every heartbeat."""

import pytest

from bot.tables.updates import LONGEST_RETRY
from tests.bot.boards.at_board import board, live_board, playing
from tests.bot.driving import cheapest_move, dealt
from tests.faults.looking import missed, run_out, time_left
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
