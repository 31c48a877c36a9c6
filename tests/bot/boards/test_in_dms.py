"""A game played from a DM has one live board there, and one played without DMs misses nothing."""

import pytest

from data.records.calendar import DAY
from tests.bot.boards.at_board import CHESS, live_board, mated, playing, type_moves
from tests.bot.boards.test_which_game import in_dm
from tests.bot.tables.test_being_told import channel_only
from tests.faults.conftest import _running, watch, wire  # noqa: F401


def boards_in_dm(member):
    return [seen for seen in member.dms() if {"More…", "Back"} & set(seen.buttons)]


async def test_accepting_a_rematch_in_a_dm_gives_one_board(world):
    ada, bert = await mated(world, turn="1d")
    await ada.press(ada.dm, "Rematch")
    await bert.press(bert.dm, "Rematch")
    (board,) = boards_in_dm(bert)
    assert (board.private, "Your move" in board.text) == (False, True)


@pytest.mark.parametrize(
    ("command", "options", "shown"),
    [
        ("board", {}, "Your move"),
        ("move", {"move": "e4"}, "Pawn e2 moved to e4."),
        ("draw", {}, "Your offer stands"),
        ("resign", {}, "Resign to Bert?"),
    ],
)
async def test_a_command_in_a_dm_brings_the_one_board_down(world, command, options, shown):
    ada, _ = await playing(world, turn="1d")
    before = ada.dm
    await in_dm(ada, command, **options)
    (board,) = boards_in_dm(ada)
    assert (board.id > before.id, board.private, shown in board.text) == (True, False, True)


async def test_a_refusal_in_a_dm_leads_to_the_one_board(world):
    ada, _ = await playing(world, turn="1d")
    await ada.press(await in_dm(ada, "move", move="e5"), "My board")
    assert [board.private for board in boards_in_dm(ada)] == [False]


async def test_beginning_the_second_battle_in_a_dm_gives_one_board(world):
    ada, bert = await playing(world, "thud", turn="1d")
    await ada.slash("thud draw")
    await bert.press(bert.dm, "Agree")
    await bert.press(bert.dm, "Begin battle 2")
    assert ["battle 2" in board.text for board in boards_in_dm(bert)] == [True]


@pytest.mark.parametrize("why", ["quick", "turned off", "closed"])
async def test_someone_who_is_sent_no_board_gets_one_when_they_ask_in_a_dm(world, wire, why):  # noqa: F811
    ada, bert = await playing(world, turn="5m" if why == "quick" else "1d")
    if why == "turned off":
        await channel_only(bert)
    elif why == "closed":
        wire.close_dms(bert)
    await type_moves([ada], "e4")
    assert "Your move" in (await in_dm(bert, "board")).text
    await in_dm(bert, "move", move="e5")
    assert (live_board(world).record.game, len(live_board(world).table.live.moves)) == (CHESS, 2)


async def test_the_end_of_a_slow_game_is_told_in_the_channel_to_whoever_has_no_dms(world):
    ada, _ = await playing(world, turn="1d")
    await channel_only(ada)
    await world.env.advance_time(DAY + 1)
    told = [seen.text for seen in world.messages() if "Your game" in seen.text]
    assert told == [f"<@{ada.id}> Your game of Stealth Chess against Bert is over."]
