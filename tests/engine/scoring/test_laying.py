"""Groups that a player chose."""

import pytest

from engine.cards import CAROC, STANDARD, cards
from engine.scoring import NotAGroup, lay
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


def test_groups_are_not_merged():
    assert kinds_laid("Kc Ac,Ks As") == ["two-card-onion", "two-card-onion"]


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
