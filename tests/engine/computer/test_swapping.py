from random import Random
from statistics import fmean

import pytest

from engine.cards import DECKS, STANDARD, cards
from engine.computer import swapping
from engine.computer.gauge import OPENING, Eights
from engine.computer.swapping import CROWD, swapper_for
from tests.engine.computer.hands import ME, opening_magic

NULL = opening_magic(STANDARD, Eights.NULL)


@pytest.mark.parametrize("rivals", [1, 3, 6])
@pytest.mark.parametrize("eights", Eights)
@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_the_best_swap_leaves_about_a_fair_share_on_average(deck, eights, rivals):
    swapper, rng = swapper_for(opening_magic(deck, eights), ME, rivals), Random(0)
    chances = [swapper.swaps(rng.sample(deck.cards, OPENING))[0].chance for _ in range(40)]
    assert fmean(chances) == pytest.approx(1 / (rivals + 1), abs=0.08), "run python -m benchmarks.fit_swaps"


def test_real_hands_and_guessed_ones_are_drawn_alike():
    swapper, rng = swapper_for(NULL, ME, CROWD), Random(0)
    for _ in range(50):
        hand = rng.sample(STANDARD.cards, OPENING)
        assert swapper.suggestion(hand) == swapper.best_swap(hand) == swapper.swaps(hand)[0].cards
        assert [len(swapper.best_swap(hand, count)) for count in range(5)] == list(range(5))


def test_real_hands_stay_out_of_the_caches_for_sampling():
    before = swapping._worth.cache_info(), swapping._best_kept.cache_info()
    swapper = swapper_for(NULL, ME, 2)
    swapper.suggestion(cards("Ac 4h 9d Kw Jc"))
    swapper.swaps(cards("Ac 4h 9d Kw Jc"))
    assert (swapping._worth.cache_info(), swapping._best_kept.cache_info()) == before


def test_bagels_are_worth_less_once_the_fool_has_been_swapped():
    def chance(fifth):
        found = swapper_for(NULL, ME, CROWD).swaps(cards(f"Tc Th Ts Td {fifth}"))
        return next(swap.chance for swap in found if swap.cards == cards(fifth))

    assert chance("Jc") < chance("Jh") - 0.05
