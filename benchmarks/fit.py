"""Fit the computers' rules of thumb and write engine/computer/fitted.py: `python -m benchmarks.fit`.

Rivals draw by the tables already there, so a second run refines the first.
"""

import textwrap
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from engine.cards import DECKS, Cards, Deck, without
from engine.computer import fitted
from engine.computer.foresight import foresee, strength_under, strengths
from engine.computer.gauge import OPENING, WEIGHT_UNIT, Eights, features, gauge_for
from engine.round.magic import Declaration, Magic
from engine.rules import ALL_MODIFIERS, MAX_SWAP, MODIFIER_SETS
from engine.scoring import Effect, Effects, strength
from engine.values import PlayerId

ME, RIVAL, ELSEWHERE = PlayerId(1), PlayerId(2), PlayerId(3)
LANDMARK_COUNT = 39
FIELD_SIZE = 500
SWEEPS = 25
SHRINKAGE = 3
"""Pulls the weight of a feature that was seldom seen towards nothing."""
OWN_EFFECTS = {Effect.ATUIN, Effect.ELEPHANTS, Effect.ARCHCHANCELLOR_WILD}

HEADER = '''"""The tables behind the rules of thumb. Written by `python -m benchmarks.fit`; do not edit."""

# fmt: off
'''


def opening_magic(deck: Deck, eights: Eights) -> Magic:
    modifiers = ALL_MODIFIERS - MODIFIER_SETS["eights"] if eights is Eights.PLAIN else ALL_MODIFIERS
    magic = Magic(deck.name, modifiers, began_wild=eights in (Eights.WILD, Eights.SENDER))
    return magic.after(Declaration.SENDER, ELSEWHERE) if eights is Eights.SENDER else magic


def drawn_hand(magic: Magic, stock: Cards, rng: Random) -> Cards:
    deck = DECKS[magic.deck]
    dealt = tuple(rng.sample(stock, deck.hand_size + MAX_SWAP))
    opening = dealt[:OPENING]
    kept = without(opening, gauge_for(magic, RIVAL).best_swap(opening))
    return (kept + dealt[OPENING:])[: deck.hand_size]


def landmarks(magic: Magic, count: int, rng: Random, fool: bool) -> list[int]:
    """The strengths that cut drawn hands into equal shares."""
    deck = DECKS[magic.deck]
    magic = magic.after(Declaration.FOOL, ELSEWHERE) if fool else magic
    scores = []
    for _ in range(count):
        hand = drawn_hand(magic, deck.cards, rng)
        hands = {ME: hand, RIVAL: drawn_hand(magic, without(deck.cards, hand), rng)}
        # The Fool and Fate are left undeclared, since each leads to another table.
        barred = (magic.card(Declaration.FOOL), magic.card(Declaration.TAME))
        scores.append(strength_under(foresee(magic, hands, {ME: barred, RIVAL: barred}), ME, hand))
    scores.sort()
    return [scores[count * mark // (LANDMARK_COUNT + 1)] for mark in range(1, LANDMARK_COUNT + 1)]


def outcomes(magic: Magic, count: int, rng: Random) -> list[tuple[list[str], float]]:
    """For many sets of kept cards: their features, and the share of rivals beaten once made whole."""
    deck, gauge = DECKS[magic.deck], gauge_for(magic, ME)
    field = [drawn_hand(magic, deck.cards, rng) for _ in range(FIELD_SIZE)]
    field_under: dict[Effects, list[int]] = {}
    # The cards that matter are made commoner, or their rarer mixes would hardly be seen.
    prized = [card for card in deck.cards if card[0] in "A8" or deck.special(card)]
    found = []
    for _ in range(count):
        size = rng.choices(range(OPENING + 1), (1, 4, 8, 10, 10, 14))[0]
        chosen = rng.sample(prized, sum(rng.random() < 0.25 for _ in range(size)))
        kept = (*chosen, *rng.sample(without(deck.cards, chosen), size - len(chosen)))
        *coming, first, second = rng.sample(without(deck.cards, kept), deck.hand_size - size + 2)
        hand = (*kept, *coming)
        hands = {ME: hand, RIVAL: drawn_hand(magic, without(deck.cards, hand), rng)}
        final = foresee(magic, hands, {})
        (mine,) = strengths(final, {ME: hand}, {}, (first, second))
        effects = final.effects_for(RIVAL) - OWN_EFFECTS
        if effects not in field_under:
            field_under[effects] = sorted(strength(other, deck, effects) for other in field)
        scores = field_under[effects]
        beaten = (bisect_left(scores, mine) + bisect_right(scores, mine)) / 2 / FIELD_SIZE
        found.append((features(gauge.shape(kept)), beaten))
    return found


def least_squares(rows: Sequence[tuple[list[str], float]]) -> dict[str, int]:
    """Weights whose sums come nearest to the outcomes, found one weight at a time."""
    places = defaultdict(list)
    for place, (names, _) in enumerate(rows):
        for name in names:
            places[name].append(place)
    weights = dict.fromkeys(sorted(places), 0.0)
    errors = [outcome - 0.5 for _, outcome in rows]
    for _ in range(SWEEPS):
        for name, weight in weights.items():
            step = (sum(errors[place] for place in places[name]) - SHRINKAGE * weight) / (
                len(places[name]) + SHRINKAGE
            )
            weights[name] += step
            for place in places[name]:
                errors[place] -= step
    return {name: round(weight * WEIGHT_UNIT) for name, weight in weights.items()}


def source(weights: Mapping[str, Mapping[str, int]], marks: Mapping[str, Sequence[int]]) -> str:
    def entry(name: str, brackets: str, items: Iterable[str]) -> str:
        body = textwrap.fill(", ".join(items) + ",", 98, initial_indent=" " * 8, subsequent_indent=" " * 8)
        return f'    "{name}": {brackets[0]}\n{body}\n    {brackets[1]},\n'.replace("=", ": ")

    return "".join(
        [
            HEADER,
            "WEIGHTS: dict[str, dict[str, int]] = {\n",
            *(entry(name, "{}", (f'"{k}"={v}' for k, v in one.items())) for name, one in weights.items()),
            "}\n\nLANDMARKS: dict[str, tuple[int, ...]] = {\n",
            *(entry(name, "()", map(hex, one)) for name, one in marks.items()),
            "}\n",
        ]
    )


def main(
    hands: Annotated[int, typer.Option(help="Hands for each deck and state of the eights.")] = 40_000,
) -> None:
    weights, marks = {}, {}
    for deck in DECKS.values():
        for eights in Eights:
            magic = opening_magic(deck, eights)
            name = gauge_for(magic, ME).name
            rng = Random(f"fit {name}")
            marks[name] = landmarks(magic, hands // 10, rng, fool=False)
            marks[f"{name} fool"] = landmarks(magic, hands // 10, rng, fool=True)
            weights[name] = least_squares(outcomes(magic, hands, rng))
            print(name, flush=True)
    Path(fitted.__file__).write_text(source(weights, marks), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
