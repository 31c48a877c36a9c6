"""What each modifier does to one hand."""

import pytest

from tests.engine.scoring.scored import arranged, counted, groups, runs_in, worth

EIGHT_EIGHTS = "8c 8w 8s 8v 8h 8u 8d 8o"


class TestRuns:
    def test_a_run_is_nine_or_ten_consecutive_ranks_in_one_pair(self):
        assert runs_in("2c 3w 4c 5c 6w 7c 8c 9c Tc") == {9: 0}
        assert runs_in("2c 3w 4c 5c 6w 7c 8c 9c Tc Jw") == {9: 0, 10: 0}
        assert runs_in("2c 3w 4c 5c 6s 7c 8c 9c Tc") == {}

    def test_the_ace_is_low_or_high_with_no_wrapping(self):
        assert runs_in("Ac 2c 3c 4c 5c 6c 7c 8c 9c") == runs_in("6c 7c 8c 9c Tc Jc Qc Kc Ac") == {9: 0}
        assert runs_in("7c 8c 9c Tc Jc Qc Kc Ac 2c") == {}

    def test_a_run_holds_no_zeroed_ace_though_a_wild_card_may_stand_for_one(self):
        assert runs_in("Ac 2c 3c 4c 5c 6c 7c 8c 9c", "zeroed") == {}
        assert runs_in("8h 2c 3c 4c 5c 6c 7c 8c 9c Tc", "wild zeroed") == {9: 0, 10: 1}
        assert runs_in("8h 6c 7c 8c 9c Tc Jc Qc Kc 4c", "wild zeroed") == {9: 1, 10: 1}

    def test_a_run_holds_no_ace_while_the_sender_is_visible(self):
        assert runs_in("Ac 2c 3c 4c 5c 6c 7c 8c 9c", "sender") == {}

    def test_no_other_modifier_touches_a_run(self):
        assert runs_in("6d 7d 8d 9d Td Jd Qo Kd Ad", "cursed death atuin elephants fool") == {9: 0}

    def test_a_wild_card_standing_as_itself_in_its_own_pair_is_not_counted(self):
        assert runs_in("2c 3c 4c 5c 6c 7c 8w 9c Tc", "wild") == {9: 0}
        assert runs_in("2c 3c 4c 5c 6c 7c 8h 9c Tc", "wild") == {9: 1}
        assert runs_in("3s 4s 5s 6s 7s 8s 9s Ts Jv", "archchancellor-wild") == {9: 0}


class TestEights:
    def test_without_the_modifier_an_eight_is_an_eight(self):
        assert groups("Kc As 8h") == "two-card-onion"

    def test_a_null_eight_makes_an_onion_longer(self):
        assert groups("Kc As 8h", "null") == "three-card-onion"
        assert counted("Kc As 8h", "null")["8h"] == ("null", 0)

    def test_nulls_make_no_onion_longer_than_seven_cards(self):
        arrangement = arranged("Kc As 8c 8w 8s 8v 8h 8u", "null")
        assert [(group.kind, group.nulls) for group in arrangement.groups] == [("seven-card-onion", 5)]

    def test_an_eight_is_null_in_no_other_group(self):
        assert groups("Kc Qc 8c", "null") == "bagel"

    def test_of_two_onions_of_one_size_the_one_with_fewer_nulls_is_higher(self):
        assert worth("5c 6s Th", "null") > worth("Kc As 8h 9c 9s", "null") > worth("4c 5w 7h", "null")

    def test_a_wild_eight_is_any_ordinary_card_of_any_suit(self):
        assert counted("7c 7s 8h", "wild")["8h"] == ("wild", 7)
        assert groups("Kc Ac 8h 8d", "wild") == "double-onion"
        assert groups("2c 3c 8h", "wild") == "flush"

    def test_a_wild_eight_is_never_null(self):
        assert groups("5c 6s Th 8d", "null") == "four-card-onion"
        assert groups("5c 6s Th 8d", "wild") == "three-card-onion"

    def test_wild_crippling_counts_the_wild_cards_of_a_group(self):
        assert arranged("Kc Ac 8h 8d", "wild").groups[0].wilds == 2
        assert arranged("6c 7s 8h", "wild").groups[0].wilds == 0
        assert arranged("Jv Ac Kc As", "archchancellor-wild").groups[0].wilds == 0

    def test_of_equal_arrangements_the_highest_group_has_the_fewest_wild_cards(self):
        assert arranged("Kc Ac Ks As Kh Ah Kd Ad 8c", "wild").groups[0].wilds == 0

    def test_eight_wild_eights_are_an_octavo_only_with_its_modifier(self):
        assert groups(EIGHT_EIGHTS, "wild octavo") == "octavo"
        assert groups(EIGHT_EIGHTS, "wild") == "lesser-onion"


class TestTheLadyAndFate:
    def test_a_cursed_hand_gives_up_an_ace_to_play_an_eleven(self):
        assert groups("Kc Ac Ks As", "cursed") != "double-onion"
        assert groups("Kc Ac Ks As Ah", "cursed") == "double-onion"

    def test_the_card_given_up_counts_one_in_a_group(self):
        hand = counted("Kc Ac Ks As Ah Td Th", "cursed")
        assert ("cursed", 1) in hand.values()

    def test_a_wild_card_may_be_given_up(self):
        assert groups("Kc Ac Ks As 8h", "cursed wild") == "double-onion"

    def test_an_eight_that_could_not_have_been_eleven_cannot_be_given_up(self):
        assert "double-onion" not in groups(
            "Kc Ks Jv 3c Qo 8h", "cursed wild sender atuin archchancellor-wild"
        )
        assert "double-onion" in groups("Kc Ks Jv 3c Qo 8h", "cursed wild atuin archchancellor-wild")

    def test_with_none_to_give_up_a_hand_plays_no_eleven(self):
        assert groups("Kc As", "cursed") == ""

    def test_a_great_onion_is_exempt(self):
        assert groups("Kc Ac Ks As Kh Ah Kd Ad Qc Aw", "cursed") == "great-onion"
        assert "lesser-onion" not in groups("Kc Ac Ks As Kh Ah Kd Ad", "cursed")

    def test_zeroed_aces_are_of_no_use_at_all(self):
        assert groups("Kc Ts Ah", "zeroed") == "bagel"
        assert counted("Kc Ts Ah", "zeroed")["Ah"] == ("zeroed", None)

    def test_only_printed_aces_are_zeroed(self):
        assert groups("Kc 8h", "zeroed wild") == "two-card-onion"
        assert groups("Kc Ks 3h Qo 8h", "zeroed wild atuin") == "double-onion"


def shifts(hand):
    return {card: value for card, (role, value) in counted(hand, "atuin").items() if role == "shifted"}


class TestGreatATuin:
    def test_a_nine_becomes_a_one_and_a_three_an_ace_worth_eleven(self):
        assert shifts("Qo Kc As 3h 9d 7c 7s 6h") == {"9d": 1, "3h": 11}

    def test_a_ten_becomes_a_two_and_a_two_a_picture(self):
        assert shifts("Qo 2c As Ah Td 4c 4s 5h 6d") == {"2c": 10, "Td": 2}

    def test_a_nine_made_one_is_not_an_ace(self):
        assert "double-onion" not in groups("Qo 2c As 9h", "atuin")

    def test_she_may_shift_herself(self):
        assert shifts("Qo 3c 7s 6h 6d") == {"Qo": 2, "3c": None}

    def test_nothing_is_added_unless_something_is_taken(self):
        assert groups("Qo 3c", "atuin") == ""

    def test_wild_and_zeroed_cards_cannot_be_shifted(self):
        assert groups("Qo 3c Ah", "atuin zeroed") == ""
        assert groups("Qo 3c Ah", "atuin") != ""

    def test_she_does_nothing_for_a_hand_without_her(self):
        assert groups("Qd 9c 2s", "atuin elephants") == groups("Qd 9c 2s")


class TestTheElephants:
    @pytest.mark.parametrize("four", ["9c 9s 9h 9d", "Tc Ts Th Td", "9c Ts 8h 8d"])
    def test_any_four_nines_tens_or_wild_eights_will_do(self, four):
        assert groups(f"{four} Qo", "elephants wild").startswith("elephants-double-onion")

    def test_pictures_and_tame_eights_will_not(self):
        assert "elephants" not in groups("9c 9s Th Kd 8c Qo", "elephants null")

    def test_it_loses_to_any_other_double_onion_and_joins_none(self):
        assert groups("9c 9s 9h 9d Qo Kc Ac Ks As", "elephants") == "double-onion elephants-double-onion"

    def test_she_is_then_worth_their_total_less_thirty_two(self):
        assert counted("9c 9s Th Td Qo 7c 8s", "elephants")["Qo"] == ("shifted", 6)

    def test_other_nines_may_be_ones_and_other_tens_twos(self):
        assert groups("9c 9s 9h 9d 9w Kc Ks Qo", "elephants") == "elephants-double-onion three-card-onion"
        assert groups("Tc Ts Th Td Tw 6c 5s Qo", "elephants") == "elephants-double-onion four-card-onion"

    def test_a_hand_uses_this_rule_or_atuins_not_both(self):
        assert groups("9c 9s 9h 9d Qo Kc Ks 3h", "elephants atuin") == "elephants-double-onion bagel"

    def test_its_two_elevens_count_for_the_curse(self):
        assert "elephants" not in groups("9c 9s 9h 9d Qo", "elephants cursed")
        assert groups("9c 9s 9h 9d Qo Ac", "elephants cursed") == "elephants-double-onion"

    def test_the_sender_death_and_the_archchancellor_do_not_touch_it(self):
        effects = "elephants wild sender death archchancellor"
        assert groups("8c 8s 8h 8d Qo Jv", effects) == "elephants-double-onion"

    def test_at_nothing_she_is_spare(self):
        assert counted("8c 8s 8h 8d Qo", "elephants wild sender")["Qo"] == ("shifted", None)


class TestTheSender:
    def test_a_hand_with_an_eight_in_any_group_has_its_aces_zeroed(self):
        assert groups("Kc Ac Ks As 6c 7s 8h", "sender") == "double-onion"
        assert counted("6c 7s 8h Ad", "sender")["Ad"] == ("zeroed", None)

    def test_a_null_eight_zeroes_them_too(self):
        assert groups("Kc As 8h", "sender null") == "two-card-onion"

    def test_when_eights_are_wild_all_aces_are_zeroed(self):
        assert groups("Kc As", "sender wild") == ""

    def test_when_eights_are_wild_none_may_be_one_or_eleven(self):
        assert groups("Kc 8h", "sender wild") == groups("Kc Ts 8h", "sender wild") == "bagel"


class TestDeath:
    def test_one_of_two_or_more_pictures_cannot_be_in_a_double_onion(self):
        assert "double-onion" not in groups("Kc Ac Ks As", "death")
        assert groups("Kc Ac Ks As Qh", "death") == "double-onion"

    def test_nor_in_a_triple_onion_when_eights_are_wild(self):
        assert groups("Kc Ac Ks As Kh Ah", "death") == "triple-onion"
        assert groups("Kc Ac Ks As Kh Ah", "death wild") == "double-onion two-card-onion"

    def test_the_killed_picture_may_be_in_any_other_group(self):
        assert ("killed", 10) in counted("Kc Ac Ks As Qh Td", "death").values()

    def test_a_spare_picture_is_the_one_killed(self):
        assert ("killed", None) in counted("Kc Ks Qh", "death").values()

    def test_a_lone_picture_is_safe(self):
        assert groups("Kc Ac 8s As", "death wild") == "double-onion"

    def test_a_printed_picture_counts_even_if_shifted_or_wild(self):
        assert "double-onion" not in groups("Kc Ac Jv As", "death archchancellor-wild")
        assert groups("Qo Kc Ac 2s As", "death atuin") == "double-onion"


class TestTheArchchancellor:
    def test_with_him_in_a_group_no_eight_is_played_at_eight(self):
        assert groups("6c 7s 8h Jv Kc", "archchancellor") == "broken-royal"
        assert groups("6c 7s 8h Jv Kc") == "broken-royal bagel"

    def test_nor_is_a_wild_one(self):
        assert groups("Jv 3d 8h", "wild") == "three-card-onion"
        assert groups("Jv 3d 8h", "archchancellor wild") == "broken-flush"

    def test_an_eight_may_still_be_null(self):
        assert groups("Jv As 8h", "archchancellor null") == "three-card-onion"

    def test_a_wild_royal_or_octavo_gives_its_eights_no_value(self):
        assert groups("8c 8s 8h Jv Kc", "archchancellor wild sender") == "wild-royal bagel"
        assert groups(f"{EIGHT_EIGHTS} Jv Tc", "archchancellor wild octavo") == "octavo bagel"

    def test_when_wild_he_may_take_any_value_eight_included(self):
        assert counted("6c 7s Jv", "archchancellor-wild")["Jv"] == ("wild", 8)

    def test_he_is_never_one_of_the_eights(self):
        assert groups("8c 8s Jv", "archchancellor-wild wild") != "wild-royal"
        assert groups("Kc Jv", "archchancellor-wild wild sender") == "two-card-onion"
        assert "elephants" not in groups("9c 9s 9h Jv Qo", "archchancellor-wild elephants")
