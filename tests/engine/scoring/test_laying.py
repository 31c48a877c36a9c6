"""Groups that a player chose."""

from random import Random

import pytest

from engine.cards import CAROC, STANDARD, cards
from engine.scoring import MADE_OF_PAIRS, NotAGroup, arrange, as_laid, lay
from tests.engine.scoring.scored import in_force, worth
from tests.engine.scoring.validator import validate


def laid(groups, spare="", effects="", deck=STANDARD):
    chosen = [cards(group) for group in groups.split(",") if group]
    hand = cards(f"{groups.replace(',', ' ')} {spare}")
    arrangement = lay(chosen, hand, deck, in_force(effects))
    validate(arrangement, hand, deck, in_force(effects))
    return arrangement


def kinds_laid(*args, **kwargs):
    return [group.kind for group in laid(*args, **kwargs).groups]


def test_each_group_is_the_best_that_exactly_its_cards_make():
    assert kinds_laid("Kc Ks,7c 7w 7h", "Ah") == ["royal", "bagel"]


def test_an_exact_reading_joins_nothing():
    assert kinds_laid("Kc Ac,Ks As") == ["two-card-onion", "two-card-onion"]


@pytest.mark.parametrize(
    ("groups", "effects", "made"),
    [
        ("Kc Ks,Tc Th", "", "double-bagel"),
        ("Kc Ac,Tc Th,Ks As,Qc Qh", "", "double-onion double-bagel"),
        ("Kc Ac,Ks As", "death", "two-card-onion two-card-onion"),
        ("Kc Ac,Ks As,Kh Ah", "death", "triple-onion"),
        ("Kc Ac,Ks As,Kh Ah,Kd Ad,Qc Aw", "cursed", "great-onion"),
        ("Ac Th,As 9d", "", "two-card-onion bagel"),
    ],
)
def test_a_players_bagels_and_onions_are_joined_but_make_no_other_kind_of_group(groups, effects, made):
    apart, hand = [cards(group) for group in groups.split(",")], cards(groups.replace(",", " "))
    assert [one.kind for one in as_laid(apart, hand, STANDARD, in_force(effects)).groups] == made.split()


@pytest.mark.parametrize("deck", [STANDARD, CAROC], ids=["standard", "caroc"])
@pytest.mark.parametrize("effects", ["null", "wild", "atuin elephants", "fool", "death", "wild cursed"])
def test_the_best_groups_laid_a_pair_at_a_time_in_any_order_are_still_the_best(deck, effects):
    rng, high, split = Random(effects), [card for card in deck.cards if card[0] in "A389TJQK"], 0
    for _ in range(25):
        hand = rng.sample(high, deck.hand_size)
        best, apart = arrange(hand, deck, in_force(effects)), []
        for group in best.groups:
            in_pairs = group.kind in MADE_OF_PAIRS and all(one.value for one in group.played)
            apart += zip(group.cards[::2], group.cards[1::2], strict=True) if in_pairs else [group.cards]
        rng.shuffle(apart)
        split += len(apart) > len(best.groups)
        assert as_laid(apart, hand, deck, in_force(effects)).strength == best.strength
    assert split


def test_laying_nothing_is_allowed():
    assert laid("", "Kc Ac").strength == 0


def test_strength_compares_with_an_arranged_hands():
    assert worth("Tc Ks") < laid("Kc Ac", "Ks As").strength == worth("Kc Ac") < worth("Kc Ac Ks As")


@pytest.mark.parametrize("groups", ["Kc", "Kc 5s", "Kc As 5h", "Kc Ks,2c 3c"])
def test_cards_that_make_no_group_are_refused(groups):
    with pytest.raises(NotAGroup):
        laid(groups)


@pytest.mark.parametrize("groups", [["Kc Qc"], ["Kc Ks", "Kc Ac"], [""]])
def test_a_card_not_held_a_card_laid_twice_or_an_empty_group_is_refused(groups):
    with pytest.raises(NotAGroup):
        lay([cards(group) for group in groups], cards("Kc Ks Ac"), STANDARD, frozenset())


@pytest.mark.parametrize(
    ("groups", "spare", "effects"),
    [
        ("Kc Ac,Ks As", "", "cursed"),
        ("Kc Ac,6c 7s 8h", "", "sender"),
        ("Kc Ac Ks As", "", "death"),
        ("Jv Ks,6c 7s 8h", "", "archchancellor"),
    ],
)
def test_rules_reach_across_groups(groups, spare, effects):
    assert kinds_laid(groups, spare)
    with pytest.raises(NotAGroup):
        laid(groups, spare, effects)


def test_atuin_shifts_once_in_the_whole_hand():
    assert kinds_laid("Kc 3c", "Qo Ks 3s", "atuin") == ["two-card-onion"]
    with pytest.raises(NotAGroup):
        laid("Kc 3c,Ks 3s", "Qo Tc", "atuin")


def test_atuin_makes_one_ace_a_three_and_another_a_nine():
    groups = laid("Ac 9h 9d,As 6c 6h", "Qo", "atuin").groups
    assert {one.card: one.value for g in groups for one in g.played if one.role == "shifted"} == {
        "Ac": 3,
        "As": 9,
    }


def test_a_nine_is_a_one_only_if_the_elephants_are_laid():
    assert kinds_laid("9c 9s 9h 9d,9w Kc Ks", "Qo", "elephants")[1] == "three-card-onion"
    with pytest.raises(NotAGroup):
        laid("9w Kc Ks", "9c 9s 9h 9d Qo", "elephants")


def test_one_of_several_blank_arcana_can_be_laid():
    assert kinds_laid("Ko Ke Kt Kc Qo Qe Xa", "Xa Xa", deck=CAROC) == ["lesser-bagel"]
