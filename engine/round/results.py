"""How a round ended. All of it is public."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Cards
from engine.money import Cents
from engine.scoring.model import Arrangement, Effects, Kind
from engine.values import PlayerId


class Ending(StrEnum):
    SHOWDOWN = "showdown"
    CRIPPLED = "crippled"
    UNCONTESTED = "uncontested"
    DEAD = "dead"


class Margin(StrEnum):
    """What settled a comparison."""

    GROUP = "group"
    NULLS = "nulls"
    FURTHER_GROUP = "further-group"
    WILDS = "wilds"
    SENIORITY = "seniority"


@dataclass(frozen=True, slots=True)
class ShownHand:
    player: PlayerId
    cards: Cards
    effects: Effects
    arrangement: Arrangement


@dataclass(frozen=True, slots=True)
class Comparison:
    leader: PlayerId
    challenger: PlayerId
    winner: PlayerId
    margin: Margin
    depth: int
    """How many groups, from the highest, were equal."""

    @property
    def loser(self) -> PlayerId:
        return self.challenger if self.winner == self.leader else self.leader


@dataclass(frozen=True, slots=True)
class Crippling:
    crippler: PlayerId
    length: int
    victim: PlayerId
    kind: Kind


@dataclass(frozen=True, slots=True)
class Showdown:
    hands: tuple[ShownHand, ...]
    """Best first: cripplers, then the rest."""
    comparisons: tuple[Comparison, ...]
    cripplings: tuple[Crippling, ...]
    null_played: bool

    def hand(self, player: PlayerId) -> ShownHand:
        return next(hand for hand in self.hands if hand.player == player)


@dataclass(frozen=True, slots=True)
class Layer:
    amount: Cents
    claimants: tuple[PlayerId, ...]
    """Best hand first."""

    @property
    def winner(self) -> PlayerId:
        return self.claimants[0]


@dataclass(frozen=True, slots=True)
class Result:
    ending: Ending
    winner: PlayerId | None
    layers: tuple[Layer, ...] = ()

    @property
    def won(self) -> Cents:
        """What the best hand takes, which is not the whole Pot if it was all in."""
        return sum(layer.amount for layer in self.layers if layer.winner == self.winner)
