import pytest

from engine.cards import STANDARD, cards
from engine.in_force import read_in_force
from engine.reading import ContradictoryEffects, DoubtfulEffect, UnknownEffect
from engine.rules import ALL_MODIFIERS
from engine.scoring import Effect


def read_effects(text):
    return read_in_force(text).effects


def test_effects_are_read_in_any_case_between_commas_or_spaces():
    assert read_effects("Wild eights, the FOOL A'Tuin archchancellor_wild") == {
        Effect.WILD,
        Effect.FOOL,
        Effect.ATUIN,
        Effect.ARCHCHANCELLOR_WILD,
    }
    assert read_effects("") == frozenset()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("wild Archchancellor", "archchancellor-wild"),
        ("wild, Archchancellor", "wild archchancellor"),
        ("wild and the Archchancellor", "wild archchancellor"),
        ("archchancellor wild eights", "wild archchancellor"),
        ("wild archchancellor-wild", "wild archchancellor-wild"),
        ("wild fool", "wild fool"),
        ("the Lady", "cursed"),
        ("death Lady’s curse", "death cursed"),
        ("death & fool", "death fool"),
        ("eights are wild", "wild"),
        ("Fate", "zeroed"),
        ("Mrs Cake used the Lady", ""),
        ("-# In force: **eights are wild** · the Lady's curse · A'Tuin", "wild cursed atuin"),
    ],
)
def test_effects_are_read_as_people_and_tables_word_them(text, meant):
    assert read_effects(text) == set(map(Effect, meant.split()))


@pytest.mark.parametrize(
    "text",
    ["Archchancellor wild", "wild, Fate", "wild, Fate tamed the eights", "death Ada's curse", "Ada's Fate"],
)
def test_words_that_could_be_two_things_are_not_guessed_at(text):
    with pytest.raises(DoubtfulEffect):
        read_effects(text)


def test_an_unknown_effect_is_named():
    with pytest.raises(UnknownEffect) as caught:
        read_effects("wild, Deth")
    assert caught.value.text == "Deth"


def test_eights_cannot_be_both_null_and_wild():
    with pytest.raises(ContradictoryEffects):
        read_effects("null wild")


@pytest.mark.parametrize(
    ("text", "hand", "meant"),
    [
        ("Fate zeroes Wild Bill's aces", "Ac", {"Wild Bill": "null zeroed", None: "null"}),
        ("wild, Una's curse", "Ac", {"Una": "wild octavo", None: "wild octavo cursed"}),
        ("Bob's A'Tuin", "Qo", {"Bob": "null atuin elephants", None: "null"}),
        ("bob’s a’tuin, BOB's curse", "Qo", {"bob": "null atuin elephants", None: "null cursed"}),
        ("Bob's A'Tuin · only modifiers 1–3, 6", "Qo", {"Bob": "null atuin", None: "null"}),
        ("Fate tamed the eights · Ada's eights are wild", "8c", {"Ada": "wild octavo", None: "null"}),
        ("Death's curse", "Ac", {"Death": "null", None: "null cursed"}),
        ("Una used the Lady · Bob's Archchancellor", "Jv", {None: "null archchancellor"}),
        ("In force: eights may be null", "Kw Jd", {None: "null death sender"}),
        ("In force: only modifiers 1–8", "Kw Jd", {None: "null sender"}),
        ("Bob's A'Tuin", "Ac", {None: "null"}),
        ("the Lady's curse", "Qs", {None: "null"}),
        ("In force: no modifiers", "Jv 8c", {None: ""}),
    ],
)
def test_what_names_a_player_is_given_for_them_and_for_anyone_else(text, hand, meant):
    read = read_in_force(text)
    found = read.by_owner(cards(hand), STANDARD, ALL_MODIFIERS if read.modifiers is None else read.modifiers)
    assert found == {name: set(effects.split()) for name, effects in meant.items()}


def test_no_more_players_can_be_named_than_a_table_seats():
    with pytest.raises(DoubtfulEffect):
        read_in_force(", ".join(f"P{number}'s curse" for number in range(8)))
