import pytest

from engine.advice import (
    best_so_far,
    better_pick,
    expected_effects,
    helpful_answer,
    rough_chance,
    suggested_swap,
)
from engine.cards import DeckName, cards
from engine.round.actions import Ask
from engine.rules import MODIFIER_SETS
from engine.scoring import Effect, Kind
from tests.engine.rigging import ANN, BOB, CAT, DAN, EVE, FAY, GUS, WINNER, Game, action

BAGELS = "Jc Kh Td Ts Qh Kd Tc Th 9c 9h"


def swap(hand, **rules):
    return set(suggested_swap(Game({ANN: "", BOB: hand}, **rules).view(BOB)))


def test_the_swap_keeps_what_onions_are_made_of():
    assert swap("Ac Kc Ah 9d Ts") == set(cards("9d Ts"))
    assert swap("Ac Kc Ah Kh Ad") == set()
    assert swap("Ae Ke At Xa Xa", deck=DeckName.CAROC) == {"Xa"}


def crowded_swap(hand, **rules):
    others = dict.fromkeys((CAT, DAN, EVE, FAY, GUS), "")
    return set(suggested_swap(Game({ANN: "", BOB: hand, **others}, **rules).view(BOB)))


def test_low_cards_are_kept_against_one_rival_and_pictures_against_six():
    assert swap("2h 3d Jo Qv Kc") == set(cards("Jo Qv Kc"))
    assert crowded_swap("2h 3d Jo Qv Kc") == set(cards("2h 3d"))


def test_tens_are_not_kept_for_a_fool_who_is_turned_off():
    assert crowded_swap("2h 6d Tc Th Ts") == set(cards("2h 6d"))
    assert crowded_swap("2h 6d Tc Th Ts", modifiers=MODIFIER_SETS["eights"]) >= set(cards("Tc Th Ts"))


def test_no_more_than_four_cards_are_swapped():
    assert len(swap("9c 9h Td Ts Tc")) == 4


def test_eights_are_kept_when_wild():
    assert swap("8c 8h 9d Ts 9s", wild=True) == set(cards("9d Ts 9s"))


def test_aces_are_swapped_once_the_sender_has_zeroed_them():
    game = Game({ANN: "Jd", BOB: "Ac Ah 8c 2d 3s"}, wild=True)
    assert set(cards("Ac Ah")) <= set(suggested_swap(game.view(BOB)))


def test_the_best_groups_so_far_allow_for_the_holders_own_death():
    def highest(king):
        return best_so_far(Game({ANN: "", BOB: f"Ac Kc Ah {king} 9d"}).view(BOB)).groups[0].kind

    assert highest("Kh") is Kind.DOUBLE_ONION
    assert highest("Kw") is not Kind.DOUBLE_ONION


def test_atuin_is_expected_unless_she_has_to_be_declared_by_hand():
    for by_hand in (False, True):
        seen = Game({ANN: "", BOB: "Qo"}, by_hand=by_hand).view(BOB)
        assert (Effect.ATUIN in expected_effects(seen, seen.own.hand)) is not by_hand


def test_the_rough_chance_rises_with_the_hand_and_falls_with_the_crowd():
    strong, weak = (rough_chance(Game({ANN: hand, BOB: ""}).view(ANN)) for hand in (WINNER, "9c 9h Td Ts 6c"))
    assert weak < 0.4 < rough_chance(Game({ANN: WINNER, BOB: "", CAT: ""}).view(ANN)) < strong


@pytest.mark.parametrize("ask", [Ask.BET, Ask.EXTRA])
def test_the_better_pick_is_the_ace_before_or_after_the_second_deal(ask):
    game = Game({ANN: "Qs Ac Kc Kh 9d 9s 9c Ts Td 9h", BOB: ""}).until(ask).until(Ask.BET)
    seen = game.play("Ann declare replace-lady").view(ANN)
    assert better_pick(seen, cards("Tc Ah")) == "Ah"


def test_a_time_out_stays_in_for_nothing_but_never_pays():
    for bet, answer in (("0", "match"), ("5", "fold")):
        game = Game({ANN: "", BOB: WINNER}).until(Ask.BET).play(f"Ann bet {bet}")
        assert helpful_answer(game.view(BOB)) == action(answer)


@pytest.mark.parametrize(
    ("hand", "answer"), [(BAGELS, "declare fool"), ("Jc Ac Kc Ah Kh Ad 2c 6h 4d 9s", "decline")]
)
def test_a_time_out_declares_the_fool_only_if_he_helps(hand, answer):
    assert helpful_answer(Game({ANN: "", BOB: hand}).until(Ask.FOOL).view(BOB)) == action(answer)


def test_a_beaten_hand_replaces_the_lady():
    game = Game({ANN: WINNER, BOB: "Qs"}).until(Ask.LAST_WORD)
    assert helpful_answer(game.view(BOB)) == action("declare replace-lady")


def test_the_lady_is_not_risked_by_a_hand_that_is_winning_the_rest_of_the_pot():
    hands = {ANN: "", BOB: "Qs Ad As Kd", CAT: "Ac Kc Ah Kh Aw Qh"}
    game = Game(hands, wallets={CAT: 5}).until(Ask.BET).play("Ann bet 20; Bob match").until(Ask.LAST_WORD)
    assert helpful_answer(game.view(BOB)) == action("decline")


@pytest.mark.parametrize(
    ("leader", "answer"),
    [("8c 8h 8d 8s 9c 9h 9d 9s Tc Th", "declare tame"), ("Ac Kc Ah Kh Aw Qh", "decline")],
)
def test_fate_tames_the_eights_only_if_that_gains_a_place(leader, answer):
    game = Game({ANN: leader, BOB: "Ku Ad 2v 3u 4o 5v 7v 6u 9v 9u"}, wild=True).until(Ask.LAST_WORD)
    assert helpful_answer(game.view(BOB)) == action(answer)


@pytest.mark.parametrize(
    ("hand", "answer"),
    [("Qs Ac Ah Kc 9d 9s 9c 9h 6d 6s", "decline"), ("Qs Kh Kd Kc Qh Qd Qc Ah 9d 9s", "declare replace-lady")],
)
def test_by_hand_the_lady_is_replaced_only_if_she_is_doing_nothing(hand, answer):
    game = Game({ANN: "", BOB: hand}, by_hand=True).until(Ask.DECLARE)
    assert helpful_answer(game.view(BOB)) == action(answer)
