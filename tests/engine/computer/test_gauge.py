from random import Random
from statistics import fmean

import pytest

from engine.cards import DECKS, STANDARD, cards
from engine.computer.foresight import standing_under
from engine.computer.gauge import Eights, chance_against, gauge_for
from engine.round.magic import Magic
from tests.engine.computer.hands import ME, drawn_hand, opening_magic


@pytest.mark.parametrize("eights", Eights)
@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_the_fitted_standings_still_match_the_scorer(deck, eights):
    magic, rng = opening_magic(deck, eights), Random(0)
    standings = [standing_under(magic, ME, drawn_hand(magic, deck.cards, rng)) for _ in range(200)]
    assert fmean(standings) == pytest.approx(0.5, abs=0.1), "run python -m benchmarks.fit"


def test_a_special_card_is_an_ordinary_picture_with_its_modifier_off():
    on, off = opening_magic(STANDARD, Eights.PLAIN), Magic(STANDARD.name, frozenset())
    assert gauge_for(on, ME).promise(cards("Qo")) > gauge_for(on, ME).promise(cards("Qc"))
    assert gauge_for(off, ME).promise(cards("Qo")) == gauge_for(off, ME).promise(cards("Qc"))


def test_an_average_hand_has_about_its_fair_share_of_any_table():
    for rivals in range(1, 7):
        assert chance_against(0.5, rivals) == pytest.approx(1 / (rivals + 1), abs=0.04)
