"""Which rounds say something about people's skill."""

import pytest

from engine.table.game import OnionRules
from tests.engine.rigging import ANN, BOB, BOT, CAT, WINNER, Game


def outcome(game):
    return OnionRules().outcome(game.finish().table)


@pytest.mark.parametrize("gambling", [True, False])
def test_a_walkout_before_any_move_is_not_contested(gambling):
    assert not outcome(Game({ANN: "", BOB: ""}, gambling=gambling).play("Bob leave")).contested


@pytest.mark.parametrize(
    ("moves", "places"),
    [
        ("Bob swap; Bob leave", {ANN: 0, BOB: 1}),
        ("Bob swap; Ann leave", {BOB: 0, ANN: 1}),
        ("Bob fold", {ANN: 0, BOB: 1}),
    ],
)
def test_once_either_has_moved_going_out_is_a_loss(moves, places):
    ended = outcome(Game({ANN: "", BOB: WINNER}).play(moves))
    assert (ended.contested, ended.places) == (True, places)


def test_someone_who_leaves_at_once_comes_last_if_the_others_play():
    ended = outcome(Game({ANN: WINNER, BOB: "", CAT: ""}).play("Bob leave"))
    assert (ended.contested, ended.places) == (True, {ANN: 0, CAT: 1, BOB: 2})


def test_moves_by_a_computer_or_against_it_alone_do_not_count():
    assert not outcome(Game({ANN: WINNER, BOT: "", BOB: ""}).play("Bot swap; Bob leave")).contested


@pytest.mark.parametrize(("moves", "contested"), [("", False), ("Bob swap", True)])
def test_the_clocks_moves_do_not_count_but_stalling_dodges_nothing(moves, contested):
    game = Game({ANN: "", BOB: WINNER})
    if moves:
        game.play(moves)
    while game.table.live_round:
        game.time_out()
    assert outcome(game).contested is contested
