"""While betting lasts, a viewer cannot tell apart two rounds that differ only in cards hidden from them."""

from dataclasses import replace
from random import Random

import pytest

from engine.cards import DECKS, Card, Special
from engine.round import play
from engine.round.magic import Declaration
from engine.round.state import SHOWDOWN_PHASES
from engine.round.view import view
from engine.rules import PRESETS
from engine.simulation import random_action
from tests.engine.rigging import ANN, BOB, CAT, DAN, EVE, FAY, GUS

PURSES = {ANN: 300, BOB: 300, CAT: 12, DAN: 300, EVE: 40, FAY: 300, GUS: 300}


def betting_lasts(round_):
    return round_.result is None and round_.phase not in SHOWDOWN_PHASES


def random_betting(round_, rng):
    """Every state while betting lasts, with the move made from it."""
    while betting_lasts(round_):
        player = round_.current.players[0]
        action = random_action(play.decision_for(round_, player), rng)
        yield round_, player, action
        round_ = play.apply(round_, player, action)


def known_to(viewer, round_):
    """The cards that the viewer has seen, and those whose absence the rules themselves give away."""
    seen = view(round_, viewer)
    known = {card for event in seen.log for card in event.cards} | {Card("Xa")}
    if round_.magic.began_wild:
        known.add(round_.deck.specials[Special.SENDER])
    if round_.magic.made(Declaration.ARCHCHANCELLOR):
        known.add(round_.deck.specials[Special.DEATH])
    return known


@pytest.mark.parametrize("rules", [PRESETS[name] for name in ("classic", "caroc", "brisk")])
@pytest.mark.parametrize("viewer", [None, ANN, CAT])
def test_hidden_cards_change_neither_a_view_nor_a_prompt(rules, viewer):
    deck = rules.deck
    for seed in range(12):
        rng, wild = Random(seed), seed % 3 == 0
        stock = tuple(rng.sample(DECKS[deck].cards, len(DECKS[deck].cards)))
        history = list(random_betting(play.begin(rules, PURSES, ANN, stock, wild=wild), rng))

        hidden = sorted(set(stock) - known_to(viewer, history[-1][0]))
        disguise = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        twin = play.begin(rules, PURSES, ANN, tuple(disguise.get(card, card) for card in stock), wild=wild)
        assert twin.seats != history[0][0].seats

        for step, (round_, player, action) in enumerate(history, 1):
            assert view(twin, viewer) == view(round_, viewer), f"seed {seed}"
            if step < len(history):
                cards = tuple(disguise.get(card, card) for card in action.cards)
                twin = play.apply(twin, player, replace(action, cards=cards))


def test_a_sealed_answer_changes_nobody_elses_view_until_all_are_in():
    sealed = set()
    for seed in range(6):
        rng, deck = Random(seed), DECKS["standard"].cards
        first = play.begin(PRESETS["brisk"], PURSES, ANN, tuple(rng.sample(deck, len(deck))))
        for round_, player, action in random_betting(first, rng):
            if round_.current.sealed and len(round_.current.players) > 1 and not action.declaration:
                after = play.apply(round_, player, action)
                changed = [one for one in (None, *PURSES) if view(after, one) != view(round_, one)]
                assert changed == [player], f"seed {seed}"
                sealed.add(action.move)
    assert sealed == {"take", "buy", "bet"}
