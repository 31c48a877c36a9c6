"""Reading seasons: a page of one's table, and the roll of champions."""

from dataclasses import dataclass
from typing import Any

from data import resets
from data.database import Session
from data.ids import ServerId
from data.records.leaderboards import PAGE_SIZE
from data.records.seasons import ORDER
from engine.values import PlayerId

_ITS_POINTS = "FROM season_points WHERE server_id = seasons.server_id AND month = seasons.month"
_SEASONS = f"""
    SELECT month, tournaments,
        coalesce(champion, (SELECT player {_ITS_POINTS} ORDER BY {ORDER} LIMIT 1)) AS leader,
        coalesce(points, (SELECT max(points) {_ITS_POINTS})) AS most
    FROM seasons WHERE server_id = ?1 AND leader IS NOT NULL"""


@dataclass(frozen=True)
class Season:
    month: str
    tournaments: int
    leader: PlayerId
    """Its champion, once the month is over. That stays so if they erase their data."""
    points: int


@dataclass(frozen=True)
class Place:
    rank: int
    player: PlayerId
    points: int
    wins: int


@dataclass(frozen=True)
class Page:
    number: int
    """From 0."""
    pages: int
    places: tuple[Place, ...]
    own: Place | None


async def find(session: Session, server_id: ServerId, month: str) -> Season | None:
    row = await session.row(f"{_SEASONS} AND month = ?2", server_id, month)
    return None if row is None else Season(*row)


async def before(session: Session, server_id: ServerId, month: str) -> list[Season]:
    """Newest first."""
    await resets.check_none(session, server_id)
    rows = await session.rows(f"{_SEASONS} AND month < ?2 ORDER BY month DESC", server_id, month)
    return [Season(*row) for row in rows]


async def page(
    session: Session, server_id: ServerId, season: Season, number: int, reader: PlayerId | None
) -> Page:
    """The page with that number, or the nearest that there is."""
    await resets.check_none(session, server_id)
    among = "FROM season_points WHERE server_id = ?1 AND month = ?2"
    entrants, leader_listed = await session.row(
        f"SELECT count(*), max(player = ?3) {among}", server_id, season.month, season.leader
    )
    pages = max(entrants - 1, 0) // PAGE_SIZE + 1
    number = min(max(number, 0), pages - 1)
    rows = await session.rows(
        f"""SELECT * FROM (SELECT row_number() OVER (ORDER BY {ORDER}) AS line, player, points, wins {among})
            WHERE (line - 1) / {PAGE_SIZE} = ?3 OR player = ?4 ORDER BY line""",
        server_id,
        season.month,
        number,
        reader,
    )

    def place(row: Any) -> Place:
        # No one moves up into an erased champion's place.
        return Place(row["line"] + (not leader_listed), *row[1:])

    places = tuple(place(row) for row in rows if (row["line"] - 1) // PAGE_SIZE == number)
    return Page(number, pages, places, next((place(row) for row in rows if row["player"] == reader), None))
