"""From one round to the next: purses, the Dealer, carried Pots and what is paid."""

from random import Random

import pytest

from engine.game import Closing, Status
from engine.refusal import Reason
from engine.round.actions import Ask
from engine.round.events import What
from engine.rules import Rules
from engine.table import rounds, seating
from engine.table.accounts import Payment, PaymentKind, abandoned, payments
from tests.engine.rigging import ANN, BOB, BOT, CAT, DAN, WINNER, Game, refusal


def dead_round(**setup):
    """Ann has paid 15c, Bob 15c and Cat 15c, and Ann folded as Dealer."""
    game = Game({ANN: "", BOB: "", CAT: ""}, **setup).until(Ask.BET)
    return game.play("Ann bet 10; Bob raise 1; Cat match; Ann fold; Bob decline; Cat decline")


def test_a_player_takes_one_purse_or_all_they_have():
    game = Game({ANN: "", BOB: ""}, wallets={ANN: 1_000, BOB: 120})
    assert [seat.brought for seat in game.round.seats] == [300, 120]
    assert (game.wallets[ANN], game.wallets[BOB]) == (700, 0)


def test_the_purse_comes_back_with_any_winnings_when_the_round_ends():
    game = Game({ANN: "", BOB: ""})
    before = game.table
    assert payments(before, game.play("Bob fold").table) == [
        Payment(PaymentKind.PAYOUT, 1, ANN, 305),
        Payment(PaymentKind.PAYOUT, 1, BOB, 295),
    ]


def test_nothing_is_paid_twice():
    game = Game({ANN: "", BOB: ""}).play("Bob fold")
    assert payments(game.table, seating.join(game.table, CAT)) == []
    assert payments(game.table, seating.stop(game.table)) == []


def test_a_player_with_less_than_one_stake_sits_out():
    game = Game({ANN: "", BOB: "", CAT: ""}, wallets={BOB: 4, CAT: 5})
    assert list(game.purses) == [ANN, CAT]


def test_the_first_dealer_is_drawn_by_lot():
    table = seating.join(seating.join(seating.open_table(Rules(), ANN), BOB), CAT)
    funds = dict.fromkeys([ANN, BOB, CAT], 300)
    assert {rounds.deal(table, funds, Random(seed)).round.dealer for seed in range(20)} == {ANN, BOB, CAT}


def test_a_rounds_winner_deals_the_next():
    assert Game({ANN: "", BOB: "", CAT: WINNER}).finish().deal().round.dealer == CAT


def test_a_dealer_who_has_left_is_replaced_by_the_next_player_on_their_left():
    game = Game({ANN: "", BOB: WINNER, CAT: "", DAN: ""}).finish().play("Bob leave; Cat leave")
    assert game.deal().round.dealer == DAN


def test_a_dealer_who_cannot_pay_is_replaced_by_the_next_player_on_their_left():
    game = Game({ANN: "", BOB: "", CAT: WINNER}).finish()
    game.wallets[CAT] = 4
    assert game.deal().round.dealer == ANN


def test_a_deal_needs_two_players_who_can_pay_and_one_must_be_a_person():
    alone = seating.open_table(Rules(), ANN)
    assert refusal(rounds.deal, alone, {ANN: 5}, Random(0)).reason is Reason.TOO_FEW_PLAYERS
    with_computers = seating.join(seating.join(alone, BOT), BOT - 1)
    poor = {ANN: 4, BOT: 300, BOT - 1: 300}
    assert refusal(rounds.deal, with_computers, poor, Random(0)).reason is Reason.TOO_FEW_CAN_PAY


@pytest.mark.parametrize("begin", [rounds.deal, rounds.go_on])
@pytest.mark.parametrize("wallet", [0, 300])
def test_no_round_begins_at_a_table_that_is_playing_or_closed(begin, wallet):
    playing, funds = Game({ANN: "", BOB: ""}).table, {ANN: wallet, BOB: wallet}
    assert refusal(begin, playing, funds, Random(0)).reason is Reason.ALREADY_DEALT
    closed = rounds.close(playing, Closing.VOIDED)
    assert refusal(begin, closed, funds, Random(0)).reason is Reason.TABLE_CLOSED


def test_a_carried_pot_is_the_ante_and_the_dealer_is_the_one_who_folded():
    game = dead_round().deal({CAT: WINNER})
    assert (game.round.pot, game.round.dealer, game.told(What.ANTE)) == (45, ANN, [])
    assert game.finish().net == {ANN: -15, BOB: -15, CAT: 30}


def test_a_player_who_was_not_in_the_dead_round_still_pays_one_stake():
    game = dead_round().do(seating.join, DAN).deal({DAN: WINNER})
    assert game.told(What.ANTE) == [DAN]
    assert game.finish().net == {ANN: -15, BOB: -15, CAT: -15, DAN: 45}


def test_the_round_after_a_carried_pot_is_won_has_an_ante_again():
    assert dead_round().deal().finish().deal().round.pot == 3 * 5


def test_after_a_second_dead_round_running_the_pot_is_refunded_leavers_included_and_the_deal_moves_left():
    game = dead_round().play("Cat leave").do(seating.join, DAN).deal().until(Ask.BET)
    game.play("Ann bet 2; Bob raise 1; Dan match; Ann fold; Bob decline; Dan decline")
    assert dict(game.table.refunded.shares) == {ANN: 15 + 2, BOB: 15 + 2, CAT: 15, DAN: 5 + 2}
    assert game.net == {ANN: 0, BOB: 0, CAT: 0, DAN: 0}
    game.deal()
    assert (game.round.dealer, game.round.pot) == (BOB, 3 * 5)


def test_a_carried_pot_is_refunded_when_fewer_than_two_can_play():
    game = dead_round().play("Bob leave; Cat leave")
    game.do(rounds.go_on, game.wallets, Random(0))
    assert game.table.status is Status.LOBBY
    assert game.net == {ANN: 0, BOB: 0, CAT: 0}


def test_a_carried_pot_is_refunded_when_the_table_closes():
    assert dead_round().do(seating.stop).net == {ANN: 0, BOB: 0, CAT: 0}


def test_a_round_that_dies_at_a_stopping_table_is_refunded_at_once():
    game = Game({ANN: "", BOB: "", CAT: ""}).do(seating.stop).until(Ask.DRAW, ANN)
    game.play("Ann fold; Bob decline; Cat decline")
    assert (game.table.status, game.net) == (Status.CLOSED, {ANN: 0, BOB: 0, CAT: 0})


def test_stopping_waits_for_the_end_of_the_round_and_the_loss_stands():
    game = Game({ANN: "", BOB: WINNER}).do(seating.stop)
    assert game.table.status is Status.PLAYING
    assert (game.finish().table.closing, game.net) == (Closing.STOPPED, {ANN: -5, BOB: 5})


def test_a_voided_round_leaves_no_money_on_the_table_and_its_refunds_to_the_ledger():
    before = dead_round().deal().table
    after = rounds.close(before, Closing.VOIDED)
    assert abandoned(before, after)
    assert (payments(before, after), after.money) == ([], 0)
    assert [tally.net for tally in after.tallies] == [0, 0, 0]


def test_the_tallies_follow_the_wallets():
    game = dead_round().deal({BOB: WINNER}).finish().deal({CAT: WINNER}).finish()
    assert [(tally.rounds, tally.wins, tally.net) for tally in game.table.tallies] == [
        (3, 0, -15 - 5),
        (3, 1, 30 - 5),
        (3, 1, -15 + 10),
    ]
