import pytest

from engine.refusal import Reason
from engine.rules import (
    ALL_MODIFIERS,
    MAX_PURSE,
    MAX_STAKE,
    MODIFIER_SETS,
    PRESETS,
    Modifier,
    Rules,
    with_needs,
)
from tests.engine.rigging import refusal


def modifiers(*numbers):
    return frozenset(map(Modifier, numbers))


def test_by_default_the_stake_is_5c_the_limit_four_stakes_the_purse_three_dollars_and_every_modifier_is_on():
    rules = PRESETS["classic"]
    assert (rules.stake, rules.limit, rules.purse) == (5, 4 * 5, 300)
    assert rules.modifiers == modifiers(*range(1, 12))


@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ({"stake": 0}, Reason.BAD_STAKE),
        ({"stake": MAX_STAKE + 1, "purse": MAX_PURSE}, Reason.BAD_STAKE),
        ({"stake": 50, "purse": 49}, Reason.BAD_PURSE),
        ({"purse": MAX_PURSE + 1}, Reason.BAD_PURSE),
        ({"limit": 0}, Reason.BAD_LIMIT),
        ({"limit": MAX_PURSE + 1}, Reason.BAD_LIMIT),
    ],
)
def test_amounts_that_cannot_be_played_are_refused(chosen, reason):
    assert refusal(lambda: Rules(**chosen)).reason is reason


@pytest.mark.parametrize(("modifier", "needed"), [(2, 1), (3, 1), (5, 4), (7, 6), (10, 9)])
def test_some_modifiers_need_another(modifier, needed):
    assert refusal(lambda: Rules(modifiers=modifiers(modifier))).reason is Reason.MODIFIER_NEEDS_ANOTHER
    assert with_needs(modifiers(modifier)) == modifiers(modifier, needed)


@pytest.mark.parametrize("modifier", [1, 4, 6, 8, 9, 11])
def test_the_other_modifiers_stand_alone(modifier):
    assert Rules(modifiers=modifiers(modifier)).modifiers_in(1) == {modifier}


def test_millards_sets_are_all_only_the_first_and_the_first_three():
    assert list(MODIFIER_SETS.values()) == [ALL_MODIFIERS, modifiers(1), modifiers(1, 2, 3)]


def test_gradual_adds_one_of_the_chosen_modifiers_each_round_until_all_are_in():
    rules = Rules(gradual=True, modifiers=modifiers(4, 5, 11))
    assert [sorted(rules.modifiers_in(number)) for number in range(1, 6)] == [
        [],
        [4],
        [4, 5],
        [4, 5, 11],
        [4, 5, 11],
    ]


def test_kirschkes_table_has_discworld_suits_and_a_one_dollar_purse():
    assert PRESETS["kirschke"] == Rules(kirschke=True, discworld_suits=True, purse=100)
