"""The groups, how hands compare, and what the Caroc deck changes."""

from itertools import pairwise

import pytest

from engine.cards import CAROC, STANDARD, cards
from engine.scoring import kinds, ranking, strength
from tests.engine.scoring.plain_rules import FOOLS_ORDER, USUAL_ORDER
from tests.engine.scoring.scored import arranged, counted, groups, runs_in, worth

EXAMPLES = {
    "bagel": ("Tc Ks", ""),
    "double-bagel": ("Tc Ks Qh Jd", ""),
    "triple-bagel": ("Tc Ks Qh Jd Th Td", ""),
    "lesser-bagel": ("Tc Ks Qh Jd Th Td Kh Kd", ""),
    "great-bagel": ("Tc Ks Qh Jd Th Td Kh Kd Qc Qd", ""),
    "two-card-onion": ("Tc As", ""),
    "broken-flush": ("4c 5w 7h", ""),
    "three-card-onion": ("5c 6s Th", ""),
    "flush": ("4c 5w 7c", ""),
    "four-card-onion": ("2c 4s 5h Td", ""),
    "broken-royal": ("6c 7s 8h", ""),
    "five-card-onion": ("2c 3s 4h 5d 7c", ""),
    "royal": ("7c 7s 7h", ""),
    "six-card-onion": ("Ac 2s 3h 4d 5c 6s", ""),
    "wild-royal": ("8c 8s 8h", "wild"),
    "seven-card-onion": ("Ac 2s 2h 3d 4c 4s 5h", ""),
    "elephants-double-onion": ("9c 9s 9h 9d Qo", "elephants"),
    "double-onion": ("Kc Ac Ks As", ""),
    "triple-onion": ("Kc Ac Ks As Kh Ah", ""),
    "lesser-onion": ("Kc Ac Ks As Kh Ah Kd Ad", ""),
    "octavo": ("8c 8w 8s 8v 8h 8u 8d 8o", "wild octavo"),
    "great-onion": ("Kc Ac Ks As Kh Ah Kd Ad Qc Aw", ""),
}


@pytest.mark.parametrize("kind", EXAMPLES)
def test_each_group_is_recognised(kind):
    assert groups(*EXAMPLES[kind]) == kind


def test_each_group_beats_the_one_before():
    assert list(ranking(fool=False)) == USUAL_ORDER
    assert all(worth(*EXAMPLES[low]) < worth(*EXAMPLES[high]) for low, high in pairwise(USUAL_ORDER))


def test_the_fool_makes_bagels_and_onions_change_places():
    assert list(ranking(fool=True)) == FOOLS_ORDER
    assert worth("Tc Ks", "fool") > worth("Kc As", "fool")
    assert worth("Tc Ks Qh Jd", "fool") > worth("Ac 2s 2h 3d 4c 4s 5h", "fool")
    assert groups("Kc Ac Ks As", "fool") == "three-card-onion"
    assert kinds(worth("Tc Ks Qh Jd 7c 7s 7h", "fool"), fool=True) == ("double-bagel", "royal")


def test_the_great_onion_stays_on_top_under_the_fool():
    assert worth(EXAMPLES["great-onion"][0], "fool") > worth(EXAMPLES["great-bagel"][0], "fool")


def test_the_worked_examples():
    assert groups("3c 3s 4s Js Ah 7h Qh Ad 4d 6d") == "double-onion five-card-onion"
    assert groups("9c 4s Qs Ks 4h Jh Ad 7d Td Kd") == "four-card-onion double-bagel"


def test_a_nine_and_an_ace_are_a_bagel():
    assert counted("9c As") == {"9c": ("plain", 9), "As": ("plain", 11)}


def test_a_lone_picture_and_ace_are_a_two_card_onion():
    assert groups("Kc As") == "two-card-onion"


def test_a_ten_is_not_a_picture():
    assert groups("Tc Ac Ks As") != "double-onion"


@pytest.mark.parametrize(
    ("hand", "made"), [("4c 5w 6c", ""), ("4c 5w 7c", "flush"), ("4c 7w Tc", "flush"), ("5c 7w Tc", "")]
)
def test_a_flush_totals_sixteen_to_twenty_one(hand, made):
    assert groups(hand) == made


def test_a_flush_has_at_least_three_cards():
    assert groups("9c 7c") == ""


def test_a_broken_flush_has_only_one_card_outside_its_pair():
    assert groups("4c 5s 7h") == ""


def test_there_is_no_eight_card_onion():
    assert "onion" not in groups("2c 2s 2h 2d 3c 3s 3h 4d")


def test_a_card_is_in_one_group_at_most():
    assert groups("7c 7s 7h 6d 8o") == "royal"


def test_the_highest_group_decides_before_the_next():
    assert worth("7c 7s 7h") > worth("6c 7s 8h Kc Ks Kh Kd")


def test_a_further_group_beats_none():
    assert worth("7c 7s 7h Kc Ks") > worth("7c 7s 7h Kc")


def test_a_flushs_length_and_total_do_not_count():
    assert worth("4c 5w 7c") == worth("2h 3h 6h 9u")


def test_spare_cards_never_count():
    assert worth("7c 7s 7h Kc") == worth("7c 7s 7h 2c") == worth("7c 7s 7h")


def test_a_hand_without_groups_has_no_strength():
    assert worth("") == worth("2c") == worth("2c 3s") == 0
    assert arranged("").groups == kinds(0, fool=False) == ()


def test_eleven_cards_are_refused():
    with pytest.raises(ValueError, match="at most 10"):
        strength(cards("Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc Jc"), STANDARD, frozenset())


class TestCaroc:
    def test_each_suit_is_its_own_pair_and_the_arcana_are_a_fifth(self):
        assert groups("4o 5o 7o", deck=CAROC) == groups("4a 5a 7a", deck=CAROC) == "flush"
        assert groups("4o 5e 7t", deck=CAROC) == ""

    def test_the_lady_and_the_seven_more_have_no_value(self):
        assert groups("4a 5a La Xa Xa Xa Xa Xa Xa", deck=CAROC) == ""

    def test_the_wizard_is_worth_eight_but_is_not_an_eight(self):
        assert groups("6o 7e 8a", deck=CAROC) == "broken-royal"
        assert groups("Ko Ae 8a", "null", CAROC) == "two-card-onion"
        assert groups("Ko 8a", "wild", CAROC) == ""

    def test_a_lesser_bagel_is_three_bagels_and_an_arcana_card(self):
        assert groups("Ko Ke Kt Kc Qo Qe Xa", deck=CAROC) == "lesser-bagel"
        assert groups("Ko Ke Kt Kc Qo Qe Qt Qc", deck=CAROC) == "triple-bagel bagel"

    def test_a_great_bagel_is_four_bagels_and_an_arcana_card(self):
        assert groups("Ko Ke Kt Kc Qo Qe Qt Qc 2a", deck=CAROC) == "great-bagel"

    def test_a_wild_eight_cannot_be_a_further_arcana_card(self):
        assert groups("Ko Ke Kt Kc Qo Qe 8t", "wild fool", CAROC) == "triple-bagel"

    def test_a_lesser_onion_is_three_onions_and_two_of_the_four_high_arcana(self):
        assert groups("Ko Ke Kt Ao Ae At La 6a", deck=CAROC) == "lesser-onion"
        assert groups("Ko Ke Kt Ao Ae At La Xa", deck=CAROC) == "triple-onion"

    def test_a_great_onion_is_four_onions_and_death_besides(self):
        assert groups("Ko Ke Kt Kc Ao Ae At Ac Ka", deck=CAROC) == "great-onion"
        assert groups("Ko Ke Kt Ka Ao Ae At Ac Xa", deck=CAROC) == "triple-onion two-card-onion"

    def test_the_octavo_is_four_wild_eights_and_all_four_high_arcana(self):
        assert groups("8o 8e 8t 8c Ka Aa La 6a", "wild octavo", CAROC) == "octavo"
        assert "octavo" not in groups("8o 8e 8t 8c Ka Aa La Xa", "wild octavo", CAROC)

    def test_a_zeroed_ruler_is_no_use_as_a_further_card(self):
        assert groups("Ko Ke Kt Kc Qo Qe Aa", "zeroed", CAROC) == "triple-bagel"

    def test_the_world_is_atuin(self):
        assert groups("Qa Ko 3e", "atuin", CAROC) == "two-card-onion"
        assert groups("Qo Ko 3e", "atuin", CAROC) == "bagel"

    def test_the_wizard_is_the_archchancellor(self):
        assert groups("7o 7e 8a", "archchancellor-wild", CAROC) == "royal"

    def test_the_queen_of_elephants_pays_for_the_elephants(self):
        assert counted("9o 9e Tt Tc Qe 7o 8t", "elephants", CAROC)["Qe"] == ("shifted", 6)
        assert "elephants" not in groups("9o 9e Tt Tc Qa", "elephants", CAROC)

    def test_nine_cards_make_a_run_of_nine_only(self):
        assert runs_in("Aa 2a 3a 4a 5a 6a 7a 8a 9a", deck=CAROC) == {9: 0}
