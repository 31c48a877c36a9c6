from random import Random

import pytest

from engine.cards import RANKS, STANDARD, cards, without
from engine.scoring import Effect, Role, runs
from engine.scoring.running import run_of

WILD = frozenset({Effect.WILD})


def test_a_wild_eight_fills_the_gap_and_says_what_it_stands_for():
    run = run_of(cards("Ts 2s 3s 4v 8h 6v 7s 8s 9v Kd"), STANDARD, WILD, 9)
    assert tuple(one.card for one in run) == cards("2s 3s 4v 8h 6v 7s 8s 9v Ts")
    assert [(one.card, one.value) for one in run if one.role is Role.WILD] == [("8h", 5)]


@pytest.mark.parametrize("effects", [frozenset(), WILD, WILD | {Effect.SENDER}])
def test_every_run_that_is_counted_can_be_laid_out_with_as_many_wild_cards(effects):
    random, laid = Random(1), 0
    for _ in range(300):
        suited = [rank + random.choice("sv") for rank in (RANKS + "A")[random.randrange(5) :][:10]]
        hand = random.sample(suited, random.randint(7, 10))
        hand += random.sample(without(sorted(STANDARD.eights), set(hand) & STANDARD.eights), 10 - len(hand))
        for length, wilds in runs(hand, STANDARD, effects).items():
            run = run_of(hand, STANDARD, effects, length)
            assert len({one.card for one in run} & set(hand)) == length
            assert sum(one.role is Role.WILD for one in run) == wilds
            laid += 1
    assert laid > 50
