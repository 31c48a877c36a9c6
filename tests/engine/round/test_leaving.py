"""Leaving at every moment of a round. Stakes are 5c, the limit 20c and purses $3."""

from random import Random

import pytest

from engine.cards import cards
from engine.round import play
from engine.round.actions import Action, Ask, Move
from engine.round.results import Ending
from engine.rules import Rules
from engine.simulation import random_action
from tests.engine.computer.playing import dealt, moments
from tests.engine.rigging import ANN, BOB, CAT, DAN, WINNER, Game


def at(ask, player=None, **setup):
    return Game({ANN: "", BOB: "", CAT: "", DAN: WINNER}, **setup).until(ask, player)


def test_leaving_is_folding_and_what_is_in_the_pot_stays():
    game = at(Ask.BET).play("Ann bet 10; Bob match; Bob leave")
    assert game.seat(BOB).folded
    assert game.play("Cat match; Dan match").finish().net == {ANN: -15, BOB: -15, CAT: -15, DAN: 45}


def test_when_the_player_on_turn_leaves_the_turn_moves_on():
    assert at(Ask.BUY).play("Bob leave").asked == (Ask.BUY, CAT)


def test_leaving_after_folding_changes_nothing():
    game = at(Ask.DRAW).play("Bob fold")
    before = game.round
    assert game.play("Bob leave").round == before


def test_a_leavers_raise_goes_back():
    game = at(Ask.BET).play("Ann bet 10; Bob raise 4; Cat raise 6; Dan match; Bob leave")
    assert game.seat(BOB).purse == 295 - 10
    assert game.decision(ANN).option(Move.MATCH).price == 6


def test_when_the_only_raiser_leaves_the_dealer_has_nothing_to_match():
    game = at(Ask.BET).play("Ann bet 10; Bob raise 4; Cat match; Dan match; Bob leave")
    assert (game.asked, game.view().stage.part) == ((Ask.BET, ANN), 2)


def test_a_leavers_extra_bet_goes_back_but_not_the_price_of_their_cards():
    game = at(Ask.BUY).play("Bob buy 5; Bob bet 4; Cat take; Cat bet 6; Dan take; Dan bet 0; Bob leave")
    assert game.seat(BOB).purse == 295 - 25
    assert game.decision(ANN).option(Move.MATCH).price == 6


def test_when_the_only_extra_bettor_leaves_a_dealer_who_passed_stays():
    game = at(Ask.BUY).play("Bob take; Bob bet 4").until(Ask.EXTRAS).play("Ann pass; Bob pass; Bob leave")
    assert game.asked == (Ask.BET, ANN)


def test_a_leavers_bid_goes_in_the_pot_and_the_highest_remaining_bid_stands():
    game = at(Ask.DRAW, ANN).play("Ann fold; Bob bid 5; Cat bid 30; Cat leave")
    assert game.decision(DAN).option(Move.BID).amounts[0] == 5 + 5
    game.play("Dan decline")
    assert game.round.dealer == BOB
    assert game.purses == {ANN: 295, BOB: 290, CAT: 265, DAN: 295}


def test_when_the_last_rival_leaves_the_highest_bid_wins_and_a_beaten_bid_is_still_paid():
    game = Game({ANN: "", BOB: "", CAT: "", DAN: ""}).until(Ask.DRAW, ANN)
    game.play("Ann fold; Bob bid 5; Cat bid 10; Dan bid 15; Bob decline; Cat leave")
    assert game.round.dealer == DAN
    assert game.round.pot == 20 + 5 + 10 + 15


def test_a_round_does_not_die_once_a_bid_has_been_made_though_the_bidder_leaves():
    game = at(Ask.DRAW, ANN).play("Ann fold; Bob decline; Cat bid 5; Cat leave; Dan decline")
    assert (game.asked, game.round.pot, game.seat(BOB).purse) == ((Ask.BET, BOB), 20 + 5, 295)


def test_a_rival_priced_out_by_a_bidder_who_leaves_is_asked():
    game = at(Ask.DRAW, ANN, wallets={CAT: 50}).play("Ann fold; Bob bid 45; Bob leave")
    assert (game.asked, game.round.pot) == ((Ask.BID, CAT), 20 + 45)


def test_a_bid_in_an_earlier_auction_does_not_keep_the_round_alive():
    game = at(Ask.DRAW, ANN).play("Ann fold; Bob bid 5; Cat decline; Dan decline")
    game.play("Bob bet 0; Cat raise 1; Dan match; Bob fold; Cat decline; Dan decline")
    assert game.round.result.ending is Ending.DEAD


def test_if_the_dealer_leaves_at_the_draw_the_elder_deals_for_nothing_and_draws_last():
    game = at(Ask.DRAW).play("Ann leave")
    assert game.asked == (Ask.DRAW, CAT, DAN, BOB)
    assert game.until(Ask.BET).asked == (Ask.BET, BOB)
    assert game.seat(BOB).purse == 295


def test_nobody_draws_twice_because_the_dealer_left():
    assert at(Ask.DRAW).play("Bob swap; Ann leave").asked == (Ask.DRAW, CAT, DAN)


def test_if_the_dealer_leaves_an_unfinished_part_is_refunded_to_the_others_and_begun_again():
    game = at(Ask.BET).play("Ann bet 3; Bob match; Cat match; Dan match")
    game.play("Ann bet 10; Bob raise 4; Cat match; Ann leave")
    assert game.purses == dict.fromkeys([BOB, CAT, DAN], 300 - 5 - 3) | {ANN: 300 - 5 - 3 - 10}
    assert (game.asked, game.view().stage.part) == ((Ask.BET, BOB), 2)


def test_a_part_is_unfinished_while_the_dealer_faces_its_raises():
    game = at(Ask.BET).play("Ann bet 10; Bob raise 4; Cat match; Dan match; Ann leave")
    assert game.round.pot == 4 * 5 + 10
    assert (game.asked, game.view().stage.part) == ((Ask.BET, BOB), 1)


def test_whoever_folded_in_a_part_that_is_begun_again_stays_folded():
    game = at(Ask.BET).play("Ann bet 10; Bob fold; Ann leave; Cat bet 1")
    assert game.asked == (Ask.ANSWER, DAN)


def test_if_the_dealer_leaves_at_the_second_deal_extra_bets_go_back_and_everyone_gets_their_cards():
    game = at(Ask.BUY).play("Bob take; Bob bet 4; Cat buy 2; Ann leave")
    assert game.purses == {ANN: 295, BOB: 295, CAT: 295 - 10, DAN: 295}
    game.play("Cat take; Cat bet 0; Dan take; Dan bet 3")
    assert game.asked == (Ask.EXTRAS, BOB)
    assert [len(seat.hand) for seat in game.round.still_in()] == [10, 10, 10]


def test_an_elder_who_becomes_dealer_takes_the_cards_still_owed_face_down_for_nothing():
    game = at(Ask.BUY).play("Bob buy 1; Ann leave")
    assert (len(game.seat(BOB).hidden), game.seat(BOB).purse) == (10, 295 - 5)
    assert game.asked == (Ask.BUY, CAT)


def test_if_a_dealer_who_has_passed_leaves_the_offer_is_off_and_the_elder_deals():
    game = at(Ask.BUY).play("Bob take; Bob bet 4").until(Ask.EXTRAS).play("Ann pass; Bob pass; Ann leave")
    assert game.asked == (Ask.BET, BOB)
    assert game.seat(BOB).purse == 295


def test_a_dealer_whose_leaving_leaves_one_player_forfeits_the_bet():
    game = Game({ANN: "", BOB: ""}).until(Ask.BET).play("Ann bet 10; Bob raise 20; Ann leave")
    assert game.net == {ANN: -15, BOB: 15}


def test_when_all_but_the_dealer_leave_the_dealer_wins():
    game = at(Ask.BET).play("Ann bet 10; Bob raise 4; Bob leave; Cat leave; Dan leave")
    assert game.net == {ANN: 15 + 5 + 5, BOB: -15, CAT: -5, DAN: -5}


def test_once_the_showdown_has_begun_a_leavers_hand_plays():
    game = Game({ANN: "Jc", BOB: WINNER, CAT: ""}).until(Ask.FOOL).play("Bob leave; Ann decline")
    assert game.net == {ANN: -5, BOB: 10, CAT: -5}


def test_a_question_at_showdown_does_not_wait_for_someone_who_has_left():
    game = Game({ANN: "Jc", BOB: WINNER, CAT: ""}).until(Ask.FOOL).play("Ann leave")
    assert game.round.result.ending is Ending.SHOWDOWN


def test_leaving_while_choosing_the_ladys_replacement_lets_play_go_on():
    game = Game({ANN: "", BOB: "Qs", CAT: ""}, drawn="2h 3h").until(Ask.ANSWER)
    game.play("Bob declare replace-lady; Bob leave")
    assert game.asked == (Ask.ANSWER, CAT)
    assert game.round.discards == cards("2h 3h")


def test_if_the_dealer_leaves_while_the_elder_chooses_a_replacement_the_elder_ends_with_ten_cards():
    game = Game({ANN: "", BOB: "Qs 2c 3c 4c 5c  2h 3h", CAT: ""}).until(Ask.BUY)
    game.play("Bob declare replace-lady; Ann leave; Bob keep 3h")
    assert len(game.seat(BOB).hidden) == 10
    assert game.asked == (Ask.BUY, CAT)


def test_a_dealer_who_is_raised_cannot_undo_the_bet_by_leaving():
    game = at(Ask.BET, limit=200, purse=1_000).play(
        "Ann bet 200; Bob raise 200; Cat match; Dan match; Ann leave"
    )
    assert game.finish().net[ANN] == -205


@pytest.mark.parametrize("rules", [Rules(), Rules(quick=True, purse=40)])
def test_leaving_never_costs_less_than_folding_or_declining_a_bid_at_the_same_point(rules):
    rng, compared = Random(0), set()

    def at_random(seen, _):
        return random_action(seen.own.decision, rng, giving_up=2)

    def kept(round_, player):
        """The purse once the others have left too, which refunds all that can still be refunded."""
        for seat in round_.seats:
            round_ = play.leave(round_, seat.player)
        return round_.seat(player).purse

    for seed in range(40):
        for round_, player in moments(dealt(rules, [ANN, BOB, CAT, DAN][: 2 + seed % 3], seed), at_random):
            decision, seat = play.decision_for(round_, player), round_.seat(player)
            if decision.option(Move.FOLD):
                folding = kept(play.apply(round_, player, Action(Move.FOLD)), player)
            elif decision.ask is Ask.BID:
                folding = seat.purse
            else:
                continue
            assert kept(play.leave(round_, player), player) <= folding, f"seed {seed}"
            compared.add((decision.ask, seat.beside > 0))
    assert compared >= {(Ask.DRAW, False), (Ask.ANSWER, False), (Ask.RAISES, False), (Ask.BID, True)}
