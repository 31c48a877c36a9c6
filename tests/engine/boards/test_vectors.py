"""Counts and whole games on which other generators agree."""

import json
from pathlib import Path

import pytest

from engine.boards.battle import Battle
from engine.boards.counting import sequences
from engine.boards.games import BOARD_GAMES

VECTORS = Path(__file__).with_name("boards.jsonl")


def vectors(key):
    return [one for one in map(json.loads, VECTORS.read_text("utf-8").splitlines()) if one["game"] == key]


@pytest.mark.parametrize("key", BOARD_GAMES)
def test_every_vectors_game_has_the_listed_moves_and_result(key):
    game = BOARD_GAMES[key]
    assert len(vectors(key)) >= 24
    for vector in vectors(key):
        battle = Battle.begin(game, vector["rules"])
        for text, count in zip(vector["moves"], vector["counts"], strict=True):
            move = game.recall(battle.position, text)
            assert (move.text, len(battle.legal)) == (text, count)
            assert move in battle.legal
            battle = battle.play(move)
        assert sorted(move.text for move in battle.legal) == vector["legal"]
        winner = battle.result and battle.result.winner
        assert (battle.result and ("draw" if winner is None else game.sides[winner])) == vector["result"]


@pytest.mark.parametrize(
    ("key", "house", "counts"),
    [
        ("thud", (), [1, 656, 22_624]),
        ("thud", ("must-capture",), [1, 656, 21_736]),
        ("koom-valley", (), [1, 388, 33_974]),
    ],
)
def test_the_octagons_reference_counts(key, house, counts):
    """`benchmarks.board_counts` goes deeper."""
    battle = Battle.begin(BOARD_GAMES[key], house)
    assert [sequences(battle, plies) for plies in range(3)] == counts
