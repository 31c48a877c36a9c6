"""The Dealer folds. Stakes are 5c, the limit 20c and purses $3 unless a test says."""

from engine.round.actions import Ask, Move, Sequel
from engine.round.results import Ending
from tests.engine.rigging import ANN, BOB, CAT, DAN, WINNER, Game, refusal


def at_auction(**setup):
    return Game({ANN: "", BOB: "", CAT: "", DAN: WINNER}, **setup).until(Ask.DRAW, ANN).play("Ann fold")


def test_the_auction_starts_with_the_elder_at_one_stake():
    game = at_auction()
    assert game.asked == (Ask.BID, BOB)
    assert refusal(game.play, "Bob bid 4").low == 5


def test_each_later_bid_is_at_least_a_stake_above_the_highest():
    assert refusal(at_auction().play("Bob bid 7; Cat decline").play, "Dan bid 11").low == 7 + 5


def test_a_bid_is_bounded_by_the_purse_and_not_by_the_limit():
    game = at_auction().play("Bob bid 50; Cat bid 60; Dan decline")
    assert game.decision(BOB).option(Move.BID).amounts == (65, 295)


def test_every_bidders_own_last_bid_goes_in_the_pot_won_or_lost():
    game = at_auction().play(
        "Bob bid 5; Cat bid 10; Dan bid 15; Bob bid 20; Cat decline; Dan bid 25; Bob decline"
    )
    assert game.round.dealer == DAN
    assert game.finish().net == {ANN: -5, BOB: -5 - 20, CAT: -5 - 10, DAN: 5 + 25 + 15}


def test_declining_is_final():
    game = at_auction().play("Bob decline; Cat bid 5; Dan bid 10")
    assert game.asked == (Ask.BID, CAT)


def test_only_those_still_in_may_bid():
    game = Game({ANN: "", BOB: "", CAT: "", DAN: ""}).play("Bob fold; Cat swap; Dan swap; Ann fold")
    assert game.asked == (Ask.BID, CAT)


def test_a_player_who_cannot_afford_a_bid_is_not_asked():
    assert at_auction(wallets={CAT: 14}).play("Bob bid 5").asked == (Ask.BID, DAN)


def test_after_an_auction_at_the_draw_the_new_dealer_opens_the_first_part():
    game = at_auction().play("Bob decline; Cat bid 5; Dan decline")
    assert (game.view().stage.betting, game.view().stage.part) == (1, 1)
    assert game.play("Cat bet 5").asked == (Ask.ANSWER, DAN, BOB)


def test_after_an_auction_play_goes_on_with_the_next_part():
    game = Game({ANN: "", BOB: "", CAT: ""}).until(Ask.BET)
    game.play("Ann bet 0; Bob raise 5; Cat match; Ann fold; Bob bid 5; Cat decline")
    assert (game.view().stage.betting, game.view().stage.part) == (1, 2)
    assert game.asked == (Ask.BET, BOB)


def test_after_an_auction_in_the_last_part_comes_the_showdown():
    game = Game({ANN: "", BOB: "", CAT: WINNER}, quick=True).until(Ask.BUY).until(Ask.BET)
    game.play("Ann bet 2; Bob raise 9; Cat match; Ann fold; Bob bid 5; Cat decline")
    assert game.net == {ANN: -7, BOB: -7 - 5, CAT: 7 + 12}


def test_if_no_one_bids_the_round_is_dead():
    game = at_auction().play("Bob decline; Cat decline; Dan decline")
    assert game.round.result.ending is Ending.DEAD
    assert game.table.carry.total == 4 * 5


def test_a_round_cannot_die_while_someone_has_less_than_a_stake_so_the_elder_deals_for_nothing():
    game = at_auction(wallets={DAN: 9}).play("Bob decline; Cat decline")
    assert game.asked == (Ask.BET, BOB)
    assert game.seat(BOB).purse == 295


def test_a_short_player_who_has_folded_does_not_keep_the_round_alive():
    game = Game({ANN: "", BOB: "", CAT: "", DAN: ""}, wallets={BOB: 9})
    game.play("Bob fold; Cat swap; Dan swap; Ann fold; Cat decline; Dan decline")
    assert game.round.result.ending is Ending.DEAD


def test_declining_says_what_will_come_of_it_and_what_bid_is_lost():
    def declining(script, player, **setup):
        option = at_auction(**setup).play(script).decision(player).option(Move.DECLINE)
        return option.sequel, option.commits

    assert declining("Bob decline", CAT) == (Sequel.PLAY_GOES_ON, 0)
    assert declining("Bob decline; Cat decline", DAN) == (Sequel.ROUND_DIES, 0)
    assert declining("Bob decline", CAT, wallets={DAN: 9}) == (Sequel.CALLED_OFF, 0)
    assert declining("Bob bid 5; Cat bid 10; Dan decline", BOB) == (Sequel.PLAY_GOES_ON, 5)
