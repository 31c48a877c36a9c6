"""Bets and raises. Stakes are 5c, the limit 20c and purses $3 unless a test says."""

import pytest

from engine.refusal import Reason
from engine.round.actions import Ask, Move
from engine.round.results import Ending
from tests.engine.rigging import ANN, BOB, CAT, DAN, WINNER, Game, refusal


def at_first_bet(**setup):
    return Game({ANN: "", BOB: "", CAT: WINNER}, **setup).until(Ask.BET)


def parts_played(game):
    """Each part's betting, its number, and whether the Elder could raise in it."""
    parts = []
    while game.table.live_round:
        if game.asked[0] is Ask.BUY:
            game.until(Ask.BET)
        stage = game.view().stage
        game.play("Ann bet 0")
        parts.append((stage.betting, stage.part, Move.RAISE in game.moves(BOB)))
        game.play("Bob match; Cat match")
    return parts


def test_the_first_betting_has_three_parts_the_last_without_raises_and_the_second_two_with():
    assert parts_played(at_first_bet()) == [
        (1, 1, True),
        (1, 2, True),
        (1, 3, False),
        (2, 1, True),
        (2, 2, True),
    ]


def test_a_quick_game_has_one_part_in_each_betting_with_raises():
    assert parts_played(at_first_bet(quick=True)) == [(1, 1, True), (2, 1, True)]


def test_a_whole_round_adds_up():
    game = at_first_bet()
    game.play("Ann bet 10; Bob raise 4; Cat raise 6; Ann match")
    game.play("Ann bet 0; Bob match; Cat match")
    game.play("Ann bet 3; Bob match; Cat match")
    game.play("Bob buy 2; Bob take; Bob bet 7; Cat take; Cat bet 1; Ann match")
    game.play("Ann bet 20; Bob match; Cat raise 20; Ann match")
    game.play("Ann bet 2; Bob fold; Cat match")
    ann = 5 + 10 + (4 + 6) + 3 + (7 + 1) + 20 + 20 + 2
    bob = 5 + 10 + 4 + 3 + 2 * 5 + 7 + 20
    assert game.net == {ANN: -ann, BOB: -bob, CAT: ann + bob}


def test_each_player_matches_the_dealers_bet_or_folds_from_the_elder():
    game = at_first_bet().play("Ann bet 10")
    assert game.asked == (Ask.ANSWER, BOB, CAT)
    game.play("Bob fold; Cat match")
    assert game.purses == {ANN: 300 - 5 - 10, BOB: 300 - 5, CAT: 300 - 5 - 10}


def test_the_dealer_cannot_fold_instead_of_betting():
    assert at_first_bet().moves(ANN) == [Move.BET]


def test_a_raise_binds_no_one_but_the_dealer():
    game = at_first_bet().play("Ann bet 10; Bob raise 20")
    assert game.decision(CAT).option(Move.MATCH).price == 10
    game.play("Cat raise 3")
    assert game.asked == (Ask.RAISES, ANN)
    game.play("Ann match")
    assert game.purses == {ANN: 295 - 10 - (20 + 3), BOB: 295 - 10 - 20, CAT: 295 - 10 - 3}
    assert game.asked == (Ask.BET, ANN)


def test_raises_lie_beside_the_pot_until_matched():
    game = at_first_bet().play("Ann bet 10; Bob raise 4; Cat raise 6")
    assert (game.round.pot, game.round.beside) == (3 * 15, 10)
    game.play("Ann match")
    assert (game.round.pot, game.round.beside) == (3 * 15 + 2 * 10, 0)


def test_unmatched_raises_go_back_but_the_matched_bet_stays():
    game = at_first_bet().play("Ann bet 10; Bob raise 4; Cat raise 6; Ann fold")
    assert game.purses == {ANN: 285, BOB: 285, CAT: 285}


def test_a_raise_goes_back_to_the_one_player_left():
    game = at_first_bet().play("Ann bet 10; Bob raise 20; Cat fold; Ann fold")
    assert game.round.result.ending is Ending.UNCONTESTED
    assert game.net == {ANN: -15, BOB: 15 + 5, CAT: -5}


@pytest.mark.parametrize(
    ("before", "move", "low"),
    [
        ("", "Ann bet 21", 0),
        ("", "Ann bet -1", 0),
        ("Ann bet 5", "Bob raise 21", 1),
        ("Ann bet 5", "Bob raise 0", 1),
    ],
)
def test_the_limit_covers_bets_and_raises(before, move, low):
    game = at_first_bet().play(before) if before else at_first_bet()
    refused = refusal(game.play, move)
    assert (refused.reason, refused.low, refused.high) == (Reason.AMOUNT_OUT_OF_RANGE, low, 20)


def test_the_limit_is_on_each_raise_and_not_on_their_sum():
    game = at_first_bet().play("Ann bet 0; Bob raise 20; Cat raise 20")
    assert game.decision(ANN).option(Move.MATCH).price == 40


def test_raises_may_not_together_exceed_what_the_dealer_has_left():
    game = Game({ANN: "", BOB: "", CAT: "", DAN: ""}, wallets={ANN: 40}).until(Ask.BET)
    game.play("Ann bet 10; Bob raise 18")
    assert game.decision(CAT).option(Move.RAISE).amounts == (1, 40 - 5 - 10 - 18)
    game.play("Cat raise 7")
    assert game.moves(DAN) == [Move.MATCH, Move.FOLD]


def test_a_raise_comes_out_of_what_is_left_after_matching():
    game = at_first_bet(wallets={BOB: 18}).play("Ann bet 10")
    assert game.decision(BOB).option(Move.RAISE).amounts == (1, 18 - 5 - 10)
