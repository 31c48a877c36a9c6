"""Each week's result at the weekly deals: its places, and the season points that they earn."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from data.database import Session
from data.ids import ServerId
from data.records import ranking
from data.records.ranking import Page, Place, Ranking
from data.records.seasons import month_of
from engine.values import PlayerId

_RANKING = Ranking(
    "SELECT player, score, place AS detail FROM week_places WHERE server_id = ?1 AND monday = ?2",
    ("-detail",),
)
_CLOSED = """
    SELECT monday, for_chips, placed, (
        SELECT player FROM week_places WHERE (server_id, monday, place) = (?1, weeks.monday, 1)
        ORDER BY player LIMIT 1) AS winner, winners
    FROM weeks WHERE server_id = ?1 AND closed_at NOT NULL"""


@dataclass(frozen=True)
class ClosedWeek:
    """One that is over, and that someone finished."""

    monday: date
    for_chips: bool
    """Otherwise its scores are rounds won."""
    placed: int
    winner: PlayerId | None
    """One of them, unless all have been erased."""
    winners: int


@dataclass(frozen=True)
class Placing:
    player: PlayerId
    place: int
    score: int
    points: int


def sunday_of(monday: date) -> date:
    return monday + timedelta(days=6)


def season_of(monday: date) -> str:
    return month_of(sunday_of(monday))


def placings(scores: Mapping[PlayerId, int]) -> list[Placing]:
    """Best first. One point, and one for each person placed lower, doubled for a sole winner."""
    rising, found = sorted(scores.values()), []
    for player, score in sorted(scores.items(), key=lambda item: (-item[1], item[0])):
        below, above = bisect_left(rising, score), len(rising) - bisect_right(rising, score)
        beat_all = 0 < below == len(rising) - 1
        found.append(Placing(player, above + 1, score, (1 + below) * (2 if beat_all else 1)))
    return found


async def note_finish(session: Session, server_id: ServerId, monday: date, *, for_chips: bool) -> None:
    """Call it in the transaction that ends someone's last deal, so that the week gets a result."""
    # Only a wrong clock can have closed this week, so it opens again.
    await session.run(
        """INSERT INTO weeks (server_id, monday, for_chips) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET placed = NULL, closed_at = NULL, post_at = NULL, tried_at = NULL""",
        server_id,
        str(monday),
        for_chips,
    )


async def find(session: Session, server_id: ServerId, monday: date) -> ClosedWeek | None:
    return _week(await session.row(f"{_CLOSED} AND monday = ?2", server_id, str(monday)))


async def last_before(session: Session, server_id: ServerId, monday: date = date.max) -> ClosedWeek | None:
    sql = f"{_CLOSED} AND monday < ?2 ORDER BY monday DESC LIMIT 1"
    return _week(await session.row(sql, server_id, str(monday)))


def _week(row: Any) -> ClosedWeek | None:
    return None if row is None else ClosedWeek(date.fromisoformat(row[0]), bool(row[1]), *row[2:])


async def page(
    session: Session, server_id: ServerId, week: ClosedWeek, number: int, reader: PlayerId | None
) -> Page:
    """The places are those of the week's end, so no one moves up when someone is erased."""

    def as_it_ended(place: Place) -> Place:
        return replace(place, rank=place.detail)

    found = await ranking.page(session, server_id, _RANKING, [str(week.monday)], number, reader)
    own = found.own and as_it_ended(found.own)
    return replace(found, places=tuple(map(as_it_ended, found.places)), own=own)


async def first_placed(session: Session, server_id: ServerId, week: ClosedWeek, most: int) -> list[PlayerId]:
    """Some of its winners, less any who have been erased."""
    rows = await session.rows(
        "SELECT player FROM week_places WHERE (server_id, monday, place) = (?, ?, 1) ORDER BY player LIMIT ?",
        server_id,
        str(week.monday),
        most,
    )
    return [player for (player,) in rows]


async def placing_of(session: Session, server_id: ServerId, monday: date, player: PlayerId) -> Placing | None:
    row = await session.row(
        "SELECT player, place, score, points FROM week_places WHERE (server_id, monday, player) = (?, ?, ?)",
        server_id,
        str(monday),
        player,
    )
    return None if row is None else Placing(*row)
