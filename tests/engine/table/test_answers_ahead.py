"""Answers and standing choices made before the turn comes, and the ids that decisions carry."""

from engine.cards import cards
from engine.refusal import Reason
from engine.round.actions import Ask
from engine.round.events import What
from engine.table import turns
from engine.table.state import BET_NOTHING, StandingOrder
from engine.table.view import view
from tests.engine.rigging import ANN, BOB, CAT, DAN, Game, action, refusal

FOUR = {ANN: "", BOB: "", CAT: "", DAN: ""}


def facing_a_bet(hands=None, **setup):
    return Game(FOUR | (hands or {}), **setup).until(Ask.BET).play("Ann bet 10")


def test_swaps_chosen_ahead_are_played_in_seat_order():
    game = Game({ANN: "2h", BOB: "3h", CAT: "4h"}, drawn="2d 3d 4d").ahead("Ann swap 2h; Cat swap 4h")
    assert game.told(What.SWAPPED) == []
    game.play("Bob swap 3h")
    assert [game.seat(player).hand[-1] for player in (BOB, CAT, ANN)] == ["2d", "3d", "4d"]


def test_a_whole_table_can_answer_one_bet_at_once():
    game = facing_a_bet().ahead("Dan match; Cat raise 5")
    assert turns.waiting_on(game.table) == (BOB,)
    game.play("Bob match")
    assert game.told(What.MATCHED) == [BOB, CAT, DAN]
    assert game.asked == (Ask.RAISES, ANN)


def test_a_choice_made_ahead_is_private():
    game = facing_a_bet({CAT: "Qo"})
    before = game.table
    game.do(turns.stand, CAT, 1, StandingOrder(5)).ahead("Cat fold; Cat declare atuin")
    assert [view(game.table, viewer) == view(before, viewer) for viewer in (None, BOB, CAT)] == [
        True,
        True,
        False,
    ]


def test_a_later_answer_replaces_an_earlier_one():
    assert not facing_a_bet().ahead("Cat fold; Cat match").play("Bob match").seat(CAT).folded


def test_an_answer_ahead_can_be_withdrawn():
    game = facing_a_bet().ahead("Cat fold").do(turns.withdraw, CAT, 1).play("Bob match")
    assert game.asked == (Ask.ANSWER, CAT, DAN)


def test_an_illegal_answer_is_refused_when_it_is_given_not_when_its_turn_comes():
    assert refusal(facing_a_bet().ahead, "Cat raise 21").reason is Reason.AMOUNT_OUT_OF_RANGE


def test_a_raise_made_ahead_shrinks_to_the_room_that_is_left():
    game = facing_a_bet(wallets={ANN: 40}).ahead("Cat raise 20; Dan raise 20").play("Bob raise 15")
    assert [game.seat(player).beside for player in (BOB, CAT, DAN)] == [15, 40 - 5 - 10 - 15, 0]
    assert game.seat(DAN).purse == 295 - 10


def test_an_answer_to_one_bet_is_never_spent_on_another():
    game = facing_a_bet().ahead("Dan match").play("Ann leave; Bob bet 20; Cat match")
    assert game.asked == (Ask.ANSWER, DAN)


def test_an_answer_is_played_once():
    game = facing_a_bet().ahead("Cat match; Dan match").play("Bob match; Ann bet 10; Bob match")
    assert game.asked == (Ask.ANSWER, CAT, DAN)


def test_when_the_player_on_turn_leaves_the_answers_behind_them_are_played():
    assert facing_a_bet().ahead("Cat match; Dan match").play("Bob leave").asked == (Ask.BET, ANN)


def test_stay_in_while_it_is_free_stops_at_the_first_price():
    game = (
        Game(FOUR)
        .until(Ask.BET)
        .do(turns.stand, BOB, 1, StandingOrder(0))
        .play("Ann bet 0; Cat match; Dan match")
    )
    assert game.play("Ann bet 1").asked == (Ask.ANSWER, BOB, CAT, DAN)


def test_match_up_to_is_a_budget_for_the_whole_round():
    game = facing_a_bet().do(turns.stand, BOB, 1, StandingOrder(15)).play("Cat match; Dan match")
    game.play("Ann bet 5; Cat match; Dan match; Ann bet 1")
    assert game.seat(BOB).purse == 295 - 15
    assert game.asked == (Ask.ANSWER, BOB, CAT, DAN)


def test_a_budget_matches_raises_for_the_dealer():
    game = facing_a_bet().do(turns.stand, ANN, 1, StandingOrder(8)).play("Bob raise 5; Cat match; Dan match")
    assert game.play("Ann bet 0; Bob raise 4; Cat match; Dan match").asked == (Ask.RAISES, ANN)
    assert game.seat(ANN).purse == 295 - 10 - 5


def test_a_budget_buys_no_cards_and_makes_no_extra_bet():
    game = Game(FOUR).do(turns.stand, BOB, 1, StandingOrder(100)).until(Ask.BUY)
    assert game.asked == (Ask.BUY, BOB)
    assert game.play("Bob take").asked == (Ask.BUY, CAT)
    assert game.seat(BOB).purse == 295


def test_an_answer_ahead_replaces_an_order_that_would_answer_otherwise_for_this_round_only():
    game = (
        facing_a_bet().do(turns.stand, CAT, None, StandingOrder(100)).ahead("Cat raise 5").play("Bob match")
    )
    assert (game.seat(CAT).beside, game.table.intent(CAT).budget) == (5, None)
    assert game.play("Dan match; Ann match").finish().deal().table.intent(CAT).budget == 100


def test_a_match_that_the_order_would_make_anyway_comes_out_of_its_budget():
    game = facing_a_bet().do(turns.stand, CAT, 1, StandingOrder(15)).ahead("Cat match").play("Bob match")
    assert game.table.intent(CAT).budget == 5


def test_a_raise_that_has_shrunk_does_not_grow_back():
    game = facing_a_bet(wallets={ANN: 40}).ahead("Dan raise 20").play("Bob raise 15; Bob leave; Cat match")
    assert game.seat(DAN).beside == 10


def test_a_budget_cannot_be_negative():
    assert refusal(facing_a_bet().do, turns.stand, BOB, 1, StandingOrder(-1)).reason is Reason.AMOUNT_NEGATIVE


def test_a_dealer_who_bets_nothing_opens_every_part_so_but_is_asked_about_raises():
    game = (
        Game({ANN: "", BOB: ""})
        .do(turns.stand, ANN, 1, BET_NOTHING)
        .until(Ask.ANSWER)
        .play("Bob match; Bob raise 1")
    )
    assert game.asked == (Ask.RAISES, ANN)


def test_standing_choices_can_be_withdrawn():
    game = (
        Game({ANN: "", BOB: ""})
        .do(turns.stand, ANN, 1, BET_NOTHING)
        .do(turns.stand, BOB, 1, StandingOrder(0))
    )
    game.do(turns.withdraw, ANN, 1).do(turns.withdraw, BOB, 1).play("Bob swap; Ann swap; Ann bet 0")
    assert game.asked == (Ask.ANSWER, BOB)


def test_standing_choices_end_with_the_round():
    game = Game({ANN: "", BOB: ""}).do(turns.stand, BOB, 1, StandingOrder(100)).finish().deal()
    assert game.table.intent(BOB).budget is None
    assert refusal(game.do, turns.stand, BOB, 1, StandingOrder(100)).reason is Reason.STALE


def test_a_planned_declaration_waits_for_the_turn_and_comes_before_the_answer():
    game = facing_a_bet({CAT: "Kw"}).ahead("Cat fold; Cat declare death")
    assert game.seat(CAT).shown == ()
    game.play("Bob match")
    assert (game.seat(CAT).shown, game.seat(CAT).folded) == (cards("Kw"), True)


def test_an_answer_ahead_waits_for_the_choice_that_a_planned_declaration_brings():
    game = facing_a_bet({CAT: "Qs"}, drawn="2h 3h").ahead("Cat declare replace-lady; Cat match")
    assert game.play("Bob match").asked == (Ask.PICK, CAT)
    assert game.play("Cat keep 2h").asked == (Ask.ANSWER, DAN)


def test_a_planned_declaration_that_is_no_longer_possible_is_not_made():
    game = facing_a_bet({BOB: "Ku", CAT: "Qs"}, wild=True).ahead("Cat declare curse")
    assert game.play("Bob declare tame; Bob match").told(What.DECLARED) == [BOB]


def test_one_players_move_does_not_stale_anothers_decision():
    game = facing_a_bet({BOB: "Qo"})
    dans = game.decision_id(DAN)
    game.play("Bob declare atuin; Bob raise 5; Cat leave").do(turns.act, DAN, dans, action("match"))
    assert game.asked == (Ask.RAISES, ANN)


def test_a_leaver_does_not_stale_the_decision_of_the_player_on_turn():
    game = Game(FOUR).until(Ask.BUY)
    before = game.decision_id(BOB)
    assert game.play("Cat leave").decision_id(BOB) == before


def test_a_leaver_does_not_stale_a_decision_that_is_interrupted():
    game = Game(FOUR | {ANN: "Qs"}, drawn="2h 3h").until(Ask.BET)
    before = game.decision_id(ANN)
    assert game.play("Ann declare replace-lady; Cat leave; Ann keep 2h").decision_id(ANN) == before


def test_the_archchancellor_neither_stales_an_answer_nor_forgets_one():
    game = facing_a_bet({ANN: "Kw", BOB: "Jv 2h", CAT: "3h", DAN: "4h"}).ahead("Dan match")
    cats = game.decision_id(CAT)
    game.play("Bob declare archchancellor").do(turns.act, CAT, cats, action("raise 5"))
    game.play("Dan turn-up 4h; Cat turn-up 3h; Bob turn-up 2h; Bob match")
    assert game.asked == (Ask.RAISES, ANN)


def test_a_decision_from_an_earlier_turn_or_round_is_stale():
    game = Game({ANN: "", BOB: ""}).until(Ask.BET)
    first_bet = game.decision_id(ANN)
    game.play("Ann bet 0; Bob match")
    assert refusal(game.do, turns.act, ANN, first_bet, action("bet 5")).reason is Reason.STALE
    game.finish().deal().until(Ask.BET)
    assert refusal(game.do, turns.act, game.round.dealer, first_bet, action("bet 5")).reason is Reason.STALE


def test_a_second_press_does_not_buy_a_second_card():
    game = Game(FOUR).until(Ask.BUY)
    pressed = game.decision_id(BOB)
    game.do(turns.act, BOB, pressed, action("buy 1"))
    assert refusal(game.do, turns.act, BOB, pressed, action("buy 1")).reason is Reason.STALE


def test_nobody_answers_anothers_question():
    game = Game(FOUR).play("Bob fold").until(Ask.BET)
    assert (
        refusal(game.do, turns.act, CAT, game.decision_id(ANN), action("bet 5")).reason
        is Reason.NOT_YOUR_TURN
    )
    assert (
        refusal(game.do, turns.act, BOB, game.decision_id(ANN), action("bet 5")).reason is Reason.NOT_IN_ROUND
    )
