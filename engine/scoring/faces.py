"""What one card may count as."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from engine.cards import ARCANA, RANKS, Card, Deck, DeckName, Special, cards
from engine.scoring.model import Effect, Effects, Role
from engine.scoring.subsets import EVERY_CARD, MAX_CARDS, Subset

# Traits are bits spaced a hand apart. With each card's traits shifted by its place, one integer holds
# for every trait the subset of cards that have it: `traits >> SEVEN & EVERY_CARD`.
_TRAITS = tuple(range(0, 23 * MAX_CARDS, MAX_CARDS))
PAIRS = _TRAITS[:5]
VALUE_TRAITS = dict(enumerate(_TRAITS[5:16], start=1))
SIX, SEVEN, EIGHT, NINE, TEN, ELEVEN = _TRAITS[10:16]
PICTURE, NULLABLE, WILD_EIGHT, FOR_ELEPHANTS, ANY_ARCANUM, HIGH_ARCANUM, DEATH = _TRAITS[16:]

PICTURE_RANKS = "JQK"
PRINTED_VALUES: dict[str, tuple[int, ...]] = {
    **{rank: (min(number, 10),) for number, rank in enumerate(RANKS, start=1)},
    "A": (1, 11),
}

_ANY_VALUE = tuple(range(1, 12))
_ARCANA_TRAITS = frozenset({ANY_ARCANUM, HIGH_ARCANUM, DEATH})
_HIGH_ARCANA = cards("Ka Aa La 6a")
_HIGH_TO_LOW = "AKQJT98765432LX"


class FaceShape(NamedTuple):
    """A face without its name or suit. Cards of one shape are valued alike."""

    values: tuple[int, ...]
    traits: int
    wild: bool
    own_value: int | None
    """The value at which a wild card stands as itself."""


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """A card as the effects and its owner's choices leave it."""

    card: Card
    values: tuple[int, ...]
    uses: frozenset[int]
    """Its traits other than those of value and suit, such as `PICTURE`."""
    pair: int
    """The trait of its printed suit's pair."""
    wild: bool = False
    role: Role = Role.PLAIN
    traits: int = field(init=False)
    shape: FaceShape = field(init=False)
    order: int = field(init=False)
    """Sorts a hand: wild cards, then from ace down."""

    def __post_init__(self) -> None:
        of_value = (VALUE_TRAITS[value] for value in self.values)
        unsuited = sum(1 << trait for trait in (*self.uses, *of_value))
        suited = sum(1 << pair for pair in (PAIRS if self.wild else (self.pair,)))
        own_value = PRINTED_VALUES[self.card[0]][0] if self.wild else None
        rank = 0 if self.wild else 1 + _HIGH_TO_LOW.index(self.card[0])
        object.__setattr__(self, "traits", unsuited | suited)
        object.__setattr__(self, "shape", FaceShape(self.values, unsuited, self.wild, own_value))
        object.__setattr__(self, "order", rank << 16 | int.from_bytes(self.card.encode()))


def mask_of(traits: Iterable[int], places: Subset = EVERY_CARD) -> int:
    """Keeps only these traits, of these cards, out of a whole hand's."""
    return sum(places << trait for trait in traits)


def face_of(card: Card, deck: Deck, effects: Effects) -> Face:
    """The card under those effects that leave its owner no choice."""
    face = _printed(card, deck)
    eights_wild = Effect.WILD in effects
    sender_wild = eights_wild and Effect.SENDER in effects
    if card[0] == "A" and (sender_wild or Effect.ZEROED in effects):
        return unused(face, Role.ZEROED)
    if card in deck.eights and eights_wild:
        return _wild(face, _ANY_VALUE[1:-1] if sender_wild else _ANY_VALUE, frozenset({WILD_EIGHT}))
    if card in deck.eights and Effect.NULL in effects:
        return _nullable(face)
    if card == deck.specials[Special.ARCHCHANCELLOR] and Effect.ARCHCHANCELLOR_WILD in effects:
        return _wild(face, _ANY_VALUE, face.uses)
    return face


@lru_cache(maxsize=256)
def _printed(card: Card, deck: Deck) -> Face:
    rank, suit = card[0], card[1]
    uses = {PICTURE} if rank in PICTURE_RANKS else set()
    if deck.name is DeckName.CAROC and suit == ARCANA:
        uses.add(ANY_ARCANUM)
        if card in _HIGH_ARCANA:
            uses.add(HIGH_ARCANUM)
        if card == deck.specials[Special.DEATH]:
            uses.add(DEATH)
    pair = PAIRS[sorted(set(deck.pairs.values())).index(deck.pairs[suit])]
    return Face(card, PRINTED_VALUES.get(rank, ()), frozenset(uses), pair)


@lru_cache(maxsize=16)
def _nullable(face: Face) -> Face:
    return replace(face, uses=frozenset({NULLABLE}))


@lru_cache(maxsize=256)
def _wild(face: Face, values: tuple[int, ...], uses: frozenset[int]) -> Face:
    return replace(face, values=values, uses=uses | {PICTURE}, wild=True, role=Role.WILD)


@lru_cache(maxsize=2048)
def revalued(face: Face, values: tuple[int, ...], role: Role, picture: bool = False) -> Face:
    """The card with new values. It keeps its suit, and an Arcana card is still that card."""
    uses = face.uses & _ARCANA_TRAITS
    return replace(face, values=values, uses=uses | {PICTURE} if picture else uses, role=role)


@lru_cache(maxsize=2048)
def barred_from(face: Face, value: int) -> Face:
    return replace(face, values=tuple(other for other in face.values if other != value))


@lru_cache(maxsize=512)
def unused(face: Face, role: Role) -> Face:
    """The card kept out of every group."""
    return replace(face, values=(), uses=frozenset(), role=role)


@lru_cache(maxsize=512)
def for_elephants(face: Face) -> Face:
    """The card kept for the Elephants' Double Onion."""
    role = Role.WILD if face.wild else Role.SHIFTED
    return replace(face, values=(), uses=frozenset({FOR_ELEPHANTS}), role=role)
