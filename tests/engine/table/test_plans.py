"""Choices made before their question is asked, and choices kept from round to round."""

from itertools import groupby
from random import Random

import pytest

from engine.game import Status
from engine.refusal import Reason
from engine.round.actions import Ask
from engine.round.events import What
from engine.table import rounds, seating, turns
from engine.table.state import FOLD_TO_ANY_BET, Dropped, Intent, StandingOrder
from engine.table.view import view
from tests.engine.rigging import ANN, BOB, BOT, CAT, DAN, WINNER, Game, action, refusal

THREE = {ANN: WINNER, BOB: "", CAT: ""}


def at(ask, hands=THREE, **setup):
    return Game(hands, **setup).until(ask)


def plans(game, player):
    return view(game.table, player).plans


def fold_to_any_bet(table, player):
    return turns.answer_next(table, player, 1, Ask.ANSWER, 0, fold=True)


@pytest.mark.parametrize("count", [0, 2, 5])
def test_cards_chosen_ahead_are_bought_on_the_players_turn_and_the_rest_come_face_up(count):
    game = at(Ask.BUY).do(turns.answer_next, CAT, 1, Ask.BUY, count)
    assert (len(game.seat(CAT).hand), game.table.intent(CAT).buy) == (5, count)
    assert game.play("Bob take; Bob bet 0").asked == (Ask.EXTRA, CAT)
    assert (len(game.seat(CAT).shown), game.seat(CAT).purse) == (5 - count, 295 - 5 * count)
    assert not game.table.intent(CAT).buy


def test_cards_chosen_ahead_and_no_extra_bet_leave_nothing_to_wait_for():
    game = at(Ask.BUY).do(turns.answer_next, CAT, 1, Ask.BUY, 1).do(turns.answer_next, CAT, 1, Ask.EXTRA, 0)
    assert game.play("Bob take; Bob bet 0").asked == (Ask.BET, ANN)


def test_whoever_has_not_chosen_is_waited_for_only_on_their_turn_with_a_clock_of_their_own():
    game = at(Ask.BUY)
    wait = turns.wait_of(game.table)
    assert turns.waiting_on(game.table) == (BOB,)
    game.time_out()
    assert (turns.waiting_on(game.table), game.table.member(CAT).missed) == ((CAT,), 0)
    assert turns.wait_of(game.table) != wait


def test_only_cards_that_are_yet_to_come_and_can_be_paid_for_are_chosen_ahead():
    assert refusal(at(Ask.BET).do, turns.answer_next, CAT, 1, Ask.BUY, 1).reason is Reason.STALE
    assert refusal(at(Ask.BUY).do, turns.answer_next, ANN, 1, Ask.BUY, 1).reason is Reason.STALE
    assert (
        refusal(at(Ask.BUY).play("Bob buy 1").do, turns.answer_next, BOB, 1, Ask.BUY, 1).reason
        is Reason.STALE
    )
    assert (
        refusal(at(Ask.BUY, wallets={CAT: 15}).do, turns.answer_next, CAT, 1, Ask.BUY, 3).reason
        is Reason.STALE
    )


def test_the_ladys_place_cannot_be_bought_ahead():
    game = at(Ask.BUY, THREE | {BOB: "Qs"}).play("Bob declare replace-lady")
    assert plans(game, BOB).offers[Ask.BUY] == 5


@pytest.mark.parametrize(("bet", "folded"), [(0, False), (1, True)])
def test_fold_to_any_bet_stays_in_if_it_is_free(bet, folded):
    game = at(Ask.BET).do(fold_to_any_bet, BOB).play(f"Ann bet {bet}")
    assert (game.asked, game.seat(BOB).folded) == ((Ask.ANSWER, CAT), folded)


@pytest.mark.parametrize(("bet", "asked"), [(10, (CAT,)), (11, (BOB, CAT))])
def test_match_up_to_an_amount_asks_about_anything_dearer(bet, asked):
    game = at(Ask.BET).do(turns.answer_next, BOB, 1, Ask.ANSWER, 10).play(f"Ann bet {bet}")
    assert turns.waiting_on(game.table) == asked


@pytest.mark.parametrize("script", ["Ann bet 0; Cat match", "Ann bet 11; Bob match; Cat match"])
def test_a_reply_is_for_one_bet_only(script):
    game = at(Ask.BET).do(turns.answer_next, BOB, 1, Ask.ANSWER, 10).play(script)
    assert game.table.intent(BOB).reply is None
    assert game.play("Ann bet 1").asked == (Ask.ANSWER, BOB, CAT)


def test_a_reply_outlasts_a_dealer_who_leaves():
    game = at(Ask.BET).do(turns.answer_next, CAT, 1, Ask.ANSWER, 20).play("Ann leave; Bob bet 20")
    assert (game.seat(CAT).paid, game.asked) == (25, (Ask.BET, BOB))


def test_whoever_bids_for_the_dealership_no_longer_means_to_fold():
    game = at(Ask.BET).play("Ann bet 0; Bob raise 5; Cat match; Ann fold").do(fold_to_any_bet, BOB)
    game.play("Bob bid 5; Cat decline; Bob bet 0; Cat raise 5")
    assert game.asked == (Ask.RAISES, BOB)


def test_each_choice_that_cannot_be_kept_is_dropped_with_its_cause():
    def dropped(game, player):
        intent = game.table.intent(player)
        assert intent == Intent(player, dropped=intent.dropped)
        return intent.dropped

    passed = (
        at(Ask.EXTRA)
        .do(turns.answer_next, ANN, 1, Ask.BET, 20)
        .play("Bob bet 5; Cat take; Cat bet 0; Ann pass; Bob accept")
    )
    assert dropped(passed, ANN) is Dropped.BET
    assert dropped(at(Ask.ANSWER).ahead("Cat raise 5").play("Ann leave"), CAT) is Dropped.ANSWER
    sealed = at(Ask.EXTRA, THREE | {DAN: ""}, all_at_once=True).play("Cat bet 10; Ann leave")
    assert dropped(sealed, CAT) is Dropped.ANSWER
    tamed = at(Ask.ANSWER, {ANN: "", BOB: "Ku", CAT: "Qs"}, wild=True).ahead("Cat declare curse")
    assert dropped(tamed.play("Bob declare tame"), CAT) is Dropped.DECLARATION
    assert tamed.play("Bob match; Cat match").table.intent(CAT).dropped is None


def test_a_reply_made_during_the_draw_leaves_a_queued_swap_alone():
    game = Game(THREE).ahead("Cat swap").do(fold_to_any_bet, CAT)
    assert turns.waiting_on(game.table) == (BOB, ANN)


def test_the_later_of_a_reply_and_an_answer_stands():
    game = at(Ask.BET).play("Ann bet 10").ahead("Cat match").do(fold_to_any_bet, CAT)
    assert view(game.table, CAT).chosen == action("fold")
    seen = view(game.ahead("Cat raise 5").table, CAT)
    assert (seen.chosen, seen.plans.most) == (action("raise 5"), 15)


def test_the_dealer_can_answer_the_raises_and_name_the_next_bet_ahead():
    game = (
        at(Ask.BET)
        .play("Ann bet 0")
        .do(turns.answer_next, ANN, 1, Ask.ANSWER, 40)
        .do(turns.answer_next, ANN, 1, Ask.BET, 7)
    )
    game.play("Bob raise 20; Cat raise 20")
    assert (game.round.bet, game.seat(ANN).purse) == (7, 295 - 40 - 7)
    assert game.play("Bob match; Cat match").asked == (Ask.BET, ANN)


def test_a_bet_named_ahead_shrinks_with_the_purse():
    game = at(Ask.BET, wallets={ANN: 30}).play("Ann bet 0").do(turns.answer_next, ANN, 1, Ask.BET, 20)
    assert game.play("Bob raise 15; Cat match; Ann match").round.bet == 10


def test_only_the_dealer_names_a_bet_and_within_the_limit():
    assert refusal(at(Ask.ANSWER).do, turns.answer_next, BOB, 1, Ask.BET, 5).reason is Reason.STALE
    assert refusal(at(Ask.ANSWER).do, turns.answer_next, ANN, 1, Ask.BET, 21).reason is Reason.STALE


def test_a_standing_fold_turns_down_the_dealership_too():
    game = at(Ask.EXTRA).do(turns.stand, ANN, 1, FOLD_TO_ANY_BET).do(turns.stand, CAT, 1, FOLD_TO_ANY_BET)
    assert game.play("Bob bet 5; Cat take; Bob pass").told(What.PASSED) == [ANN, BOB, CAT]


def test_what_a_player_is_offered_changes_only_around_their_cards_and_after_the_last_bet():
    game, seen = Game(THREE), []
    while game.table.live_round:
        seen.append(plans(game, CAT))
        player = game.asked[1]
        move = (
            action("bet 5")
            if game.asked[0] is Ask.BET
            else action("match")
            if game.asked[0] is Ask.ANSWER
            else None
        )
        game.do(turns.act, player, game.decision_id(player), move or game.decision(player).free_action)
    usual = {Ask.ANSWER: 20}
    assert [one.offers for one, _ in groupby(seen)] == [usual, usual | {Ask.BUY: 5, Ask.EXTRA: 0}, usual]


def test_plans_are_private():
    game = at(Ask.BUY)
    before = game.table
    game.do(turns.answer_next, CAT, 1, Ask.BUY, 2).do(fold_to_any_bet, CAT).do(
        turns.stand, CAT, None, StandingOrder(budget=50)
    )
    assert [one for one in (None, ANN, BOB, CAT) if view(game.table, one) != view(before, one)] == [CAT]


def test_a_kept_budget_shows_what_is_left_and_is_whole_again_each_round():
    game = at(Ask.BET).do(turns.stand, BOB, None, StandingOrder(budget=15)).play("Ann bet 10")
    assert (plans(game, BOB).most, plans(game, BOB).kept.budget) == (5, 15)
    game.play("Cat match").finish().deal().until(Ask.BET).play("Ann bet 15")
    assert (game.asked, plans(game, BOB).most) == ((Ask.ANSWER, CAT), 0)


def test_an_order_for_this_round_replaces_one_for_every_round():
    game = (
        at(Ask.BET)
        .do(turns.stand, BOB, None, StandingOrder(budget=15))
        .do(turns.stand, BOB, 1, FOLD_TO_ANY_BET)
    )
    assert (game.table.kept, game.table.intent(BOB).standing) == ((), FOLD_TO_ANY_BET)


def test_kept_choices_are_made_and_withdrawn_between_rounds_and_go_with_the_seat():
    game = (
        Game(THREE)
        .finish()
        .do(turns.stand, BOB, None, StandingOrder(budget=0))
        .do(turns.stand, CAT, None, StandingOrder(budget=0))
    )
    game.do(turns.withdraw, BOB, 1).play("Cat leave").do(seating.join, CAT).deal().until(Ask.ANSWER)
    assert turns.waiting_on(game.table) == (BOB, CAT)


@pytest.mark.parametrize(
    "hands", [{ANN: WINNER, BOT: ""}, {BOT: WINNER, ANN: ""}], ids=["dealing", "not dealing"]
)
def test_someone_who_walks_away_from_kept_choices_is_sat_out_and_the_table_goes_back_to_its_lobby(hands):
    game = Game(hands).do(turns.stand, ANN, None, StandingOrder(budget=300))
    while game.table.status is not Status.LOBBY and game.table.number < 4:
        if not game.table.live_round:
            game.do(rounds.go_on, game.wallets, Random(0))
        elif turns.computer_to_move(game.table):
            game.do(turns.act, BOT, game.decision_id(BOT), game.decision(BOT).free_action)
        else:
            game.time_out()
    assert (game.table.status, game.table.member(ANN).away) == (Status.LOBBY, True)
    assert game.table.number <= 2


def test_the_log_says_which_answers_the_clock_made():
    game = at(Ask.BET, THREE).do(fold_to_any_bet, BOB).play("Ann bet 5").time_out()
    folds = [(event.player, event.by_clock) for event in game.view().log if event.what is What.FOLDED]
    assert folds == [(BOB, False), (CAT, True)]
    assert sum(event.by_clock for event in game.view().log) == 1
