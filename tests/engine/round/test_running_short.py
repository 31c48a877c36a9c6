"""All-in claims and the layers of the Pot. Stakes are 5c and the limit 20c."""

from engine.round.actions import Ask, Move
from engine.round.events import What
from engine.round.results import Ending
from tests.engine.rigging import ANN, BOB, CAT, DAN, WINNER, Game

BEST = "Ac Qc Aw Qw As  Qv 9c 9w 9s 9v"
SECOND = "Av Qh Ah Qu 9h  9u 9d 9o Tc Tw"


def layers(game):
    return [(layer.amount, layer.winner) for layer in game.round.result.layers]


def test_a_player_who_cannot_match_in_full_pays_what_they_have():
    game = Game({ANN: "", BOB: "", CAT: ""}, wallets={BOB: 12}).until(Ask.BET).play("Ann bet 20")
    assert [(option.move, option.price) for option in game.decision(BOB).options] == [
        (Move.MATCH, 12 - 5),
        (Move.FOLD, 0),
    ]


def test_a_player_who_is_all_in_is_not_asked_to_bet_again_but_gets_their_cards():
    game = Game({ANN: "", BOB: "", CAT: ""}, wallets={BOB: 5}).until(Ask.BET).play("Ann bet 20")
    assert game.asked == (Ask.ANSWER, CAT)
    game.play("Cat match").until(Ask.BUY)
    assert game.asked == (Ask.BUY, CAT)
    assert len(game.seat(BOB).shown) == 5


def test_an_all_in_claim_is_as_much_from_each_player_as_they_paid_themselves():
    game = Game({ANN: SECOND, BOB: BEST, CAT: ""}, wallets={BOB: 12}).until(Ask.BET)
    game.play("Ann bet 20; Bob match; Cat match").finish()
    assert layers(game) == [(3 * 12, BOB), (2 * (25 - 12), ANN)]
    assert game.net == {ANN: 26 - 25, BOB: 36 - 12, CAT: -25}


def test_the_best_hand_of_all_deals_next_however_little_it_won():
    game = Game({ANN: SECOND, BOB: BEST, CAT: ""}, wallets={BOB: 5}).until(Ask.BET)
    game.play("Ann bet 20; Cat match").finish()
    assert layers(game) == [(3 * 5, BOB), (2 * 20, ANN)]
    assert game.deal().round.dealer == BOB


def test_claims_cut_the_pot_into_layers():
    game = Game({ANN: "", BOB: BEST, CAT: SECOND, DAN: "Ad Kd Au 2c 3c"}, wallets={BOB: 8, CAT: 15})
    game.until(Ask.BET).play("Ann bet 20; Bob match; Cat match; Dan match")
    game.play("Ann bet 1; Dan fold")
    assert layers(game) == [(4 * 8, BOB), (3 * (15 - 8), CAT), (2 * (25 - 15) + 1, ANN)]


def test_a_better_hand_with_a_larger_claim_takes_the_layers_below_it():
    game = Game({ANN: BEST, BOB: SECOND, CAT: ""}, wallets={BOB: 12}).until(Ask.BET)
    game.play("Ann bet 20; Bob match; Cat match").finish()
    assert game.net == {ANN: 12 + 25, BOB: -12, CAT: -25}


def test_a_claim_takes_no_more_from_a_folded_player_than_they_paid():
    game = Game({ANN: "", BOB: WINNER, CAT: ""}, wallets={BOB: 12}).until(Ask.BET)
    game.play("Ann bet 20; Bob match; Cat fold")
    assert layers(game) == [(12 + 12 + 5, BOB), (25 - 12, ANN)]


def test_a_player_with_money_left_claims_the_whole_pot_though_others_paid_more():
    game = Game({ANN: "", BOB: WINNER, CAT: ""}).until(Ask.BET)
    game.play("Ann bet 0; Bob match; Cat raise 20; Ann match").finish()
    assert layers(game) == [(5 + 25 + 25, BOB)]


def test_money_above_every_claim_joins_the_top_layer():
    game = Game({ANN: "", BOB: BEST, CAT: SECOND, DAN: ""}, wallets={BOB: 8, CAT: 15}).until(Ask.BET)
    game.play("Ann bet 20; Bob match; Cat match; Dan match")
    game.play("Ann bet 0; Dan raise 5; Ann fold; Dan leave")
    assert layers(game) == [(4 * 8, BOB), (3 * (15 - 8) + 2 * (25 - 15), CAT)]


def test_one_player_left_takes_the_whole_pot_even_if_all_in():
    game = Game({ANN: "", BOB: "", CAT: ""}, wallets={BOB: 5}).until(Ask.BET)
    game.play("Ann bet 20; Cat raise 5; Ann fold; Cat leave")
    assert game.round.result.ending is Ending.UNCONTESTED
    assert game.net == {ANN: -25, BOB: 50, CAT: -25}


def test_a_claim_includes_all_of_a_carried_pot():
    game = Game({ANN: "", BOB: "", CAT: ""}, wallets={BOB: 11}).until(Ask.DRAW, ANN)
    game.play("Ann fold; Bob decline; Cat decline").deal({ANN: SECOND, BOB: BEST})
    game.until(Ask.BET).play("Ann bet 20; Bob match; Cat match").finish()
    assert layers(game) == [(15 + 3 * 6, BOB), (2 * (20 - 6), ANN)]


def test_a_part_once_begun_is_finished_but_none_is_begun_when_the_dealers_purse_is_empty():
    game = Game({ANN: "", BOB: "", CAT: WINNER}, wallets={ANN: 15}).until(Ask.BET).play("Ann bet 10")
    assert game.moves(BOB) == [Move.MATCH, Move.FOLD]
    game.play("Bob match; Cat match; Bob buy 1; Bob take; Cat take")
    assert game.told(What.BET) == [ANN]
    assert game.net == {ANN: -15, BOB: -15 - 5, CAT: 15 + 20}


def test_no_part_is_begun_when_everyone_elses_purse_is_empty():
    game = Game({ANN: WINNER, BOB: "", CAT: ""}, wallets={BOB: 5, CAT: 5}).play(
        "Bob swap; Cat swap; Ann swap"
    )
    assert game.round.result.ending is Ending.SHOWDOWN
    assert game.net == {ANN: 10, BOB: -5, CAT: -5}


def test_the_dealer_bets_no_more_than_they_have():
    game = Game({ANN: "", BOB: ""}, wallets={ANN: 12}).until(Ask.BET)
    assert game.decision(ANN).option(Move.BET).amounts == (0, 7)
