"""Finished rounds. What everyone saw is stored apart from what each person alone saw, and nothing else is."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from data.database import Session
from engine.money import Cents
from engine.round.events import Event
from engine.round.results import Result, Showdown
from engine.round.state import Round
from engine.rules import Rules
from engine.values import PlayerId

NEWEST = 10**18 - 1
"""Above every round's id."""

_Whispers = list[tuple[int, Event]]
"""Private events, each with the number of public ones that came before it."""


@dataclass(frozen=True)
class Story:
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


@dataclass(frozen=True)
class PastRound:
    id: int
    channel_id: int
    ended_at: int
    story: Story
    """With the viewer's own events among the public ones, if they played."""
    played: bool


@cache
def _stories() -> TypeAdapter[Story]:
    return TypeAdapter(Story)


@cache
def _whispers() -> TypeAdapter[_Whispers]:
    return TypeAdapter(_Whispers)


async def keep(
    session: Session, server_id: int, channel_id: int, round_: Round, people: Iterable[PlayerId], now: float
) -> None:
    assert round_.result is not None
    public: list[Event] = []
    private: dict[PlayerId, _Whispers] = {player: [] for player in people}
    for event in round_.log:
        if event.audience is None:
            public.append(event)
        elif event.audience in private:
            private[event.audience].append((len(public), event))
    story = Story(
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
    round_id = await session.value(
        "INSERT INTO rounds (server_id, channel_id, ended_at, public) VALUES (?, ?, ?, ?) RETURNING id",
        server_id,
        channel_id,
        int(now),
        zlib.compress(_stories().dump_json(story, exclude_defaults=True)),
    )
    await session.run_many(
        "INSERT INTO round_seats VALUES (?, ?, ?)",
        [
            (round_id, player, _whispers().dump_json(own, exclude_defaults=True).decode())
            for player, own in private.items()
        ],
    )


_AS_SEEN_BY = "SELECT rounds.*, private FROM rounds LEFT JOIN round_seats ON round_id = id AND player = ?"


async def find(session: Session, server_id: int, round_id: int, viewer: PlayerId | None) -> PastRound | None:
    row = await session.row(f"{_AS_SEEN_BY} WHERE id = ? AND server_id = ?", viewer, round_id, server_id)
    return None if row is None else _past(row)


async def in_channel(
    session: Session, server_id: int, channel_id: int, viewer: PlayerId | None, before: int, limit: int
) -> list[PastRound]:
    """Newest first, from the round before the one with that id."""
    rows = await session.rows(
        f"{_AS_SEEN_BY} WHERE server_id = ? AND channel_id = ? AND id < ? ORDER BY id DESC LIMIT ?",
        viewer,
        server_id,
        channel_id,
        before,
        limit,
    )
    return [_past(row) for row in rows]


async def played_by(session: Session, player: PlayerId | None, before: int, limit: int) -> list[PastRound]:
    """Newest first, from the round before the one with that id."""
    rows = await session.rows(
        """SELECT rounds.*, private FROM round_seats JOIN rounds ON id = round_id
           WHERE player = ? AND round_id < ? ORDER BY round_id DESC LIMIT ?""",
        player,
        before,
        limit,
    )
    return [_past(row) for row in rows]


def _past(row: Any) -> PastRound:
    story = _stories().validate_json(zlib.decompress(row["public"]))
    events = list(story.events)
    for place, event in reversed(_whispers().validate_json(row["private"] or "[]")):
        events.insert(place, event)
    seen = replace(story, events=tuple(events))
    return PastRound(row["id"], row["channel_id"], row["ended_at"], seen, row["private"] is not None)
