"""The ante, the first deal and the draw. Stakes are 5c, the limit 20c and purses $3 unless a test says."""

import pytest

from engine.cards import STANDARD, cards
from engine.refusal import Reason
from engine.round import play
from engine.round.actions import Ask
from engine.round.events import What
from engine.round.results import Ending
from engine.rules import Rules
from tests.engine.rigging import ANN, BOB, CAT, WINNER, Game, action, refusal


def test_everyone_antes_one_stake():
    game = Game({ANN: "", BOB: "", CAT: ""}, stake=7)
    assert game.round.pot == 3 * 7
    assert game.purses == {ANN: 300 - 7, BOB: 300 - 7, CAT: 300 - 7}


def test_the_deal_is_two_to_the_dealer_three_each_three_to_the_dealer_two_each():
    round_ = play.begin(Rules(), {ANN: 300, BOB: 300, CAT: 300}, BOB, STANDARD.cards)
    assert round_.seat(BOB).hidden == cards("Ac 2c  9c Tc Jc")
    assert round_.seat(CAT).hidden == cards("3c 4c 5c  Qc Kc")
    assert round_.seat(ANN).hidden == cards("6c 7c 8c  Aw 2w")


def test_the_draw_goes_from_the_elder_to_the_younger_and_then_the_dealer():
    game = Game({ANN: "2h", BOB: "3h 4h", CAT: "5h"}, drawn="2d 3d 4d 5d")
    assert game.asked == (Ask.DRAW, BOB, CAT, ANN)
    game.play("Bob swap 3h 4h; Cat swap 5h; Ann swap 2h")
    assert game.seat(BOB).hidden[-2:] == cards("2d 3d")
    assert game.seat(CAT).hidden[-1:] == cards("4d")
    assert game.seat(ANN).hidden[-1:] == cards("5d")
    assert game.asked == (Ask.BET, ANN)


def test_four_cards_may_be_swapped():
    game = Game({ANN: "", BOB: "2h 3h 4h 5h 6h"}, drawn="2d 3d 4d 5d").play("Bob swap 2h 3h 4h 5h")
    assert game.seat(BOB).hand == cards("6h 2d 3d 4d 5d")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("swap 2h 3h 4h 5h 6h", Reason.WRONG_COUNT),
        ("swap 7h", Reason.WRONG_CARDS),
        ("swap 2h 2h", Reason.WRONG_CARDS),
        ("bet 5", Reason.ILLEGAL_MOVE),
    ],
)
def test_a_swap_is_of_up_to_four_cards_that_are_held(move, reason):
    assert refusal(Game({ANN: "", BOB: "2h 3h 4h 5h 6h"}).play, f"Bob {move}").reason is reason


def test_the_round_itself_takes_no_move_out_of_turn():
    round_ = Game({ANN: "", BOB: "", CAT: ""}).round
    assert refusal(play.apply, round_, CAT, action("swap")).reason is Reason.NOT_YOUR_TURN


def test_the_number_swapped_is_public_but_the_cards_are_not():
    game = Game({ANN: "", BOB: "2h 3h"}).play("Bob swap 2h 3h")
    log = game.view(ANN).log
    assert [event.count for event in log if event.what is What.SWAPPED] == [2]
    assert {event.player for event in log if event.cards} == {ANN}
    assert game.view(BOB).discards == cards("2h 3h")


def test_folding_at_the_draw_loses_the_ante():
    game = Game({ANN: "", BOB: "", CAT: WINNER}).play("Bob fold").finish()
    assert game.round.result.ending is Ending.SHOWDOWN
    assert game.net == {ANN: -5, BOB: -5, CAT: 10}


def test_one_player_left_wins_at_once_and_shows_nothing():
    game = Game({ANN: "", BOB: WINNER, CAT: ""}).play("Bob fold; Cat fold")
    assert game.round.result.ending is Ending.UNCONTESTED
    assert game.net == {ANN: 10, BOB: -5, CAT: -5}
    assert game.view().showdown is None
    assert [seat.shown for seat in game.view().seats] == [(), (), ()]
