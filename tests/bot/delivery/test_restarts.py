"""Whatever a restart leaves missing or frozen is put right, or its owner is told."""

import pytest

from bot.delivery.ephemeral import LAST_EDIT_AFTER
from bot.demo.world import answer_to
from tests.bot.boards.at_board import board, challenged, playing
from tests.bot.driving import cheapest_move, dealt, lobby, my_hand, query, stop_now
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import announce, saying, tables_shown
from tests.faults.wire import UNAVAILABLE, Trouble

RESTARTED = "I was restarted"


def delete(world, seen):
    world.env.backend.delete_message(world.channel.id, seen.id)


def spoil_posts(world, wire, trouble=UNAVAILABLE):
    return wire.spoil("POST", f"/channels/{world.channel.id}/messages", trouble)


@pytest.mark.parametrize("opened", [lobby, dealt])
@pytest.mark.parametrize("turn", ["60s", "1d"])
async def test_a_table_deleted_while_the_bot_is_down_is_posted_again(world, opened, turn):
    await opened(world, 2, turn=turn)
    old = world.table()
    await kill_and_restart(world, 1, lambda: delete(world, old))
    await world.env.advance_time(1)
    assert len(tables_shown(world)) == 1


async def test_so_is_a_board(world):
    await playing(world, turn="1d")
    old = board(world)
    await kill_and_restart(world, 60, lambda: delete(world, old))
    await world.env.advance_time(1)
    assert board(world).id != old.id


async def test_so_is_one_whose_deletion_the_gateway_lost(world, monkeypatch):
    await lobby(world, 2)
    await announce(world, "shard_disconnect", 0)
    with monkeypatch.context() as patched:
        patched.setattr(world.env.backend, "emit", lambda *_: None)
        delete(world, world.table())
    await world.env.advance_time(30)
    await announce(world, "shard_ready", 0)
    await world.env.advance_time(1)
    assert len(tables_shown(world)) == 1


async def test_an_old_slow_table_is_corrected_where_it_stands(world):
    await dealt(world, 2, turn="1d")
    old = world.table()
    await world.env.advance_time(7200)
    await kill_and_restart(world, 60)
    await world.env.advance_time(1)
    assert (world.table().id, world.table().text != old.text) == (old.id, True)


async def test_whoever_had_my_hand_open_is_told_once(world, watch):
    _, bert, cleo = await dealt(world, 3, turn="2h")
    await my_hand(cleo)
    await world.env.advance_time(LAST_EDIT_AFTER + 1)
    await my_hand(bert)
    for _ in range(2):
        await kill_and_restart(world, 300)
        await world.env.advance_time(1)
    (notice,) = saying(world, RESTARTED)
    assert watch.pinged == [[bert.id]]
    assert answer_to(await bert.press(notice, "My hand")).labels("play")


async def test_so_is_whoever_had_my_board_open(world, watch):
    _, bert = await playing(world)
    await kill_and_restart(world, 5)
    await world.env.advance_time(1)
    (notice,) = saying(world, RESTARTED)
    assert ("My board" in notice.buttons, watch.pinged[-1]) == (True, [bert.id])


@pytest.mark.parametrize("trouble", [UNAVAILABLE, Trouble(delay=9), Trouble(lag=9)])
async def test_a_notice_that_a_restart_cuts_off_is_posted_once(world, wire, trouble):
    ada, *_ = await lobby(world, 7)
    hal = world.member("Hal")
    await hal.slash("join")
    spoil_posts(world, wire, trouble)
    await ada.slash("leave")
    assert "Hal" not in query(world, "SELECT news_since FROM deliveries")[0][0]
    wire.mend()
    for downtime in (20, 600):
        await kill_and_restart(world, downtime)
        await world.env.advance_time(1)
        assert len(saying(world, f"<@{hal.id}> a seat has come free")) == 1


async def test_so_is_one_to_a_queue_whose_table_has_closed(world, wire):
    ada, *_ = await lobby(world, 7)
    hal = world.member("Hal")
    await hal.slash("join")
    spoil_posts(world, wire)
    await stop_now(ada)
    wire.mend()
    await kill_and_restart(world, 600)
    await world.env.advance_time(1)
    assert len(saying(world, f"<@{hal.id}> the table closed")) == 1


async def test_so_is_a_summons(world, wire):
    cleo = world.member("Cleo")
    spoil_posts(world, wire)
    await challenged(world, opponent=cleo.actor)
    wire.mend()
    for _ in range(2):
        await kill_and_restart(world, 600)
        await world.env.advance_time(1)
        assert len(saying(world, f"<@{cleo.id}>")) == 1


@pytest.mark.settings(computer_seconds=5)
async def test_a_refused_command_brings_back_a_private_game_that_was_cut_off_while_its_computer_thought(
    world,
):
    ada = world.member("Ada")
    await ada.slash("practice")
    await cheapest_move(ada, ada.latest_private)
    await kill_and_restart(world, 5)
    await ada.slash("play", move="bet 5c")
    await world.env.advance_time(40)
    assert "Bet 5c" in ada.latest_private.buttons
