"""The record of a round. Every event says who may see it."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Cards
from engine.money import Cents
from engine.round.magic import Declaration
from engine.values import PlayerId


class What(StrEnum):
    # For one player alone.
    DEALT = "dealt"
    DISCARDED = "discarded"
    PEEKED = "peeked"
    KEPT = "kept"
    # For everyone.
    ANTE = "ante"
    DEALER = "dealer"
    SWAPPED = "swapped"
    FOLDED = "folded"
    LEFT = "left"
    BET = "bet"
    MATCHED = "matched"
    RAISED = "raised"
    MATCHED_RAISES = "matched-raises"
    BID = "bid"
    DECLINED = "declined"
    BOUGHT = "bought"
    FACE_UP = "face-up"
    EXTRA = "extra"
    MATCHED_EXTRAS = "matched-extras"
    PASSED = "passed"
    ACCEPTED = "accepted"
    RETURNED = "returned"
    RESTARTED = "restarted"
    """A part of the betting, since this Dealer left after betting."""
    DECLARED = "declared"
    TURNED_UP = "turned-up"
    SHOWED = "showed"
    """A whole hand, at Showdown."""
    WON = "won"
    DIED = "died"


@dataclass(frozen=True, slots=True)
class Event:
    what: What
    player: PlayerId
    audience: PlayerId | None
    """The one player who may see it, or None for everyone."""
    amount: Cents = 0
    count: int = 0
    cards: Cards = ()
    declaration: Declaration | None = None
    by_clock: bool = False
    """An answer made for a player who ran out of time, or was no longer there to be asked."""


def seen_by(viewer: PlayerId | None, log: tuple[Event, ...]) -> tuple[Event, ...]:
    return tuple([event for event in log if event.audience is None or event.audience == viewer])
