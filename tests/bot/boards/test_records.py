"""What is kept of a board game: ratings, replays, files, exports, and nothing of the erased."""

import json

import pytest

from bot.demo.world import answer_to
from engine.boards.chess.pgn import read_pgn
from engine.boards.games import BOARD_GAMES
from engine.boards.octagon.thud_file import read_thud_file
from tests.bot.boards.at_board import (
    CHESS,
    live_board,
    mated,
    playing,
    press_own,
    pressed,
    showing,
    type_moves,
)
from tests.bot.driving import query
from tests.engine.boards.matches import FOOLS_MATE, TROLL_TAKES_ONE
from tests.faults.conftest import _running, watch  # noqa: F401
from tests.faults.lockstep import kill_and_restart

DAY = 86_400


async def file_from(member, seen, label):
    (file,) = answer_to(await member.press(seen, label)).message.attachments
    return file.filename, (await file.read()).decode()


def points(world):
    return dict(query(world, "SELECT name, points FROM ratings JOIN players ON id = player"))


async def test_each_game_has_its_own_rating_on_the_leaderboard_and_in_stats(world):
    ada, _ = await mated(world)
    rated = points(world)
    assert rated["Bert"] > rated["Ada"]
    ranked = await ada.slash("leaderboard", by=CHESS, period="day")
    assert f"Stealth Chess rating · All time\n` 1` Bert · {rated['Bert']}?" in ranked.text
    assert list(ranked.menus) == ["Board"]
    assert f"Stealth Chess: **{rated['Ada']}**" in (await ada.slash("stats")).text
    assert "`/thud start`" in (await ada.slash("leaderboard", by="koom-valley")).text
    assert "No one is on this board" in (await ada.slash("leaderboard", by="rating")).text


async def test_a_game_left_before_both_have_moved_is_not_rated(world):
    ada, _ = await playing(world)
    await ada.press(await ada.slash(f"{CHESS} resign"), "Yes")
    assert (points(world), "isn't rated" in world.latest().text) == ({}, True)


@pytest.mark.parametrize(("plies", "rated"), [(2, False), (19, False), (20, True)])
async def test_an_agreed_draw_is_rated_once_each_has_made_ten_moves(world, plies, rated):
    ada, _ = members = await playing(world)
    pawns = [f"{file}{rank}" for ranks in ((3, 6), (4, 5)) for file in "abcgh" for rank in ranks]
    await type_moves(members, *pawns[:plies])
    await ada.slash(f"{CHESS} board")
    assert ("isn't rated" not in (await press_own(ada, "More")).text) is rated
    for member in members:
        await member.slash(f"{CHESS} draw")
    assert (len(points(world)), "It is rated" in world.latest().text) == (2 * rated, rated)
    assert len(set(points(world).values())) == rated


async def test_a_chess_game_downloads_as_pgn_with_its_players_and_result(world):
    ada, _ = await mated(world, regicide=True)
    name, text = await file_from(ada, showing(world, "Replay"), "Download")
    assert name.endswith(".pgn")
    assert f'[Date "{world.env.now():%Y.%m.%d}"]' in text
    assert '[White "Ada"]\n[Black "Bert"]\n[Result "0-1"]' in text
    assert text.endswith("\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n")
    assert read_pgn(text).house == {"regicide"}


async def test_history_replays_a_game_move_by_move(world):
    ada, _ = await mated(world)
    listing = await ada.slash("history")
    assert "Stealth Chess: Bert wins" in listing.text
    assert "you lost" in listing.text
    await ada.choose(listing, "Replay", listing.menus["Replay a round"]["options"][0]["value"])
    assert "The pieces are set up" in ada.latest_private.text
    assert "Pawn e7 moved to e5" in (await press_own(ada, "Next", "Next")).text
    assert "White was checkmated" in (await press_own(ada, "Result")).text


async def test_a_long_replay_can_be_jumped_through(world):
    ada, bert = members = await playing(world)
    await type_moves(members, *(f"{file}{rank}" for file in "abcdefg" for rank in (3, 6)))
    await ada.press(await ada.slash(f"{CHESS} resign"), "Yes")
    await bert.press(showing(world, "Replay"), "Replay")
    assert "Pawn e7 moved to e6" in (await press_own(bert, "Step 11")).text


async def test_a_download_reads_back_as_the_same_game(world):
    _, bert = members = await playing(world, "thud")
    await type_moves(members, *TROLL_TAKES_ONE)
    name, text = await file_from(bert, await press_own(bert, "More"), "Download")
    assert name.endswith(".thud")
    assert read_thud_file(BOARD_GAMES["thud"], text) == live_board(world).table.live


async def test_a_results_buttons_last_as_long_as_history_does(world):
    ada, _ = await mated(world)
    result = showing(world, "Replay")
    await kill_and_restart(world, 9 * DAY)
    assert query(world, "SELECT 1 FROM tables") == []
    _, text = await file_from(ada, result, "Download")
    assert tuple(one.text for one in read_pgn(text).moves) == FOOLS_MATE
    assert "no longer kept" in (await pressed(ada, showing(world, "Rematch"), "Rematch")).text
    await kill_and_restart(world, 23 * DAY)
    assert "no longer kept" in (await pressed(ada, result, "Replay")).text


async def test_an_export_has_the_games_their_rating_and_a_private_games_moves(world):
    ada, _ = await mated(world)
    await ada.slash("thud start", computer="easy", side="dwarfs")
    await ada.slash("thud move", move="F1-F2")
    _, text = await file_from(ada, await ada.slash("privacy"), "Export mine")
    private, server = sorted(json.loads(text)["servers"], key=lambda one: one["server_id"] or "")
    assert server["rounds"][0]["public"]["ended"][0]["moves"] == list(FOOLS_MATE)
    assert server["skill"][0]["game"] == CHESS
    assert private["private_games"][0]["match"]["moves"][0] == "dF1-F2"
    assert "Bert" not in text


async def test_erasing_resigns_a_game_and_leaves_no_name_rating_or_private_game(world):
    ada, bert = members = await playing(world)
    await type_moves(members, "e4", "e5")
    await ada.slash("thud start", computer="easy")
    await ada.slash("privacy")
    assert "has been erased" in (await press_own(ada, "Erase mine", "Erase everything")).text
    assert list(points(world)) == ["Bert"]
    assert query(world, "SELECT 1 FROM tables WHERE player IS NOT NULL") == []
    await bert.press(showing(world, "Replay"), "Replay")
    assert "A former" in bert.latest_private.text
    assert "has left" in (await pressed(bert, showing(world, "Rematch"), "Rematch")).text
