"""What a table has agreed to play."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from engine.cards import DeckName
from engine.money import Cents
from engine.refusal import Reason, Refusal

MIN_PLAYERS = 2
MAX_PLAYERS = 7
MAX_SWAP = 4
MAX_STAKE: Cents = 1_000_000
MAX_PURSE: Cents = 100_000_000
STAKES_IN_LIMIT = 4


class Modifier(IntEnum):
    """Numbered as in the rules. Crippling, modifier 0, cannot be turned off."""

    NULL_EIGHTS = 1
    WILD_CRIPPLING = 2
    OCTAVO = 3
    LADY = 4
    FATE = 5
    ATUIN = 6
    ELEPHANTS = 7
    SENDER = 8
    DEATH = 9
    ARCHCHANCELLOR = 10
    FOOL = 11


ALL_MODIFIERS = frozenset(Modifier)

NEEDS: Mapping[Modifier, Modifier] = {
    Modifier.WILD_CRIPPLING: Modifier.NULL_EIGHTS,
    Modifier.OCTAVO: Modifier.NULL_EIGHTS,
    Modifier.FATE: Modifier.LADY,
    Modifier.ELEPHANTS: Modifier.ATUIN,
    Modifier.ARCHCHANCELLOR: Modifier.DEATH,
}

MODIFIER_SETS: Mapping[str, frozenset[Modifier]] = {
    "all": ALL_MODIFIERS,
    "first": frozenset({Modifier.NULL_EIGHTS}),
    "eights": frozenset({Modifier.NULL_EIGHTS, Modifier.WILD_CRIPPLING, Modifier.OCTAVO}),
}


class Ties(StrEnum):
    SENIORITY = "seniority"
    FEWER_WILDS = "fewer-wilds"
    MORE_WILDS = "more-wilds"


@dataclass(frozen=True)
class Rules:
    stake: Cents = 5
    limit: Cents = 20
    purse: Cents = 300
    gambling: bool = True
    deck: DeckName = DeckName.STANDARD
    modifiers: frozenset[Modifier] = ALL_MODIFIERS
    gradual: bool = False
    quick: bool = False
    by_hand: bool = False
    kirschke: bool = False
    """A card dealt face up cannot be declared."""
    ties: Ties = Ties.SENIORITY
    discworld_suits: bool = False
    all_at_once: bool = False
    """In the second deal everyone buys at the same time, and then all make their extra bets at once."""
    own_purse: Cents | None = field(default=None, compare=False)
    """The purse to go back to, while a preset has replaced it. It has no part in play."""
    capped_bids: bool = False
    """A bid for the Dealership is at most the limit."""

    def __post_init__(self) -> None:
        if not 1 <= self.stake <= MAX_STAKE:
            raise Refusal(Reason.BAD_STAKE, low=1, high=MAX_STAKE)
        if not self.stake <= self.purse <= MAX_PURSE:
            raise Refusal(Reason.BAD_PURSE, low=self.stake, high=MAX_PURSE)
        if not 1 <= self.limit <= MAX_PURSE:
            raise Refusal(Reason.BAD_LIMIT, low=1, high=MAX_PURSE)
        if with_needs(self.modifiers) != self.modifiers:
            raise Refusal(Reason.MODIFIER_NEEDS_ANOTHER)

    def modifiers_in(self, round_number: int) -> frozenset[Modifier]:
        """A gradual table starts with crippling alone. Each modifier needs only lower ones."""
        return frozenset(sorted(self.modifiers)[: round_number - 1]) if self.gradual else self.modifiers

    def dearer_than(self, other: "Rules") -> bool:
        """Whether a player who agreed to `other` could now lose money in a way that they did not agree to."""
        more = self.stake > other.stake or self.limit > other.limit or self.purse > other.purse
        return self.gambling and (more or not other.gambling)


def with_needs(modifiers: Iterable[Modifier]) -> frozenset[Modifier]:
    chosen = frozenset(modifiers)
    return chosen | {NEEDS[modifier] for modifier in chosen if modifier in NEEDS}


PRESETS: Mapping[str, Rules] = {
    "classic": Rules(),
    "brisk": Rules(quick=True, all_at_once=True),
    "beginner": Rules(quick=True, gradual=True),
    "kirschke": Rules(kirschke=True, discworld_suits=True, purse=100),
    "caroc": Rules(deck=DeckName.CAROC),
    "no-money": Rules(gambling=False),
}
