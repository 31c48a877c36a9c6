"""A table as an immutable value. It is stored whole after every move."""

from dataclasses import dataclass

from engine.game import Closing, Status
from engine.money import Cents
from engine.round.actions import Action
from engine.round.magic import Declaration
from engine.round.state import Round
from engine.rules import Rules
from engine.values import PlayerId, evolve, is_computer


@dataclass(frozen=True)
class Member:
    player: PlayerId
    missed: int = 0
    """Turns missed in a row."""
    away: bool = False


@dataclass(frozen=True)
class Tally:
    """One player's finished rounds at this sitting."""

    player: PlayerId
    rounds: int = 0
    wins: int = 0
    net: Cents = 0


@dataclass(frozen=True)
class Carry:
    """The Pot of a dead round, by who paid it."""

    round_number: int
    shares: tuple[tuple[PlayerId, Cents], ...]

    @property
    def total(self) -> Cents:
        return sum(share for _, share in self.shares)


@dataclass(frozen=True)
class Intent:
    """What a player has chosen ahead of their turn. Private, and dropped when the round ends."""

    player: PlayerId
    decision: int = 0
    answer: Action | None = None
    declarations: tuple[Declaration, ...] = ()
    budget: Cents | None = None
    """What may still be spent on matching. 0 is "stay in while it is free"."""
    bet_nothing: bool = False
    lapsed: str = ""
    """The wait whose clock ran out on them."""


@dataclass(frozen=True)
class Table:
    rules: Rules
    host: PlayerId
    members: tuple[Member, ...]
    """The seating for the next round. A round in progress has its own seats."""
    status: Status = Status.LOBBY
    round: Round | None = None
    """The round in progress, or else the last one."""
    next_dealer: PlayerId | None = None
    next_wild: bool = False
    carry: Carry | None = None
    refunded: Carry | None = None
    """The last carried Pot that went back to those who paid it."""
    tallies: tuple[Tally, ...] = ()
    intents: tuple[Intent, ...] = ()
    ready: tuple[PlayerId, ...] = ()
    stopping: bool = False
    closing: Closing | None = None

    @property
    def number(self) -> int:
        return self.round.number if self.round else 0

    @property
    def live_round(self) -> Round | None:
        return self.round if self.status is Status.PLAYING else None

    @property
    def people(self) -> tuple[PlayerId, ...]:
        return tuple(member.player for member in self.members if not is_computer(member.player))

    @property
    def present(self) -> tuple[PlayerId, ...]:
        """The people who are not sitting out."""
        return tuple(m.player for m in self.members if not m.away and not is_computer(m.player))

    @property
    def money(self) -> Cents:
        """All that the table is holding, which its account must equal."""
        if live := self.live_round:
            return live.pot + sum(seat.purse + seat.beside for seat in live.seats)
        return self.carry.total if self.carry else 0

    def member(self, player: PlayerId) -> Member | None:
        return next((member for member in self.members if member.player == player), None)

    def with_member(self, new: Member) -> "Table":
        return evolve(self, members=tuple(new if old.player == new.player else old for old in self.members))

    def intent(self, player: PlayerId) -> Intent:
        for intent in self.intents:
            if intent.player == player:
                return intent
        return Intent(player)

    def with_intent(self, new: Intent) -> "Table":
        return evolve(self, intents=(*(old for old in self.intents if old.player != new.player), new))

    def with_present_host(self) -> "Table":
        """Pass the hosting on if the host has gone or is sitting out."""
        candidates = self.present or self.people
        return self if self.host in candidates or not candidates else evolve(self, host=candidates[0])
