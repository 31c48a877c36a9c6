"""Rules of thumb: how good some cards are, read from fitted tables without dealing anything."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache, partial
from itertools import combinations
from math import exp, prod
from typing import NamedTuple

from engine.cards import DECKS, Card, Cards, Deck, DeckName, Special
from engine.computer.fitted import LANDMARKS, WEIGHTS
from engine.round.magic import Declaration, Magic
from engine.rules import MAX_SWAP, Modifier
from engine.values import PlayerId

OPENING = 5
"""Cards in a hand before the second deal."""

WEIGHT_UNIT = 100
SPREAD = 2.0
"""The standing that five cards finish with is near a beta distribution whose parameters add up to this."""
_ODD_SWAP = 0.04
"""How likely a number of cards swapped is when the rule of thumb would have swapped another."""

_COUNTS = range(MAX_SWAP + 1)

Shape = tuple[str, ...]
"""Some cards, less all that the tables ignore: a sorted label for each, such as `7` or `P lady`."""

_Kept = tuple[int, tuple[Shape, ...]]
"""How many cards it is best to swap, and what to keep for each number."""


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
        self.deck = deck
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

    def swaps(self, hand: Sequence[Card]) -> list[Swap]:
        """Every swap that differs in more than suits, the most promising first."""
        shape = self.shape(hand)
        kept = dict.fromkeys(one for count in _COUNTS for one in combinations(shape, len(shape) - count))
        found = [Swap(_promise(self.name, one), self._leaving(hand, one)) for one in kept]
        return sorted(found, key=lambda swap: -swap.promise)

    def best_swap(self, hand: Sequence[Card], count: int | None = None) -> Cards:
        """The most promising swap, or the most promising of so many cards."""
        return self._swap_by(_best_kept, hand, count)

    def suggestion(self, hand: Sequence[Card]) -> Cards:
        """The most promising swap, for a real hand and not a guessed one."""
        return self._swap_by(_best_kept_just_now, hand, None)

    def likelihood(self, hand: Sequence[Card], swapped: int | None) -> float:
        """How well a rival's swapping so many cards fits their having been dealt this hand."""
        return 1.0 if swapped in (None, _best_kept(self.name, self.shape(hand))[0]) else _ODD_SWAP

    def _swap_by(
        self, reckon: Callable[[str, Shape], _Kept], hand: Sequence[Card], count: int | None
    ) -> Cards:
        best, kept = reckon(self.name, self.shape(hand))
        return self._leaving(hand, kept[best if count is None else count])

    def _leaving(self, hand: Sequence[Card], kept: Shape) -> Cards:
        wanted, thrown = list(kept), []
        for card in hand:
            if self._labels[card] in wanted:
                wanted.remove(self._labels[card])
            else:
                thrown.append(card)
        return tuple(thrown)


def eights_for(magic: Magic, player: PlayerId) -> Eights:
    if magic.wild_for(player):
        return Eights.SENDER if magic.made(Declaration.SENDER) else Eights.WILD
    return Eights.NULL if Modifier.NULL_EIGHTS in magic.modifiers else Eights.PLAIN


def gauge_for(magic: Magic, player: PlayerId) -> Gauge:
    return _gauge(magic.deck, magic.modifiers, eights_for(magic, player))


def features(shape: Shape) -> list[str]:
    """The names of the weights that add up to the log-odds of a shape's promise."""
    ranks = Counter(label[0] for label in shape)
    aces, pictures, eights = (ranks[rank] for rank in "APE")
    small = sum(ranks[rank] for rank in "234")
    onions = min(aces + eights, pictures + eights, (aces + pictures + eights) // 2)
    # A card that makes an Onion's elevens does more for some special cards than for others.
    elevens = min(aces + eights, 2)
    specials = [label[2:] for label in shape if len(label) > 1]
    return [
        "any",
        *(rank * times for rank, count in ranks.items() for times in range(1, count + 1)),
        f"A{aces}P{pictures}",
        f"A{aces}P{pictures}E{eights}",
        f"onions{onions}A{min(aces, 2)}",
        f"small{small}A{min(aces, 2)}",
        f"other{len(shape) - aces - pictures - eights - small}AE{elevens}",
        f"tens{pictures + ranks['T']}",
        *specials,
        *(f"{special}AE{elevens}" for special in specials),
        *(f"{special}PT{min(pictures + ranks['T'], 3)}" for special in specials),
    ]


def chance_against(promise: float, rivals: int) -> float:
    """The chance that five cards of this promise go on to beat several players."""
    return prod((promise * SPREAD + rival) / (SPREAD + rival) for rival in range(rivals))


@cache
def _gauge(deck: DeckName, modifiers: frozenset[Modifier], eights: Eights) -> Gauge:
    return Gauge(DECKS[deck], modifiers, eights)


_PLAIN_LABELS: Mapping[str, str] = {"J": "P", "Q": "P", "K": "P", "L": "X"}


def _label(card: Card, deck: Deck, modifiers: frozenset[Modifier]) -> str:
    rank = "E" if card in deck.eights else _PLAIN_LABELS.get(card[0], card[0])
    special: Special | None = deck.special(card)
    return f"{rank} {special}" if special and Modifier[special.name] in modifiers else rank


def _reckon_promise(table: str, shape: Shape) -> float:
    weights = WEIGHTS[table]
    return 1 / (1 + exp(-sum(weights.get(name, 0) for name in features(shape)) / WEIGHT_UNIT))


def _reckon_kept(promise_in: Callable[[str, Shape], float], table: str, shape: Shape) -> _Kept:
    promise = partial(promise_in, table)
    kept = tuple([max(combinations(shape, len(shape) - count), key=promise) for count in _COUNTS])
    return max(_COUNTS, key=lambda count: promise(kept[count])), kept


# Sampling asks about thousands of hands and needs these.
_promise = lru_cache(maxsize=1 << 15)(_reckon_promise)
_best_kept = lru_cache(maxsize=1 << 14)(partial(_reckon_kept, _promise))
# A real hand is asked about only while it is on screen, and would fill those with 20 MB that is never used.
_best_kept_just_now = lru_cache(maxsize=256)(partial(_reckon_kept, _reckon_promise))
