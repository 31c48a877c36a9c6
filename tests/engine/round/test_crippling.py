"""Runs against Onions. The runs are in diamonds and coins, or in hearts and cups."""

import pytest

from engine.round.actions import Ask
from engine.round.results import Ending
from engine.rules import ALL_MODIFIERS, Modifier
from engine.scoring import Kind
from tests.engine.rigging import ANN, BOB, CAT, DAN, Game

GREAT_ONION = "Ac Aw As Av Au  Qc Qw Qv Qh Qu"
LESSER_ONION = "Ac Aw As Av Qc  Qw Qv Qh 9c 9w"
TRIPLE_ONION = "Ac Aw As Qc Qw  Qv 9c 9w 9s 9v"
GREAT_BAGEL = "Jc Tc Tw Ts Tv  Kc Ks Kv Js Jw"
RUN_OF_NINE = "2d 3o 4d 5o 6d  7o 8d 9o Td Kc"
RUN_OF_TEN = "Ad 2d 3o 4d 5o  6d 7o 8d 9o Td"
OTHER_RUN_OF_NINE = "2h 3h 4h 5h 6h  7h 8h 9h Th Ks"


def duel(onion, run, **setup):
    return Game({ANN: onion, BOB: run}, **setup).finish()


def cripplings(game):
    return [(one.crippler, one.length, one.victim, one.kind) for one in game.round.showdown.cripplings]


@pytest.mark.parametrize(
    ("onion", "run", "length", "kind"),
    [
        (GREAT_ONION, RUN_OF_NINE, 9, Kind.GREAT_ONION),
        (GREAT_ONION, RUN_OF_TEN, 10, Kind.GREAT_ONION),
        (LESSER_ONION, RUN_OF_TEN, 10, Kind.LESSER_ONION),
    ],
)
def test_a_run_cripples_a_great_onion_and_a_run_of_ten_a_lesser_onion(onion, run, length, kind):
    game = duel(onion, run)
    assert game.round.result.ending is Ending.CRIPPLED
    assert cripplings(game) == [(BOB, length, ANN, kind)]
    assert game.net == {ANN: -5, BOB: 5}


@pytest.mark.parametrize(("onion", "run"), [(LESSER_ONION, RUN_OF_NINE), (TRIPLE_ONION, RUN_OF_TEN)])
def test_otherwise_a_run_is_worth_nothing(onion, run):
    game = duel(onion, run)
    assert (game.round.result.ending, game.winner) == (Ending.SHOWDOWN, ANN)


def test_crippling_cannot_be_turned_off():
    assert duel(GREAT_ONION, RUN_OF_NINE, modifiers=frozenset()).winner == BOB


def test_where_the_crippler_sits_does_not_matter():
    assert Game({ANN: RUN_OF_NINE, BOB: GREAT_ONION, CAT: ""}).finish().winner == ANN


def test_a_run_of_ten_beats_a_run_of_nine():
    assert Game({ANN: OTHER_RUN_OF_NINE, BOB: GREAT_ONION, CAT: RUN_OF_TEN}).finish().winner == CAT


def test_equal_runs_go_to_seniority():
    assert Game({ANN: RUN_OF_NINE, BOB: OTHER_RUN_OF_NINE, CAT: GREAT_ONION}).finish().winner == ANN
    assert Game({ANN: GREAT_ONION, BOB: OTHER_RUN_OF_NINE, CAT: RUN_OF_NINE}).finish().winner == BOB


def test_a_folded_run_cripples_nothing():
    game = Game({ANN: GREAT_ONION, BOB: RUN_OF_TEN, CAT: ""}).until(Ask.BUY).until(Ask.ANSWER)
    assert game.play("Bob fold").finish().winner == ANN


@pytest.mark.parametrize(
    ("run", "winner"),
    [
        ("Ah 2h 3h 4h 5h  6h 7h 8h 9h Kc", BOB),
        ("6d 7d 8d 9d Td  Jo Qd Kd Ad Kc", BOB),
        ("Jo Qd Kd Ad 2d  3d 4d 5d 6d 7d", ANN),
        ("2d 3o 4d 5o 6h  7o 8d 9o Td Kc", ANN),
    ],
)
def test_a_run_is_in_one_pair_with_the_ace_low_or_high_and_no_wrapping(run, winner):
    assert duel(GREAT_ONION, run).winner == winner


def test_a_run_holds_no_ace_while_the_sender_is_visible():
    assert Game({ANN: LESSER_ONION, BOB: RUN_OF_TEN, CAT: "Jd"}).finish().winner == ANN


def test_a_run_holds_no_zeroed_ace():
    game = Game({ANN: LESSER_ONION, BOB: "Qs 2d 3o 4d 5o  6d 7o 8d 9o Td", CAT: "Ku"}, drawn="Ad 2h 3h 4h")
    game.until(Ask.ANSWER).play("Bob declare replace-lady; Bob keep Ad; Bob match")
    assert game.play("Cat declare replace-fate; Cat keep 3h").finish().winner == ANN


def test_crippling_ends_the_showdown_with_no_last_word():
    game = Game({ANN: GREAT_ONION, BOB: RUN_OF_NINE, CAT: "Qs"}, quick=True).until(Ask.BUY).until(Ask.ANSWER)
    assert game.play("Bob match; Cat match").round.result.ending is Ending.CRIPPLED


def test_a_last_word_may_complete_a_run_and_cripple():
    game = Game({ANN: GREAT_ONION, BOB: "Qs 3o 4d 5o 6d  7o 8d 9o Td Kc"}, then="2d 2c").until(Ask.LAST_WORD)
    game.play("Bob declare replace-lady; Bob keep 2d")
    assert cripplings(game) == [(BOB, 9, ANN, Kind.GREAT_ONION)]


def test_one_ranking_serves_every_layer_with_cripplers_first_and_the_rest_in_their_usual_order():
    hands = {ANN: GREAT_ONION, BOB: RUN_OF_TEN, CAT: OTHER_RUN_OF_NINE, DAN: ""}
    game = Game(hands, wallets={BOB: 8, CAT: 15}).until(Ask.BET)
    game.play("Ann bet 20; Bob match; Cat match; Dan match").finish()
    assert game.net == {BOB: 4 * 8 - 8, CAT: 3 * 7 - 15, ANN: 2 * 10 - 25, DAN: -25}


WILD_GREAT_ONION = "8s Aw As Av Au  Qc Qw Qv Qh Qu"
RUN_WITH_ONE_WILD = "2d 3o 4d 8c 6d  7o 8d 9o Td Kc"
RUN_WITH_TWO_WILDS = "2d 3o 8w 8c 6d  7o 8d 9o Td Kc"


@pytest.mark.parametrize(
    ("onion", "run", "winner"),
    [
        (GREAT_ONION, RUN_WITH_ONE_WILD, ANN),
        (WILD_GREAT_ONION, RUN_WITH_ONE_WILD, BOB),
        (WILD_GREAT_ONION, RUN_WITH_TWO_WILDS, ANN),
    ],
)
def test_a_run_cripples_only_if_it_holds_no_more_wild_cards_than_the_onion(onion, run, winner):
    assert duel(onion, run, wild=True).winner == winner


def test_a_wild_card_standing_as_itself_in_its_own_pair_is_not_counted():
    assert duel(GREAT_ONION, RUN_OF_NINE, wild=True).winner == BOB
    assert duel(GREAT_ONION, RUN_OF_NINE.replace("8d", "8c"), wild=True).winner == ANN


def test_a_run_of_ten_with_too_many_wild_cards_may_still_cripple_as_a_run_of_nine():
    game = duel(GREAT_ONION, RUN_OF_NINE.replace("Kc", "8c"), wild=True)
    assert cripplings(game) == [(BOB, 9, ANN, Kind.GREAT_ONION)]


def test_without_wild_crippling_any_run_will_do():
    modifiers = ALL_MODIFIERS - {Modifier.WILD_CRIPPLING}
    assert duel(GREAT_ONION, RUN_WITH_TWO_WILDS, wild=True, modifiers=modifiers).winner == BOB


def test_an_octavo_is_crippled_like_a_great_onion():
    # With every eight in the Octavo, only a wild Archchancellor can complete a run.
    game = duel("8c 8w 8s 8v 8h  8u 8d 8o 2c 3c", "2d 3o 4d 5o 6d  7o Jv 9o Td Kc", wild=True)
    assert cripplings(game) == [(BOB, 9, ANN, Kind.OCTAVO)]


@pytest.mark.parametrize(("answer", "crippled"), [("declare fool", True), ("decline", False)])
def test_a_great_bagel_is_crippled_only_under_the_fool(answer, crippled):
    game = (
        Game({ANN: GREAT_BAGEL, BOB: RUN_OF_NINE.replace("Kc", "Kh")}).until(Ask.FOOL).play(f"Ann {answer}")
    )
    assert cripplings(game) == [(BOB, 9, ANN, Kind.GREAT_BAGEL)] * crippled


def test_under_the_fool_a_great_bagel_beats_all_but_a_great_onion():
    def winner_against(hand):
        return Game({ANN: GREAT_BAGEL, BOB: hand}).until(Ask.FOOL).play("Ann declare fool").winner

    assert (winner_against(LESSER_ONION), winner_against(GREAT_ONION)) == (ANN, BOB)
