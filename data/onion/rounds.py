"""A finished round as history keeps it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from data.formats import Format
from data.records.history import PastPlay
from engine.money import Cents
from engine.round.events import Event
from engine.round.results import Result, Showdown
from engine.round.state import Round
from engine.rules import Rules
from engine.values import PlayerId

_PrivateEvents = list[tuple[int, Event]]
"""Each with the number of public events that came before it."""


@dataclass(frozen=True)
class RoundRecord:
    format: Literal[1]
    number: int
    rules: Rules
    wild: bool
    carried: Cents
    nets: tuple[tuple[PlayerId, Cents], ...]
    """Every seat, with what it gained or lost."""
    events: tuple[Event, ...]
    showdown: Showdown | None
    result: Result


_PUBLIC = Format(RoundRecord)
_PRIVATE = Format(_PrivateEvents)


def encode(round_: Round, people: Iterable[PlayerId]) -> tuple[bytes, dict[PlayerId, bytes]]:
    """What everyone saw, and what each of these people alone saw. Nothing else is kept."""
    assert round_.result is not None
    public: list[Event] = []
    private: dict[PlayerId, _PrivateEvents] = {player: [] for player in people}
    for event in round_.log:
        if event.audience is None:
            public.append(event)
        elif event.audience in private:
            private[event.audience].append((len(public), event))
    record = RoundRecord(
        format=1,
        number=round_.number,
        rules=round_.rules,
        wild=round_.magic.began_wild,
        carried=round_.carried,
        nets=tuple((seat.player, seat.purse - seat.brought) for seat in round_.seats),
        events=tuple(public),
        showdown=round_.showdown,
        result=round_.result,
    )
    return _PUBLIC.encode(record), {player: _PRIVATE.encode(own) for player, own in private.items()}


def decode(past: PastPlay) -> RoundRecord:
    """With the viewer's own events among the public ones, if they played."""
    record = _PUBLIC.decode(past.public)
    events = list(record.events)
    for place, event in reversed(_PRIVATE.decode(past.private or "[]")):
        events.insert(place, event)
    return replace(record, events=tuple(events))
