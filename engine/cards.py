"""Cards, and the two decks as data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NewType

Card = NewType("Card", str)
"""A rank letter and a suit letter, such as `Qs`. What the suit letter means depends on the deck."""

Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
ARCANA = "a"
_RANK_ORDER = RANKS + "LX"


class DeckName(StrEnum):
    STANDARD = "standard"
    CAROC = "caroc"


class Special(StrEnum):
    """The parts that special cards play in modifiers 4 to 11."""

    LADY = "lady"
    FATE = "fate"
    ATUIN = "atuin"
    ELEPHANTS = "elephants"
    SENDER = "sender"
    DEATH = "death"
    ARCHCHANCELLOR = "archchancellor"
    FOOL = "fool"


@dataclass(frozen=True, eq=False)
class Deck:
    name: DeckName
    cards: Cards
    pairs: Mapping[str, str]
    """Each suit letter's pair, named by the pair's first suit."""
    suits: Mapping[str, tuple[str, str]]
    """Each suit letter's usual name and its Discworld name."""
    specials: Mapping[Special, Card]
    eights: frozenset[Card]
    second_deal: int

    @property
    def hand_size(self) -> int:
        return 5 + self.second_deal

    def suit(self, card: Card, discworld: bool) -> str:
        return self.suits[card[1]][discworld]

    def special(self, card: Card) -> Special | None:
        """The part a card plays. The standard deck's A'Tuin stands for the Elephants as well."""
        return self._parts.get(card)

    @cached_property
    def _parts(self) -> Mapping[Card, Special]:
        return {card: part for part, card in reversed(list(self.specials.items()))}


def cards(text: str) -> Cards:
    """Cards from their exact codes. What people type goes through `engine.reading` instead."""
    return tuple(Card(code) for code in text.split())


def in_order(hand: Iterable[Card]) -> Cards:
    return tuple(sorted(hand, key=_place))


@lru_cache(maxsize=256)
def _place(card: Card) -> tuple[int, str]:
    return _RANK_ORDER.index(card[0]), card[1]


def without(hand: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """The hand less one copy of each card taken. Raises ValueError if one is not there."""
    left = list(hand)
    for card in taken:
        left.remove(card)
    return tuple(left)


def _suits(letters: str) -> Cards:
    return tuple(Card(rank + suit) for suit in letters for rank in RANKS)


STANDARD = Deck(
    name=DeckName.STANDARD,
    cards=_suits("cwsvhudo"),
    pairs=dict(zip("cwsvhudo", "ccsshhdd", strict=True)),
    suits={
        "c": ("clubs", "elephants"),
        "w": ("swords", "crowns"),
        "s": ("spades", "daggers"),
        "v": ("staves", "staves"),
        "h": ("hearts", "octograms"),
        "u": ("cups", "cups"),
        "d": ("diamonds", "turtles"),
        "o": ("coins", "coins"),
    },
    specials=dict(zip(Special, cards("Qs Ku Qo Qo Jd Kw Jv Jc"), strict=True)),
    eights=frozenset(cards("8c 8w 8s 8v 8h 8u 8d 8o")),
    second_deal=5,
)

CAROC = Deck(
    name=DeckName.CAROC,
    cards=_suits("oetca") + cards("La" + " Xa" * 7),
    pairs={suit: suit for suit in "oetca"},
    suits={name[0]: (name, name) for name in ("octograms", "elephants", "turtles", "crowns", "arcana")},
    specials=dict(zip(Special, cards("La Aa Qa Qe Ko Ka 8a Ja"), strict=True)),
    eights=frozenset(cards("8o 8e 8t 8c")),
    second_deal=4,
)

DECKS: Mapping[DeckName, Deck] = {deck.name: deck for deck in (STANDARD, CAROC)}
