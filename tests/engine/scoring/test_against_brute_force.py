"""Seeded random hands, rich in the cards that modifiers touch, under any mix of effects."""

import random
from itertools import permutations

import pytest

from engine.cards import CAROC, RANKS, STANDARD
from engine.scoring import Effect, NotAGroup, arrange, kinds, lay, runs, strength
from tests.engine.scoring.brute_force import BruteForce
from tests.engine.scoring.plain_rules import is_wild
from tests.engine.scoring.validator import validate

THEMES = ["A89TJQK", "89T", "A2389JQK", "A23458", "678A", "AJQK", RANKS + "LX"]


def random_case(rng, sizes, most_wild):
    """The brute force's time grows elevenfold with each wild card, hence `most_wild`."""
    while True:
        deck = rng.choice([STANDARD, STANDARD, CAROC])
        effects = {effect for effect in Effect if rng.random() < 0.35} - {Effect.NULL, Effect.WILD}
        effects = frozenset(effects | rng.choice([set(), {Effect.NULL}, {Effect.WILD}, {Effect.WILD}]))
        wanted = [deck.specials[part] for part in ("atuin", "elephants", "archchancellor")]
        wanted += ["Ka", "Aa", "La", "6a"] if deck is CAROC else []
        hand = [card for card in dict.fromkeys(wanted) if rng.random() < 0.45]
        theme = rng.choice(THEMES)
        others = [card for card in deck.cards if card[0] in theme and card not in hand]
        hand = (hand + rng.sample(others, 10))[: rng.choice(sizes)]
        rng.shuffle(hand)
        if sum(is_wild(card, deck, effects) for card in hand) <= most_wild:
            return hand, deck, effects


def summary(arrangement):
    groups = arrangement.groups
    return [(group.kind, group.nulls) for group in groups], groups[0].wilds if groups else 0


def compare(hand, deck, effects, rng):
    oracle = BruteForce(hand, deck, effects)
    arrangement = arrange(hand, deck, effects)
    assert summary(arrangement) == oracle.best(), (hand, sorted(effects))
    for _ in range(6):
        laid = []
        for places in rng.sample(sorted(map(sorted, oracle.ways)), min(len(oracle.ways), 6)):
            if not any(set(places) & set(other) for other in laid):
                laid.append(places)
        groups = [[hand[place] for place in places] for places in laid]
        if (expected := oracle.best(laid)) is None:
            with pytest.raises(NotAGroup):
                lay(groups, hand, deck, effects)
        else:
            by_hand = lay(groups, hand, deck, effects)
            assert summary(by_hand) == expected, (groups, hand, sorted(effects))
            validate(by_hand, hand, deck, effects)


@pytest.mark.parametrize("seed", range(8))
def test_arranging_and_laying_agree_with_the_brute_force(seed):
    rng = random.Random(seed)
    for _ in range(12):
        compare(*random_case(rng, sizes=(5, 6, 7, 7, 8), most_wild=2), rng)
    for _ in range(3):
        compare(*random_case(rng, sizes=(9, 10), most_wild=1), rng)


def check_consistency(hand, deck, effects):
    arrangement = arrange(hand, deck, effects)
    validate(arrangement, hand, deck, effects)
    assert strength(hand, deck, effects) == arrangement.strength
    assert kinds(arrangement.strength, Effect.FOOL in effects) == tuple(g.kind for g in arrangement.groups)
    assert arrange(hand[::-1], deck, effects) == arrangement
    laid = lay([group.cards for group in arrangement.groups], hand, deck, effects)
    assert summary(laid) == summary(arrangement)
    assert laid.strength == arrangement.strength


def test_any_hand_is_arranged_legally_and_can_be_laid_the_same_by_hand():
    rng = random.Random(21)
    for _ in range(1000):
        check_consistency(*random_case(rng, sizes=(*range(11), 9, 9, 10, 10, 10, 10), most_wild=9))


def brute_force_runs(hand, deck, effects):
    wild = [card for card in hand if is_wild(card, deck, effects)]
    natural = [card for card in hand if card not in wild and not (card[0] == "A" and "zeroed" in effects)]
    found = {}
    for length, start in [(9, start) for start in range(6)] + [(10, start) for start in range(5)]:
        ranks = (RANKS + "A")[start : start + length]
        for pair in set(deck.pairs.values()) if not ("A" in ranks and "sender" in effects) else ():
            held = {card[0] for card in natural if deck.pairs[card[1]] == pair}
            gaps = [rank for rank in ranks if rank not in held]
            for cards in permutations(wild, len(gaps)):
                pairs = zip(cards, gaps, strict=True)
                count = sum((card[0], deck.pairs[card[1]]) != (rank, pair) for card, rank in pairs)
                found[length] = min(count, found.get(length, count))
    return found


def test_runs_agree_with_the_brute_force():
    rng = random.Random(9)
    with_runs = 0
    for _ in range(1500):
        _, deck, effects = random_case(rng, sizes=(0,), most_wild=0)
        suit, start = rng.choice(list(deck.pairs)), rng.randrange(5)
        hand = [rank + suit for rank in (RANKS + "A")[start : start + 10]]
        strays = sorted({*deck.eights, deck.specials["archchancellor"]} - set(hand))
        for stray in rng.sample(strays, rng.randrange(4)):
            hand[rng.randrange(10)] = stray
        assert runs(hand, deck, effects) == brute_force_runs(hand, deck, effects), (hand, sorted(effects))
        with_runs += bool(runs(hand, deck, effects))
    assert with_runs > 500
