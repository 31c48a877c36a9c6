"""Ten cards and the modifiers in force, and the obvious way to lay them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.cards import STANDARD, Card, Cards
from engine.scoring import Arrangement, Effects, arrange, joined, lay
from engine.scoring.choices import versions_of
from engine.scoring.faces import PICTURE_RANKS
from engine.scoring.groups import groups_in
from engine.scoring.rules import rules_for
from engine.scoring.subsets import EVERY_CARD, PLACES, WITHIN, members

DECK = STANDARD
PLAIN: Effects = frozenset()
ALIKE_WITH_SUITS = 7
ALIKE_IN_RANKS = 9

Lay = tuple[Cards, ...]


@dataclass(frozen=True)
class Puzzle:
    cards: Cards
    """In the order shown."""
    effects: Effects

    def best(self) -> Arrangement:
        return arrange(self.cards, DECK, self.effects)

    def laid(self, groups: Lay) -> Arrangement:
        """Raises NotAGroup if they cannot all be groups at once."""
        return lay(groups, self.cards, DECK, self.effects)

    def joined(self, groups: Lay) -> Lay:
        return joined(groups, self.cards, DECK, self.effects)

    def left(self, groups: Lay) -> Cards:
        return tuple(card for card in self.cards if not any(card in group for group in groups))


def obvious(cards: Cards) -> Lay:
    """Repeat: take the highest group that needs no modifier. Of equals, take the smallest, then the first."""
    rules = rules_for(DECK, PLAIN)
    (hand,) = versions_of(cards, rules)
    shown_at = [cards.index(face.card) for face in hand.faces]

    def places(subset: int) -> list[int]:
        return sorted(shown_at[place] for place in PLACES[subset])

    laid, left = [], EVERY_CARD
    for _, family in sorted(groups_in(hand, rules).items(), reverse=True):
        while fits := family & WITHIN[left]:
            first = min(members(fits), key=lambda subset: (subset.bit_count(), places(subset)))
            laid.append(tuple(cards[place] for place in places(first)))
            left ^= first
    return tuple(laid)


def resembles(cards: Sequence[Card], hand: Cards) -> bool:
    """Whether scoring these cards, of either deck, would give away much of how to lay that hand."""

    def shared(likeness: Callable[[Card], str]) -> int:
        return (Counter(map(likeness, cards)) & Counter(map(likeness, hand))).total()

    def rank(card: Card) -> str:
        return "P" if card[0] in PICTURE_RANKS else card[0]

    def rank_and_pair(card: Card) -> str:
        return rank(card) + DECK.pairs.get(card[1], card[1])

    return shared(rank_and_pair) >= ALIKE_WITH_SUITS or shared(rank) >= ALIKE_IN_RANKS
