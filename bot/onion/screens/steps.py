"""A past round cut into steps, with the Pot and the viewer's hand as each one left them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import groupby

from data.onion.rounds import RoundRecord
from engine.cards import DECKS, Cards, in_order, without
from engine.money import Cents
from engine.round.events import Event, What
from engine.round.magic import Declaration, Reach, Timing
from engine.values import PlayerId

MOST_EVENTS_IN_A_STEP = 20


class RoundPart(StrEnum):
    DEAL = auto()
    DRAW = auto()
    BETTING_1 = auto()
    BETTING_2 = auto()
    AUCTION = auto()
    SECOND_DEAL = auto()
    SHOWDOWN = auto()


@dataclass(frozen=True)
class ReplayStep:
    part: RoundPart
    events: tuple[Event, ...]
    pot: Cents
    beside: Cents
    hand: Cards
    """Empty for someone who did not play, or has folded."""


_PARTS = {
    RoundPart.DRAW: (What.SWAPPED,),
    RoundPart.BETTING_1: (What.BET, What.MATCHED, What.RAISED, What.MATCHED_RAISES),
    RoundPart.AUCTION: (What.PASSED, What.BID, What.DECLINED, What.ACCEPTED),
    RoundPart.SECOND_DEAL: (What.BOUGHT, What.FACE_UP, What.EXTRA, What.MATCHED_EXTRAS),
    RoundPart.SHOWDOWN: (What.SHOWED,),
}
_PART_OF = {what: part for part, whats in _PARTS.items() for what in whats}
_PAID = (What.ANTE, What.BET, What.MATCHED, What.BOUGHT)
_MATCHING_WHAT_IS_BESIDE = (What.MATCHED_RAISES, What.MATCHED_EXTRAS, What.ACCEPTED)


def steps(record: RoundRecord) -> list[ReplayStep]:
    viewer = next((event.audience for event in record.events if event.audience is not None), None)
    pot, found = _Pot(record.carried), []
    placed = zip(_places(record), record.events, _hands(record.events, viewer), strict=True)
    for (part, _), run in groupby(placed, key=lambda one: one[0]):
        told = list(run)
        for start in range(0, len(told), MOST_EVENTS_IN_A_STEP):
            _, events, hands = zip(*told[start : start + MOST_EVENTS_IN_A_STEP], strict=True)
            for event in events:
                pot.follow(event)
            found.append(ReplayStep(part, events, pot.total, sum(pot.beside.values()), in_order(hands[-1])))
    return found


def _places(record: RoundRecord) -> list[tuple[RoundPart, int]]:
    """For each event, its part of the round and how many times the Dealer had bet by then."""
    events = record.events
    second_deal = DECKS[record.rules.deck].second_deal
    places: list[tuple[RoundPart, int]] = []
    part, bets, dealt_again = RoundPart.DEAL, 0, False
    for at, event in enumerate(events):
        part = _PART_OF.get(event.what, part)
        if part is RoundPart.DEAL:
            part = RoundPart.DRAW if event.what is What.FOLDED else part
        elif not dealt_again and _opens_second_deal(record, at, second_deal):
            part = RoundPart.SECOND_DEAL
        dealt_again |= part is RoundPart.SECOND_DEAL
        part = RoundPart.BETTING_2 if part is RoundPart.BETTING_1 and dealt_again else part
        bets += event.what is What.BET
        places.append((part, bets))
    for at in range(len(events)):
        if (move := _move_declared_before(events, at)) is not None:
            places[at:move] = [places[move]] * (move - at)
    return places


def _opens_second_deal(record: RoundRecord, at: int, size: int) -> bool:
    """The Dealer's second cards come before any public move of the second deal."""
    event, before = record.events[at], record.events[at - 1]
    if event.what is What.DEALT:
        return len(event.cards) == size and before.what is not What.DISCARDED
    # Among wild eights the Sender is shown as he is dealt, so outside the draw he marks a deal.
    drawn = before.player == event.player and before.what in (What.SWAPPED, What.DEALT)
    return record.wild and event.declaration is Declaration.SENDER and not drawn


def _move_declared_before(events: Sequence[Event], at: int) -> int | None:
    """A declaration belongs with the move whose turn it was made on, or with the Showdown that it opens."""
    declaration, player = events[at].declaration, events[at].player
    move = next((place for place in range(at, len(events)) if events[place].what in _PART_OF), None)
    if declaration is None or move is None:
        return None
    what, own = events[move].what, events[move].player == player
    if declaration.power.timing is Timing.VISIBLE:
        return move if own and what is What.BET else None
    return move if own or what is What.SHOWED else None


def _hands(events: Sequence[Event], viewer: PlayerId | None) -> Iterator[Cards]:
    hand: Cards = ()
    kept_one = False
    for event in events:
        if event.player == viewer:
            replaced = event.declaration is not None and event.declaration.power.reach is Reach.REPLACES
            if event.what in (What.DEALT, What.FACE_UP, What.KEPT):
                hand += event.cards
            elif replaced or (event.what is What.DISCARDED and not kept_one):
                hand = without(hand, event.cards)
            elif event.what in (What.FOLDED, What.LEFT):
                hand = ()
            # The card that is discarded after a choice of two was never in the hand.
            kept_one = event.what is What.KEPT
        yield hand


@dataclass
class _Pot:
    total: Cents
    beside: dict[PlayerId, Cents] = field(default_factory=dict)

    def follow(self, event: Event) -> None:
        what, player = event.what, event.player
        if what in _PAID:
            self.total += event.amount
        elif what in (What.RAISED, What.EXTRA, What.BID):
            self.beside[player] = event.amount
        elif what in _MATCHING_WHAT_IS_BESIDE or what is What.DEALER:
            self.total += event.amount + sum(self.beside.values())
            self.beside.clear()
        elif what is What.LEFT:
            # A leaver's bid stays. Anything else of theirs is returned by the next event.
            self.total += self.beside.pop(player, 0)
        elif what is What.RETURNED and self.beside.pop(player, None) is None:
            self.total -= event.amount
