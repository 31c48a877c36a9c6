"""Someone who erases their data in mid-game is left a result, and nothing that seems to be live."""

import pytest

from bot.demo.world import answer_to
from tests.bot.boards.at_board import CHESS, playing, type_moves
from tests.bot.community.doing import erase
from tests.bot.driving import dealt, next_round, running, state


def assert_signed_off(member):
    assert "Your data has been erased" in member.dm.text
    assert "Ada" in member.dm.text
    assert not [seen.text for seen in member.dms() if seen.buttons or seen.menus]


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("game", [CHESS, "thud"])
async def test_a_slow_board_game_leaves_its_result_and_no_controls(world, game, restarted):
    ada, bert = await playing(world, game, turn="1d")
    await type_moves([ada], "e4" if game == CHESS else "F1 F2")
    assert "Your move" in bert.dm.text
    if restarted:
        await world.restart()
    await erase(bert)
    await world.env.advance_time(5)
    assert_signed_off(bert)
    assert "Ada wins" in bert.dm.text
    assert not world.bot.tables.all()


@pytest.mark.parametrize("turn", ["1m", "1d"])
async def test_a_hand_is_left_with_no_controls_and_the_table_forgets_where_it_is(world, turn):
    ada, bert = await dealt(world, 2, turn=turn)
    for member in (ada, bert):
        await member.slash("play", move="keep all")
    await erase(bert)
    await world.env.advance_time(5)
    assert_signed_off(bert)
    dms = running(world).updates.messages.dms
    assert list(dms._channels.known.values()) == [ada.actor.user.dm_channel.id]


async def test_join_on_an_older_hand_says_where_to_join(world):
    ada, bert = await dealt(world, 2)
    await bert.slash("leave")
    old = bert.dm
    cleo = world.member("Cleo")
    await cleo.press(world.table(), "Join")
    await next_round([ada, cleo])
    assert state(world).number == 2
    await erase(bert)
    answer = answer_to(await bert.press(old, "Join"))
    assert f"press **Join** on the table in <#{world.channel.id}>" in answer.text
