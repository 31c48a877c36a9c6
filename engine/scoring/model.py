"""What scoring takes and returns."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Card, Cards


class Kind(StrEnum):
    """The groups, lowest first when the Fool is not declared."""

    BAGEL = "bagel"
    DOUBLE_BAGEL = "double-bagel"
    TRIPLE_BAGEL = "triple-bagel"
    LESSER_BAGEL = "lesser-bagel"
    GREAT_BAGEL = "great-bagel"
    TWO_CARD_ONION = "two-card-onion"
    BROKEN_FLUSH = "broken-flush"
    THREE_CARD_ONION = "three-card-onion"
    FLUSH = "flush"
    FOUR_CARD_ONION = "four-card-onion"
    BROKEN_ROYAL = "broken-royal"
    FIVE_CARD_ONION = "five-card-onion"
    ROYAL = "royal"
    SIX_CARD_ONION = "six-card-onion"
    WILD_ROYAL = "wild-royal"
    SEVEN_CARD_ONION = "seven-card-onion"
    ELEPHANTS_DOUBLE_ONION = "elephants-double-onion"
    DOUBLE_ONION = "double-onion"
    TRIPLE_ONION = "triple-onion"
    LESSER_ONION = "lesser-onion"
    OCTAVO = "octavo"
    GREAT_ONION = "great-onion"


MADE_OF_PAIRS = frozenset(kind for kind in Kind if kind.endswith("bagel")) | {
    Kind.ELEPHANTS_DOUBLE_ONION,
    Kind.DOUBLE_ONION,
    Kind.TRIPLE_ONION,
    Kind.LESSER_ONION,
    Kind.GREAT_ONION,
}
"""The groups of bagels or of Onions."""


class Effect(StrEnum):
    """What is in force for one hand."""

    NULL = "null"
    WILD = "wild"
    OCTAVO = "octavo"
    CURSED = "cursed"
    ZEROED = "zeroed"
    ATUIN = "atuin"
    ELEPHANTS = "elephants"
    SENDER = "sender"
    DEATH = "death"
    FOOL = "fool"
    ARCHCHANCELLOR = "archchancellor"
    ARCHCHANCELLOR_WILD = "archchancellor-wild"


Effects = frozenset[Effect]


class Role(StrEnum):
    """Why a card counted as it did."""

    PLAIN = "plain"
    NULL = "null"
    WILD = "wild"
    SHIFTED = "shifted"
    KILLED = "killed"
    ZEROED = "zeroed"
    CURSED = "cursed"


@dataclass(frozen=True, slots=True)
class Played:
    """A card and what it counted as."""

    card: Card
    value: int | None
    """None where it has no value: spare, in a Wild Royal or Octavo, or a further Arcana card."""
    role: Role = Role.PLAIN
    picture: bool = False
    """Whether it counted as a picture, which a ten is not."""


@dataclass(frozen=True, slots=True)
class Group:
    kind: Kind
    played: tuple[Played, ...]
    nulls: int = 0
    wilds: int = 0
    """Wild cards in the group, as wild crippling counts them."""

    @property
    def cards(self) -> Cards:
        return tuple(one.card for one in self.played)


@dataclass(frozen=True, slots=True)
class Arrangement:
    groups: tuple[Group, ...]
    """Highest first."""
    spare: tuple[Played, ...]
    strength: int
    """Higher beats lower and equal is a complete tie, among hands that agree on the Fool."""


class NotAGroup(ValueError):
    """The cards that a player laid cannot all be groups."""
