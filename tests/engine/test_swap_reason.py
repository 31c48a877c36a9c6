from collections import Counter
from random import Random

import pytest

from engine.advice import best_so_far, expected_effects, suggested_swap, swap_keeping_the_group
from engine.cards import DeckName, Special, cards, without
from engine.computer.odds import swap_odds
from engine.round.view import view
from engine.rules import ALL_MODIFIERS, MODIFIER_SETS, Modifier
from engine.scoring import Effect, Kind
from engine.swap_reason import Aim, swap_reason
from tests.engine.computer.playing import VARIANTS, dealt
from tests.engine.rigging import ANN, BOB, Game

BARE = {"modifiers": frozenset()}


def reason(kept, swapped, dealer="", **rules):
    return swap_reason(Game({ANN: dealer, BOB: f"{kept} {swapped}"}, **rules).view(BOB), cards(swapped))


@pytest.mark.parametrize(
    ("kept", "swapped", "rules", "aim", "about"),
    [
        ("Ac Kc Ah Kh Ad", "", {}, Aim.KEEP_ALL, ""),
        ("Ac Kc 8h", "9d Ts", {"wild": True}, Aim.WILD_EIGHTS, "8h"),
        ("Ac Kc 8h", "9d Ts", {}, Aim.ONIONS, "Ac Kc"),
        ("Qo 2c", "6h 9d Ts", {}, Aim.SPECIAL, "Qo"),
        ("Qo", "2c 6h 9d Ts", BARE, Aim.PICTURES, "Qo"),
        ("Kw", "2c 6h 9d Ts", {}, Aim.PICTURES, "Kw"),
        ("Ac Ah 2c", "9d Ts", {}, Aim.ACES, "Ac Ah"),
        ("Ac 2c 3h", "9d Ts", {}, Aim.LONG_ONION, "Ac 2c 3h"),
        ("Ac 2c 3h", "9d Ts", {"wild": True, "dealer": "Jd"}, Aim.LONG_ONION, "2c 3h"),
        ("Ac Kc", "6h 9d Ts", {"wild": True, "dealer": "Jd"}, Aim.ODDS, ""),
        ("2c 8h", "6h 9d Ts", {}, Aim.LONG_ONION, "2c 8h"),
        ("2c 8h", "6h 9d Ts", BARE, Aim.LONG_ONION, "2c"),
        (
            "2e 8a",
            "6e 9e Te",
            {"deck": DeckName.CAROC, "modifiers": MODIFIER_SETS["first"]},
            Aim.LONG_ONION,
            "2e",
        ),
        ("Tc Kh", "2c 6h 9d", {}, Aim.BAGELS, "Tc Kh"),
        ("Tc Kh", "2c 6h 9d", BARE, Aim.PICTURES, "Kh"),
        ("Tc Kh", "2c 6h Jc", {}, Aim.PICTURES, "Kh"),
        ("7c 7h", "2c 6h 9d", {}, Aim.ROYAL, "7c 7h"),
        ("3c", "2c 4d Kc Kh", {"wild": True}, Aim.FRESH_START, ""),
        ("6c", "9c 9h 9d Ts", {}, Aim.FRESH_START, ""),
    ],
)
def test_a_reason_names_the_kept_cards_that_it_is_about(kept, swapped, rules, aim, about):
    found = reason(kept, swapped, **rules)
    assert (found.aim, set(found.cards)) == (aim, set(cards(about)))


def test_a_reason_names_the_group_that_is_broken():
    assert reason("Ac Kc", "2h 4s 4d").breaks is Kind.FIVE_CARD_ONION
    assert reason("Ac Kc Ah Kh", "9d").breaks is None


def test_a_group_is_not_broken_if_the_cards_kept_make_another_of_its_kind():
    assert [reason(f"7c 7h {kept} 2d", swapped).breaks for kept, swapped in (("7s", "7d"), ("7d", "7s"))] == [
        None
    ] * 2


def dealt_to_bob(hand, players, **rules):
    others = dict.fromkeys(range(3, players + 1), "")
    return Game({ANN: "", BOB: hand, **others}, **rules).view(BOB)


@pytest.mark.parametrize("players", [2, 4, 7])
@pytest.mark.parametrize(
    ("hand", "deck"),
    [
        ("Qo 9s 9d Tc Th", DeckName.STANDARD),
        ("Qo Ac 3h 9u Kh", DeckName.STANDARD),
        ("Qo Aw As 2h Tw", DeckName.STANDARD),
        ("Qe 9o 9t 9c Tt", DeckName.CAROC),
        ("Qa Ao 3t 9t Kc", DeckName.CAROC),
    ],
)
def test_a_double_onion_that_a_queen_makes_is_kept(hand, deck, players):
    seen = dealt_to_bob(hand, players, deck=deck)
    assert best_so_far(seen).groups[0].kind.endswith("double-onion")
    assert swap_reason(seen, suggested_swap(seen)).breaks is None


def test_three_nines_or_tens_are_kept_for_the_elephants_only_where_they_are_played():
    hand, without_elephants = "Qo 9s 9d Tc 6h", ALL_MODIFIERS - {Modifier.ELEPHANTS}
    assert suggested_swap(dealt_to_bob(hand, 2)) == cards("6h")
    assert set(suggested_swap(dealt_to_bob(hand, 2, modifiers=without_elephants))) >= set(cards("9s 9d"))


def test_a_swap_that_is_said_to_win_more_often_does_so_in_sampled_play():
    claimed, unclaimed = [], 0
    for seed in range(120):
        seen = view(
            dealt(VARIANTS["caroc" if seed % 4 == 3 else "classic"], [1, 2, 3][: 2 + seed % 2], seed), BOB
        )
        swap = suggested_swap(seen)
        found = swap_reason(seen, swap)
        unclaimed += bool(found.breaks and not found.wins_more_often)
        if found.wins_more_often:
            keeping = swap_keeping_the_group(seen)
            odds = swap_odds(seen, seed, [swap, keeping], 100)
            claimed.append(odds[swap].chance - odds[keeping].chance)
    assert len(claimed) > 5 < unclaimed
    assert min(claimed) > 0


def test_the_reason_for_a_suggestion_is_true_of_the_hand():
    met = Counter()
    for seed in range(500):
        rules = Random(seed).choice(list(VARIANTS.values()))
        seen = view(dealt(rules, list(range(1, 3 + seed // 3 % 6)), seed), BOB)
        swap = suggested_swap(seen)
        found, kept, deck = swap_reason(seen, swap), without(seen.own.hand, swap), seen.deck
        effects, ranks = expected_effects(seen, ()), {card[0] for card in found.cards}
        zeroed = {Effect.WILD, Effect.SENDER} <= effects
        on = {deck.specials[part] for part in Special if Modifier[part.name] in rules.modifiers}
        fool = deck.specials[Special.FOOL]
        assert {
            Aim.KEEP_ALL: not swap,
            Aim.WILD_EIGHTS: Effect.WILD in effects and ranks and deck.eights.issuperset(found.cards),
            Aim.ONIONS: not zeroed and {"A"} < ranks <= set("AJQK"),
            Aim.SPECIAL: ranks and on.issuperset(found.cards),
            Aim.ACES: not zeroed and ranks == {"A"},
            Aim.BAGELS: len(found.cards) > 1 and ranks <= set("TJQK") and fool in on and fool not in swap,
            Aim.ROYAL: len(found.cards) > 1 and ranks == {"7"},
            Aim.LONG_ONION: ranks
            and ranks <= set("2345" + "A" * (not zeroed) + "8" * (Effect.NULL in effects)),
            Aim.PICTURES: not zeroed and ranks and ranks <= set("JQK"),
            Aim.FRESH_START: len(kept) == 1,
            Aim.ODDS: not ranks,
        }[found.aim]
        assert not Counter(found.cards) - Counter(kept)
        if found.breaks:
            highest = best_so_far(seen).groups[0]
            assert highest.kind is found.breaks
            assert set(highest.cards) & set(swap)
        met[found.aim] += 1
    assert set(met) >= set(Aim) - {Aim.ODDS, Aim.FRESH_START, Aim.ROYAL}
    assert met[Aim.ODDS] < 25
