"""A finished round as history keeps it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal

from data.database import Session
from data.formats import Format
from data.records import history
from data.records.history import PastPlay
from data.table_record import Frozen, TableRecord
from engine.money import Cents
from engine.round.events import Event
from engine.round.results import Ending, Result, Showdown
from engine.round.state import Round
from engine.rules import Rules
from engine.values import PlayerId

_PrivateEvents = list[tuple[int, Event]]
"""Each with the number of public events that came before it."""


class PotFate(StrEnum):
    """What became of a dead round's Pot."""

    WON = "won"
    RETURNED = "returned"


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
    fate: PotFate | None = None

    @property
    def unsettled(self) -> bool:
        """Its Pot was carried over and has yet to be won or refunded, so `nets` is not final."""
        return self.result.ending is Ending.DEAD and self.fate is None


_PUBLIC = Format(RoundRecord)
_PRIVATE = Format(_PrivateEvents)


def encode(
    round_: Round, people: Iterable[PlayerId], fate: PotFate | None = None
) -> tuple[bytes, dict[PlayerId, bytes]]:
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
        fate=fate,
    )
    return _PUBLIC.encode(record), {player: _PRIVATE.encode(own) for player, own in private.items()}


def decode(past: PastPlay) -> RoundRecord:
    """With the viewer's own events among the public ones, if they played."""
    record = _PUBLIC.decode(past.public)
    events = list(record.events)
    for place, event in reversed(_PRIVATE.decode(past.private or "[]")):
        events.insert(place, event)
    # A Pot is never carried twice.
    if record.fate is PotFate.RETURNED or (record.unsettled and record.carried):
        record = replace(record, fate=PotFate.RETURNED, nets=tuple((player, 0) for player, _ in record.nets))
    return replace(record, events=tuple(events))


async def note_fate(session: Session, table: TableRecord[Any] | Frozen, fate: PotFate) -> None:
    """Record what became of a carried Pot. Its dead round is the last one stored for this table."""
    past = await history.latest_at(session, table)
    # The oldest rounds do not say which table they were played at.
    if past and past.table_id in (table.id, 0):
        record = _PUBLIC.decode(past.public)
        if record.unsettled:
            await history.amend(session, past.id, _PUBLIC.encode(replace(record, fate=fate)))
