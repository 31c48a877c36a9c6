"""Buying, extra bets and passing. Stakes are 5c, the limit 20c and purses $3 unless a test says."""

from engine.cards import cards
from engine.refusal import Reason
from engine.round.actions import Ask, Move, Sequel
from engine.round.events import What
from engine.round.results import Ending
from tests.engine.rigging import ANN, BOB, CAT, WINNER, Game, refusal

HANDS = {ANN: "2h 3h 4h 5h 6h  2u 3u 4u 5u 6u", BOB: "2d 3d 4d 5d 6d  2o 3o 4o 5o 6o", CAT: WINNER}
EXTRA_BETS = "Bob take; Bob bet 4; Cat take; Cat bet 6"


def at_second_deal(**setup):
    return Game(HANDS, **setup).until(Ask.BUY)


def test_the_dealer_takes_five_cards_face_down_for_nothing():
    game = at_second_deal()
    assert game.seat(ANN).hidden == cards(HANDS[ANN])
    assert game.seat(ANN).purse == 295
    assert game.asked == (Ask.BUY, BOB)


def test_cards_are_bought_face_down_at_a_stake_each_and_the_rest_come_face_up():
    game = at_second_deal().play("Bob buy 2; Bob take")
    assert game.seat(BOB).hidden[5:] == cards("2o 3o")
    assert game.view().seat(BOB).shown == cards("4o 5o 6o")
    assert (game.seat(BOB).purse, game.round.pot) == (295 - 2 * 5, 15 + 2 * 5)


def test_cards_may_be_bought_one_at_a_time_seeing_each():
    game = at_second_deal().play("Bob buy 1")
    assert "2o" in game.view(BOB).own.hand
    assert game.decision(BOB).option(Move.BUY).counts == (1, 4)


def test_a_player_who_buys_all_five_goes_straight_to_the_extra_bet():
    game = at_second_deal().play("Bob buy 5")
    assert game.asked == (Ask.EXTRA, BOB)
    assert game.seat(BOB).shown == ()


def test_no_more_than_five_cards_are_bought():
    assert refusal(at_second_deal().play, "Bob buy 6").reason is Reason.WRONG_COUNT


def test_a_card_is_bought_only_at_its_full_price():
    assert at_second_deal(wallets={BOB: 19}).decision(BOB).option(Move.BUY).counts == (1, (19 - 5) // 5)


def test_a_player_who_cannot_buy_is_not_asked_to():
    game = Game(HANDS, wallets={BOB: 9}).until(Ask.EXTRA)
    assert game.seat(BOB).shown == cards("2o 3o 4o 5o 6o")
    assert game.decision(BOB).option(Move.BET).amounts == (0, 4)


def test_the_limit_covers_extra_bets():
    assert refusal(at_second_deal().play, "Bob take; Bob bet 21").high == 20


def test_extra_bets_may_not_together_exceed_what_the_dealer_has_left():
    game = at_second_deal(wallets={ANN: 30}).play("Bob take; Bob bet 18; Cat take")
    assert game.decision(CAT).option(Move.BET).amounts == (0, 30 - 5 - 18)


def test_without_extra_bets_the_second_betting_follows():
    assert at_second_deal().play("Bob take; Bob bet 0; Cat take; Cat bet 0").asked == (Ask.BET, ANN)


def test_the_dealer_matches_the_sum_of_the_extra_bets():
    game = at_second_deal().play(EXTRA_BETS).play("Ann match").finish()
    assert game.net == {ANN: -(5 + 4 + 6), BOB: -(5 + 4), CAT: 15 + 9}


def test_the_dealer_passes_the_dealership_left_without_folding():
    game = at_second_deal().play(EXTRA_BETS)
    assert game.moves(ANN) == [Move.MATCH, Move.PASS]
    game.play("Ann pass")
    assert game.asked == (Ask.OFFER, BOB)
    assert not game.seat(ANN).folded


def test_whoever_accepts_pays_the_others_extra_bets_and_their_own_goes_in_too():
    game = at_second_deal().play(EXTRA_BETS).play("Ann pass; Bob accept")
    assert game.purses == {ANN: 295, BOB: 295 - 4 - 6, CAT: 295 - 6}
    assert game.round.pot == 15 + 6 + (4 + 6)


def test_the_titles_move_with_the_dealership():
    game = at_second_deal().play(EXTRA_BETS).play("Ann pass; Bob pass; Cat accept; Cat bet 1")
    assert game.asked == (Ask.ANSWER, ANN, BOB)


def test_the_only_extra_bettor_accepts_for_nothing_more():
    game = at_second_deal().play("Bob take; Bob bet 4; Cat take; Cat bet 0; Ann pass; Bob accept")
    assert (game.seat(BOB).purse, game.round.pot) == (295 - 4, 15 + 4)


def test_a_player_who_cannot_pay_in_full_cannot_accept():
    game = at_second_deal(wallets={BOB: 14}).play(EXTRA_BETS).play("Ann pass")
    assert game.seat(BOB).purse == 14 - 5 - 4 < 6
    assert game.asked == (Ask.OFFER, CAT)


def test_the_dealership_is_offered_to_someone_whose_own_extra_bet_emptied_their_purse():
    game = Game({ANN: "", BOB: WINNER}, wallets={BOB: 11}).until(Ask.EXTRA).play("Bob bet 6; Ann pass")
    assert game.asked == (Ask.OFFER, BOB)
    assert game.play("Bob accept").finish().net == {ANN: -5, BOB: 5}


def test_a_round_cannot_die_if_someone_could_not_afford_the_dealership():
    game = at_second_deal(wallets={CAT: 20}).play("Bob take; Bob bet 20; Cat take; Cat bet 0; Ann pass")
    assert game.decision(BOB).option(Move.PASS).sequel is Sequel.CALLED_OFF
    assert game.play("Bob pass").asked == (Ask.BET, ANN)
    assert (game.purses, game.told(What.PASSED)) == ({ANN: 295, BOB: 295, CAT: 15}, [ANN, BOB])


def test_only_the_last_to_be_offered_the_dealership_is_told_that_passing_kills_the_round():
    game, sequels = at_second_deal().play(EXTRA_BETS), []
    for player, name in ((ANN, "Ann"), (BOB, "Bob"), (CAT, "Cat")):
        sequels.append(game.decision(player).option(Move.PASS).sequel)
        game.play(f"{name} pass")
    assert sequels == [Sequel.PLAY_GOES_ON, Sequel.PLAY_GOES_ON, Sequel.ROUND_DIES]


def test_an_offer_states_the_players_own_extra_bet_as_well_as_the_price():
    accept = at_second_deal().play(EXTRA_BETS).play("Ann pass").decision(BOB).option(Move.ACCEPT)
    assert (accept.price, accept.commits) == (6, 4)


def test_a_dealership_that_comes_full_circle_kills_the_round_and_extra_bets_go_back():
    game = at_second_deal().play("Bob buy 1").play(EXTRA_BETS).play("Ann pass; Bob pass; Cat pass")
    assert game.round.result.ending is Ending.DEAD
    assert game.net == {ANN: -5, BOB: -5 - 5, CAT: -5}
    assert game.table.carry.total == 20
    assert game.deal().round.dealer == ANN


def test_a_round_cannot_die_while_someone_has_less_than_a_stake_so_the_dealer_stays():
    game = at_second_deal(wallets={CAT: 9}).play("Bob take; Bob bet 10; Cat bet 0; Ann pass; Bob pass")
    assert game.purses == {ANN: 295, BOB: 295, CAT: 4}
    assert game.asked == (Ask.BET, ANN)


def test_an_extra_bet_that_would_go_back_counts_towards_having_a_stake():
    game = at_second_deal(wallets={CAT: 11}).play(
        "Bob take; Bob bet 0; Cat take; Cat bet 6; Ann pass; Bob pass; Cat pass"
    )
    assert game.round.result.ending is Ending.DEAD
