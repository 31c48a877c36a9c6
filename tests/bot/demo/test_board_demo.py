"""`cmo demo --game`."""

import pytest

from bot.demo import board_text
from engine.boards.games import BOARD_GAMES
from engine.boards.match import MOVES_FOR_A_RATED_DRAW, usual_battles
from tests.faults.lockstep import lockstep


@pytest.mark.parametrize("game", BOARD_GAMES)
async def test_the_text_demo_plays_by_taps_to_a_result_and_a_rating(game, tmp_path, capsys, monkeypatch):
    # A whole game is hundreds of moves, so these players stop as soon as a draw would be rated.
    plies = 2 * MOVES_FOR_A_RATED_DRAW // usual_battles(game)
    monkeypatch.setattr(board_text, "accepts_end", lambda battle, side: len(battle.moves) >= plies)
    with lockstep():
        await board_text.play(tmp_path / "demo.db", game, 1)
    printed = capsys.readouterr().out
    told = (
        "[Accept]",
        "where to?",
        "> Ada: ",
        "> Bert: ",
        "[Rematch]",
        "` 1` ",
        f"--game {game} --text --seed 1",
    )
    assert [part for part in told if part not in printed] == []
