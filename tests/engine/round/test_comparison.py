"""Hands against each other: the comparison, ties, and null and wild eights from round to round."""

import pytest

from engine.round.actions import Ask
from engine.round.results import Margin
from engine.rules import ALL_MODIFIERS, Modifier, Ties
from engine.scoring import Effect, Kind
from tests.engine.rigging import ANN, BOB, CAT, WINNER, Game

BAGEL = "9c 9w 9s 9v 9h  9u 9d 9o Tc Tw"
TWO_ONIONS = {
    ANN: "Ac Qc Aw Qw Tc  Tw Ts Tv Th Tu",
    BOB: "As Qv Av Qh Td  To Jw Js Jh Ju",
    CAT: "Ah Qu Au Qd Kc  Ks Kv Kh Kd Ko",
}
"""Each is a Double Onion and a triple bagel."""
NULL_ONION = "2c 9s Th 8d 9c  9w 9v 9h 9u 9d"
"""2, 9, 10 and a null eight."""


def settled(game):
    return [(one.leader, one.challenger, one.winner, one.margin) for one in game.round.showdown.comparisons]


def test_the_leader_so_far_meets_each_player_from_the_elder_round_to_the_dealer():
    game = Game({ANN: "", BOB: BAGEL, CAT: WINNER}).finish()
    assert settled(game) == [(BOB, CAT, CAT, Margin.GROUP), (CAT, ANN, CAT, Margin.GROUP)]
    assert [hand.player for hand in game.round.showdown.hands] == [CAT, ANN, BOB]


def test_all_hands_still_in_go_face_up():
    game = Game({ANN: "", BOB: "", CAT: WINNER}).play("Bob fold").finish()
    assert [len(seat.shown) for seat in game.round.seats] == [10, 0, 10]


def test_equal_highest_groups_go_to_the_next():
    game = Game({ANN: "Ac Qc Aw Qw Tc  Tw Ts Tv 9c 9w", BOB: TWO_ONIONS[BOB]}).finish()
    (comparison,) = game.round.showdown.comparisons
    assert (comparison.winner, comparison.margin, comparison.depth) == (BOB, Margin.GROUP, 1)


def test_having_a_further_group_beats_having_none():
    game = Game({ANN: "Ac Qc Aw Qw 9c  9w 9s 9v 9h 9u", BOB: TWO_ONIONS[BOB]}).finish()
    assert settled(game) == [(BOB, ANN, BOB, Margin.FURTHER_GROUP)]


def test_of_two_onions_of_one_size_the_one_with_fewer_null_eights_is_higher():
    game = Game({ANN: NULL_ONION, BOB: "3c 4s 4h Td Tc  Tw Ts Tv Tu To"}).finish()
    assert game.groups(ANN)[0] is game.groups(BOB)[0] is Kind.FOUR_CARD_ONION
    assert settled(game) == [(BOB, ANN, BOB, Margin.NULLS)]


def test_a_complete_tie_goes_to_the_dealer_and_then_to_the_elder():
    game = Game(TWO_ONIONS).finish()
    assert settled(game) == [(BOB, CAT, BOB, Margin.SENIORITY), (BOB, ANN, ANN, Margin.SENIORITY)]


def test_seniority_moves_with_the_dealership():
    game = Game(TWO_ONIONS).until(Ask.EXTRA).play("Bob bet 1").until(Ask.EXTRAS)
    game.play("Ann pass; Bob pass; Cat accept").finish()
    assert [hand.player for hand in game.round.showdown.hands] == [CAT, ANN, BOB]


@pytest.mark.parametrize(
    ("ties", "ranking"),
    [
        (Ties.SENIORITY, [ANN, BOB, CAT]),
        (Ties.FEWER_WILDS, [BOB, ANN, CAT]),
        (Ties.MORE_WILDS, [CAT, ANN, BOB]),
    ],
)
def test_a_house_may_settle_a_complete_tie_by_wild_cards_before_seniority(ties, ranking):
    hands = {
        ANN: "8c Qc Aw Qw Tc  Tw Ts Tv Th Tu",
        BOB: TWO_ONIONS[BOB],
        CAT: "8h Qu 8u Qd Kc  Ks Kv Kh Kd Ko",
    }
    game = Game(hands, wild=True, ties=ties).finish()
    assert game.groups(ANN) == game.groups(BOB) == game.groups(CAT)
    assert [hand.player for hand in game.round.showdown.hands] == ranking
    assert settled(game)[0][3] is (Margin.SENIORITY if ties is Ties.SENIORITY else Margin.WILDS)


def test_wild_cards_settle_nothing_but_a_complete_tie():
    game = Game({ANN: "8c Qc Aw Qw", BOB: BAGEL}, wild=True, ties=Ties.FEWER_WILDS).finish()
    assert game.winner == ANN


def test_after_a_null_eight_is_played_eights_are_wild_for_one_round():
    game = Game({ANN: NULL_ONION, BOB: "Tc Tw Ts Tv Tu  Td To Js Jh Ju"}).finish()
    assert Effect.WILD in game.deal({ANN: NULL_ONION}).effects(BOB)
    assert Effect.WILD not in game.finish().deal().effects(BOB)


def test_the_elders_null_eight_counts_though_the_elder_loses():
    assert Game({ANN: WINNER, BOB: NULL_ONION}).finish().table.next_wild


def test_a_null_eight_in_a_hand_that_led_for_a_while_counts():
    assert (
        Game({ANN: WINNER, BOB: "Tc Tw Ts Tv Tu  Td To Js Jh Ju", CAT: NULL_ONION}).finish().table.next_wild
    )


def test_a_null_eight_in_a_hand_that_never_led_does_not_count():
    assert not Game({ANN: NULL_ONION, BOB: WINNER}).finish().table.next_wild


def test_a_null_eight_below_the_highest_group_does_not_count():
    game = Game({ANN: "", BOB: "Ac Jw Aw Kc 2c  9s Th 8d 9c 9w"}).finish()
    assert [group.nulls for group in game.round.showdown.hand(BOB).arrangement.groups] == [0, 1]
    assert not game.table.next_wild


def test_only_the_last_comparison_decides_whether_a_null_eight_was_played():
    game = Game({ANN: NULL_ONION, BOB: "Qs As Qh Qu Qv  Tc Tw Ts Tv Tu"}, then="Ah 2h").until(Ask.LAST_WORD)
    assert game.round.showdown.null_played
    assert not game.play("Bob declare replace-lady; Bob keep Ah").table.next_wild


def test_a_round_that_began_wild_is_followed_by_one_that_is_not_even_after_fate_and_a_null_eight():
    game = Game({ANN: "Ku", BOB: NULL_ONION}, wild=True).until(Ask.BET).play("Ann declare tame").finish()
    assert game.round.showdown.null_played
    assert not game.table.next_wild


def test_a_wild_round_that_ends_without_a_showdown_is_used_up():
    assert not Game({ANN: "", BOB: ""}, wild=True).play("Bob fold").table.next_wild


def test_without_the_first_modifier_eights_are_never_null_or_wild():
    without_eights = ALL_MODIFIERS - {Modifier.NULL_EIGHTS, Modifier.WILD_CRIPPLING, Modifier.OCTAVO}
    game = Game({ANN: "", BOB: NULL_ONION}, wild=True, modifiers=without_eights).finish()
    assert game.groups(BOB) == [Kind.FLUSH]  # 2c 9c 9w
    assert not game.table.next_wild
