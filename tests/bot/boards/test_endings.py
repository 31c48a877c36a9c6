"""How a game ends, and what its players are told of that."""

from dataclasses import replace

import pytest

from bot.boards.words import why_in_words
from bot.demo.world import answer_to
from engine.boards.model import BattleEnding, BattleResult, Side
from tests.bot.boards.at_board import (
    CHESS,
    board,
    live_board,
    mated,
    playing,
    press_own,
    pressed,
    showing,
    type_moves,
)
from tests.bot.boards.positions import DWARF, ROCK, TROLL, played
from tests.bot.boards.test_alone import against_the_computer
from tests.bot.driving import query
from tests.engine.boards.matches import BARE_KING
from tests.faults.conftest import _running, watch  # noqa: F401
from tests.faults.shown import press_soon
from tests.faults.test_unseen import hide_the_channel, time_out


async def test_running_out_of_time_against_a_bare_king_is_a_draw(world):
    await type_moves(await playing(world), *BARE_KING)
    assert "Out of time draws" in board(world).text
    await world.env.advance_time(301)
    assert "A draw\nBert ran out of time, but Ada had only a king." in showing(world, "Replay").text
    assert query(world, "SELECT count(*), count(DISTINCT points) FROM ratings") == [(2, 1)]


@pytest.mark.parametrize(
    ("key", "move", "pieces", "why"),
    [
        ("thud", "F7 F6", {"F7": TROLL, "F5": DWARF}, "All the dwarfs were taken."),
        ("thud", "G7 F7", {"F7": TROLL, "G7": DWARF}, "All the trolls were taken."),
        (
            "koom-valley",
            "F7 F5",
            {"F7": TROLL, "F6": DWARF, "H9": ROCK},
            "All the dwarfs were taken, but the trolls were too few to win.",
        ),
    ],
)
def test_a_side_with_no_pieces_is_not_said_to_be_stuck(key, move, pieces, why):
    battle = played(key, move, pieces=pieces, turn=pieces[move[:2]].side)
    assert why_in_words(battle, battle.result) == why


async def test_whoever_comes_back_to_a_game_that_is_over_is_told_why(world):
    ada, _ = await playing(world)
    own = await ada.slash(f"{CHESS} board")
    await world.env.advance_time(301)
    press_soon(ada, own, "More…")
    await world.env.settle()
    for answer in (ada.latest_private, await ada.slash(f"{CHESS} move", move="e4")):
        assert "is over.\n**Bert wins**\nAda ran out of time." in answer.text
    assert "Ada" not in (await world.member("Cleo").slash(f"{CHESS} board")).text


async def test_a_result_in_a_dm_names_its_game_and_leads_to_its_channel(world):
    ada, _ = await mated(world, turn="1d")
    links = [part["url"] for part in ada.dm.parts if "url" in part]
    assert f"Stealth Chess, in <#{world.channel.id}>" in ada.dm.text
    assert ("/cmo stats" in ada.dm.text, links) == (
        False,
        [f"https://discord.com/channels/{world.guild.id}/{world.channel.id}"],
    )


async def test_a_rematch_is_made_and_accepted_from_the_results_in_dms(world):
    ada, bert = await mated(world, turn="1d")
    theirs = bert.dm
    assert f"posted in <#{world.channel.id}>" in (await pressed(ada, ada.dm, "Rematch")).text
    assert "**Ada** challenges **Bert**" in showing(world, "Accept").text
    await bert.press(theirs, "Rematch")
    match = live_board(world).table
    assert (match.terms.side, match.to_move) == (Side.SECOND, match.guest)


async def fill_the_channel(member):
    await member.world.member("Cleo").slash("thud start")


@pytest.mark.parametrize("obstacle", [hide_the_channel, time_out, fill_the_channel])
async def test_a_rematch_from_a_dm_posts_nothing_that_could_not_be_posted_from_the_channel(world, obstacle):
    ada, _ = await mated(world, turn="1d")
    await obstacle(ada)
    assert "can't post a rematch" in answer_to(await ada.press(ada.dm, "Rematch")).text
    assert CHESS not in [live.record.game for live in world.bot.tables.all()]


@pytest.mark.parametrize(("options", "battles"), [({}, 1), ({"battles": 2}, 2)])
async def test_thud_against_the_computer_is_one_battle_unless_two_are_asked_for(world, options, battles):
    _, live = await against_the_computer(world, **options)
    assert live.table.terms.battles == battles


async def test_end_is_a_button_once_the_computer_would_agree(world):
    ada, live = await against_the_computer(world)
    assert "End the battle" not in ada.latest_private.buttons
    dwarfs = dict.fromkeys(["F1", "G1", "J1", "K1", "A7", "A9", "P7", "P9"], DWARF)
    dead = played("thud", pieces=dwarfs | {"H12": TROLL})
    dead = replace(dead, positions=(replace(dead.position, quiet=60),))
    live.replace(replace(live.record, table=replace(live.table, live=dead)))
    assert "If the battle ended now: Ada wins, 8–4." in (await ada.slash("thud board")).text
    await press_own(ada, "End the battle")
    assert live.table.ended[0].result == BattleResult(Side.FIRST, BattleEnding.AGREED)
