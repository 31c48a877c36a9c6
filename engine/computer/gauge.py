"""Rules of thumb: how good some cards are, read from fitted tables without dealing anything."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.cards import DECKS, Card, Cards, Deck, DeckName, Special
from engine.computer.fitted import LANDMARKS, WEIGHTS
from engine.round.magic import Declaration, Magic
from engine.rules import MAX_SWAP, Modifier
from engine.values import PlayerId

OPENING = 5
"""Cards in a hand before the second deal."""

WEIGHT_UNIT = 1000

Shape = tuple[str, ...]
"""Some cards, less all that the tables ignore: a sorted label for each, such as `7` or `P lady`."""


class Eights(StrEnum):
    PLAIN = "plain"
    NULL = "null"
    WILD = "wild"
    SENDER = "sender"
    """Wild, with the Sender visible: aces are zeroed."""


class Swap(NamedTuple):
    promise: float
    cards: Cards


class Gauge:
    """The tables for one deck, set of modifiers and state of the eights."""

    def __init__(self, deck: Deck, modifiers: frozenset[Modifier], eights: Eights) -> None:
        self.name = f"{deck.name} {eights}"
        self._labels = {card: _label(card, deck, modifiers) for card in deck.cards}

    def shape(self, cards: Iterable[Card]) -> Shape:
        return tuple(sorted([self._labels[card] for card in cards]))

    def promise(self, cards: Iterable[Card]) -> float:
        """The chance that up to five cards, made up to a whole hand, beat one other player."""
        return _promise(self.name, self.shape(cards))

    def standing(self, strength: int, fool: bool) -> float:
        """The share of whole hands that this strength beats."""
        marks = LANDMARKS[f"{self.name} fool" if fool else self.name]
        return (bisect_left(marks, strength) + bisect_right(marks, strength) + 1) / (2 * len(marks) + 2)

    def swaps(self, hand: Cards) -> list[Swap]:
        """Every swap that differs in more than suits, the most promising first."""
        ordered = sorted(hand, key=self._labels.__getitem__)
        return [
            Swap(promise, tuple([ordered[place] for place in places]))
            for promise, places in _ranked_swaps(self.name, self.shape(hand))
        ]

    def best_swap(self, hand: Sequence[Card], count: int | None = None) -> Cards:
        """The most promising swap, or the most promising of so many cards."""
        ordered = sorted(hand, key=self._labels.__getitem__)
        ranked = _ranked_swaps(self.name, self.shape(hand))
        places = next(places for _, places in ranked if count in (None, len(places)))
        return tuple([ordered[place] for place in places])


def eights_for(magic: Magic, player: PlayerId) -> Eights:
    if magic.wild_for(player):
        return Eights.SENDER if magic.made(Declaration.SENDER) else Eights.WILD
    return Eights.NULL if Modifier.NULL_EIGHTS in magic.modifiers else Eights.PLAIN


def gauge_for(magic: Magic, player: PlayerId) -> Gauge:
    return _gauge(magic.deck, magic.modifiers, eights_for(magic, player))


def features(shape: Shape) -> list[str]:
    """The names of the weights that add up to a shape's promise."""
    ranks = Counter(label[0] for label in shape)
    aces, pictures, eights = (ranks.pop(rank, 0) for rank in "APE")
    small = sum(ranks[rank] for rank in "234")
    return [
        f"A{aces}P{pictures}E{eights}",
        f"small{small}E{min(eights, 2)}",
        f"middle{len(shape) - aces - pictures - eights - small}A{min(aces, 2)}",
        *(rank * min(count, 3) for rank, count in ranks.items()),
        *(label[2:] for label in shape if len(label) > 1),
    ]


def chance_against(promise: float, rivals: int) -> float:
    """The chance of beating several players, if the finished hand's standing has a beta distribution."""
    spread, chance = 2.5, 1.0
    for rival in range(rivals):
        chance *= (promise * spread + rival) / (spread + rival)
    return chance


@cache
def _gauge(deck: DeckName, modifiers: frozenset[Modifier], eights: Eights) -> Gauge:
    return Gauge(DECKS[deck], modifiers, eights)


_PLAIN_LABELS: Mapping[str, str] = {"J": "P", "Q": "P", "K": "P", "L": "X"}


def _label(card: Card, deck: Deck, modifiers: frozenset[Modifier]) -> str:
    rank = "E" if card in deck.eights else _PLAIN_LABELS.get(card[0], card[0])
    special: Special | None = deck.special(card)
    return f"{rank} {special}" if special and Modifier[special.name] in modifiers else rank


@lru_cache(maxsize=1 << 15)
def _promise(table: str, shape: Shape) -> float:
    weights = WEIGHTS[table]
    total = 0.5 + sum(weights.get(name, 0) for name in features(shape)) / WEIGHT_UNIT
    return min(0.99, max(0.01, total))


@lru_cache(maxsize=1 << 13)
def _ranked_swaps(table: str, shape: Shape) -> tuple[tuple[float, tuple[int, ...]], ...]:
    by_kept = {
        tuple([label for place, label in enumerate(shape) if place not in places]): places
        for count in range(MAX_SWAP + 1)
        for places in combinations(range(len(shape)), count)
    }
    promises = [(_promise(table, kept), places) for kept, places in by_kept.items()]
    return tuple(sorted(promises, key=lambda one: -one[0]))
