"""A mute, or a short loss of sight, costs no one a game."""

from datetime import timedelta

import pytest

from bot.tables.membership import EVERYONE_EVERY
from engine.boards.model import BattleEnding
from engine.game import Status
from tests.bot.boards.at_board import CHESS, live_board, playing, type_moves
from tests.bot.driving import dealt, finish_round, lobby, player_id, state
from tests.faults.lockstep import kill_and_restart
from tests.faults.test_unseen import hide_the_channel, time_out

HOUR = 3600


async def mute(member, seconds=60):
    until = (member.world.env.now() + timedelta(seconds=seconds)).isoformat()
    member.world.env.backend.edit_member(member.world.guild.id, member.id, {"timed_out_until": until})


async def show_the_channel(member):
    member.world.env.backend.delete_overwrite(member.channel.id, member.id)
    await member.world.env.settle()


each_bar = pytest.mark.parametrize("bar", [mute, time_out, hide_the_channel])


@each_bar
async def test_a_slow_board_game_goes_on(world, bar):
    ada, bert = members = await playing(world, turn="3d")
    await type_moves(members, "e4", "e5")
    await world.env.advance_time(HOUR)
    await bar(bert)
    await type_moves([ada], "Nf3")
    await world.env.advance_time(HOUR)
    await bert.actor.user.slash(f"{CHESS} move", move="Nc6")
    assert len(live_board(world).table.live.moves) == 4


@each_bar
async def test_a_quick_match_outlasts_the_pause_between_its_battles(world, bar):
    ada, bert = await playing(world, "thud", turn="30m")
    await bert.slash("thud draw")
    await world.env.advance_time(EVERYONE_EVERY)
    await bar(bert)
    await ada.slash("thud draw")
    await world.env.advance_time(25)
    assert live_board(world).table.moment == (2, 0)


@each_bar
async def test_a_slow_card_table_keeps_their_hand_and_their_seat(world, bar):
    members = await dealt(world, 3, preset="no-money", turn="1d")
    await kill_and_restart(world, 5)
    await bar(members[1])
    await finish_round(members)
    assert state(world).status is Status.BETWEEN
    assert state(world).member(player_id(members[1])) is not None


async def test_a_short_mute_keeps_a_seat_in_a_lobby(world):
    ada, bert, _ = await lobby(world, 3, turn="1d")
    await world.env.advance_time(EVERYONE_EVERY)
    await mute(bert)
    await ada.press(world.table(), "Deal")
    assert len(state(world).live_round.seats) == 3


@pytest.mark.parametrize("checked", [False, True])
@pytest.mark.parametrize("minutes", [10, 60])
async def test_a_mute_of_up_to_an_hour_never_costs_a_seat(world, minutes, checked):
    members = await dealt(world, 3, preset="no-money")
    if checked:
        await kill_and_restart(world, 5)
    await mute(members[1], 60 * minutes)
    await finish_round(members)
    assert state(world).status is Status.BETWEEN
    assert state(world).member(player_id(members[1])) is not None


async def test_whoever_loses_a_seat_to_a_long_mute_is_told_why_and_so_is_the_channel(world):
    _, bert, _ = members = await dealt(world, 3, preset="no-money")
    await kill_and_restart(world, 5)
    await time_out(bert)
    await finish_round(members)
    assert "You lost your seat because you were timed out" in bert.dm.text
    assert sum(f"<@{bert.id}> you can't use this channel" in one.text for one in world.messages()) == 1


@pytest.mark.parametrize("comes_back", [False, True])
async def test_only_a_loss_of_sight_that_lasts_a_whole_turn_ends_a_game(world, comes_back):
    ada, bert = await playing(world, turn="2h")
    live = live_board(world)
    await world.env.advance_time(EVERYONE_EVERY)
    await hide_the_channel(bert)
    await type_moves([ada], "e4")
    if comes_back:
        await show_the_channel(bert)
    await world.env.advance_time(HOUR)
    await hide_the_channel(bert)
    await bert.actor.user.slash(f"{CHESS} move", move="e5")
    await world.env.advance_time(HOUR + EVERYONE_EVERY)
    assert [one.result.why for one in live.table.ended] == ([] if comes_back else [BattleEnding.LEFT])
