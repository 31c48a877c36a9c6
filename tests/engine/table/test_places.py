"""The queue, the length of a sitting, and agreeing to the terms."""

from dataclasses import replace
from random import Random

import pytest

from engine.game import Closing
from engine.refusal import Reason
from engine.round.actions import Ask
from engine.rules import Rules
from engine.table import rounds, seating
from engine.table.accounts import RefundCause, Settlement
from engine.table.places import MAX_QUEUE
from engine.table.state import Member
from engine.table.view import view
from tests.engine.rigging import ANN, BOB, BOT, CAT, DAN, EVE, FAY, GUS, WINNER, Game, refusal

SEVEN = dict.fromkeys([ANN, BOB, CAT, DAN, EVE, FAY, GUS], "")
THREE = {ANN: WINNER, BOB: "", CAT: ""}
HAL, IVY = GUS + 1, GUS + 2
FUNDS = dict.fromkeys([*SEVEN, BOT], 10_000)
DYING = "Bob swap; Cat swap; Ann fold; Bob decline; Cat decline"


def queued(**setup):
    return Game(SEVEN, **setup).do(seating.join_or_queue, HAL).do(seating.join_or_queue, IVY)


def seen(game):
    return view(game.table, None)


def lobby(*guests, **rules):
    table = seating.open_table(Rules(**rules), ANN)
    for guest in guests:
        table = seating.join(table, guest)
    return table


def dealt_in(table):
    return [seat.player for seat in rounds.deal(table, FUNDS, Random(0)).round.seats]


def lasting(count, hands=THREE, **rules):
    game = Game(hands, **rules)
    game.table = replace(game.table, last_round=count)
    return game


def test_the_first_to_queue_gets_the_first_seat_that_frees():
    game = queued().play("Cat leave")
    assert (seen(game).waiting, seen(game).queue) == ((HAL,), (IVY,))


def test_a_place_in_the_queue_can_be_given_up_but_not_taken_twice():
    assert refusal(queued().do, seating.join_or_queue, IVY).count == 2
    assert queued().do(seating.leave, HAL).table.queue == (IVY,)


def test_the_queue_is_bounded_and_takes_no_computer():
    game = Game(SEVEN)
    assert refusal(game.do, seating.join_or_queue, BOT).reason is Reason.TABLE_FULL
    for player in range(HAL, HAL + MAX_QUEUE):
        game.do(seating.join_or_queue, player)
    assert refusal(game.do, seating.join_or_queue, HAL + MAX_QUEUE).reason is Reason.QUEUE_FULL


def test_someone_sitting_out_gives_their_seat_to_the_queue_once_their_cards_are_played():
    game = queued().ahead("Cat swap; Dan swap; Eve swap; Fay swap; Gus swap; Ann swap").time_out()
    game.play("Ann bet 0").ahead("Cat match; Dan match; Eve match; Fay match; Gus match").time_out()
    assert (game.table.member(BOB).away, game.table.queue) == (True, (HAL, IVY))
    assert (game.finish().table.member(BOB), game.table.queue) == (None, (IVY,))


def test_someone_left_out_for_lack_of_money_gives_up_their_seat():
    game = queued(wallets={DAN: 4})
    assert (game.table.member(DAN), game.table.queue) == (None, (IVY,))


def test_a_computer_gives_up_its_seat_before_someone_sitting_out():
    table = seating.join(lobby(BOT, BOB, CAT, DAN, EVE, FAY).with_member(Member(FAY, 2, away=True)), GUS)
    assert (table.member(BOT), table.member(FAY).away) == (None, True)


def test_a_stopping_table_promises_nobody_cards_until_the_stop_is_called_off():
    game = queued().do(seating.stop).play("Cat leave")
    assert refusal(game.do, seating.join_or_queue, CAT).reason is Reason.TABLE_STOPPING
    assert (seen(game).waiting, seen(game).queue) == ((), (HAL, IVY))
    assert seen(game.do(seating.call_off_stop)).waiting == (HAL,)
    assert game.finish().table.closing is None


def test_a_table_lasts_the_rounds_that_it_was_set_to_and_names_who_won_most():
    game = lasting(2).finish()
    assert (game.table.closing, seen(game).winners) == (None, ())
    game.deal({BOB: WINNER})
    assert refusal(game.do, seating.join, DAN).reason is Reason.LAST_ROUND
    game.until(Ask.BET).play("Ann bet 1; Bob match; Cat match").finish()
    assert (game.table.closing, seen(game).winners) == (Closing.FINISHED, (BOB,))


def test_without_money_the_sitting_goes_to_the_most_rounds_won_and_can_be_shared():
    assert seen(lasting(2, gambling=False).finish().deal({BOB: WINNER}).finish()).winners == (ANN, BOB)


def test_a_last_round_that_dies_is_refunded_and_has_no_winner():
    game = lasting(1).play(DYING)
    assert (set(game.net.values()), seen(game).winners, seen(game).refund_cause) == (
        {0},
        (),
        RefundCause.CLOSED,
    )


def test_the_length_is_set_in_the_lobby_and_counts_from_there():
    assert seating.set_length(lobby(), 3).last_round == 3
    assert refusal(seating.set_length, lobby(), 0).reason is Reason.BAD_LENGTH
    game = Game({ANN: "", BOB: ""})
    assert refusal(game.do, seating.set_length, 3).reason is Reason.RULES_FIXED
    game.play("Bob leave").do(rounds.go_on, game.wallets, Random(0))
    assert game.do(seating.set_length, 3).table.last_round == 1 + 3


@pytest.mark.parametrize("going", ["Bob leave", "Bob fold; Bob leave"])
def test_someone_who_leaves_and_rejoins_is_listed_as_waiting(going):
    game = Game(THREE).play(going).do(seating.join, BOB)
    assert seen(game).waiting == (BOB,)
    assert seen(game.finish().deal()).waiting == ()


def test_someone_with_less_than_a_stake_is_not_promised_cards():
    game = Game(THREE | {DAN: ""}, wallets={CAT: 4, DAN: 7})
    assert (seen(game).waiting, seen(game).short_of_money) == ((), (CAT,))
    assert seen(game.finish()).short_of_money == (CAT, DAN)
    game.wallets[CAT] = 100
    assert seen(game.deal()).short_of_money == (DAN,)


@pytest.mark.parametrize(
    ("before", "after"),
    [({}, {"stake": 6}), ({}, {"limit": 21}), ({}, {"purse": 301}), ({"gambling": False}, {})],
)
def test_dearer_terms_need_each_guests_agreement_again(before, after):
    table = seating.set_rules(lobby(BOB, CAT, BOT, **before), Rules(**after))
    assert (view(table, None).yet_to_agree, dealt_in(table)) == ((BOB, CAT), [ANN, BOT])
    assert dealt_in(seating.join(table, CAT)) == [ANN, CAT, BOT]


@pytest.mark.parametrize("after", [{"stake": 4}, {"quick": True}, {"gambling": False, "stake": 50}])
def test_terms_that_cost_no_more_need_no_agreement(after):
    assert dealt_in(seating.set_rules(lobby(BOB), Rules(**after))) == [ANN, BOB]


def test_agreement_is_to_the_terms_last_agreed_however_the_host_goes_up_and_down():
    dearer = seating.set_rules(lobby(BOB), Rules(stake=50))
    assert seating.set_rules(dearer, Rules(stake=40)).yet_to_agree == (BOB,)
    assert seating.set_rules(dearer, Rules()).yet_to_agree == ()


def test_neither_coming_back_nor_a_button_drawn_for_cheaper_terms_is_agreeing():
    cheap = lobby(BOB)
    table = seating.come_back(seating.set_rules(cheap, Rules(stake=50)), BOB)
    assert refusal(seating.join, table, BOB, cheap.terms).reason is Reason.TERMS_CHANGED
    assert refusal(dealt_in, table).reason is Reason.TOO_FEW_AGREED


def test_the_host_and_the_queue_must_agree_to_terms_that_someone_else_chose():
    table = seating.join_or_queue(lobby(BOB, CAT, DAN, EVE, FAY, GUS), HAL)
    table = seating.leave(seating.set_rules(table, Rules(stake=50), by=BOB), CAT)
    assert (table.member(HAL), table.willing) == (Member(HAL), (BOB,))


def test_a_dead_round_shows_each_players_share_of_the_carried_pot():
    assert seen(Game(THREE).play(DYING)).settlement(BOB) == Settlement(
        BOB, paid=5, won=0, carried=5, refunded=0
    )


def test_a_refund_is_shown_for_everyone_who_paid_whether_or_not_they_played_on():
    game = Game(THREE | {DAN: ""}).play(f"Dan leave; {DYING}").deal().play(DYING)
    assert seen(game).refund_cause is RefundCause.DIED_AGAIN
    assert [(one.player, one.net) for one in seen(game).settlements] == [(p, 5) for p in (ANN, BOB, CAT, DAN)]
    assert seen(game.deal().finish()).refund_cause is None


def test_a_refund_for_want_of_players_says_so():
    game = Game(THREE).play(f"{DYING}; Bob leave; Cat leave")
    game.do(rounds.go_on, game.wallets, Random(0))
    assert (seen(game).refund_cause, seen(game).settlement(BOB).net) == (RefundCause.TOO_FEW, 0)
