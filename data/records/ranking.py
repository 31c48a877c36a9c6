"""A page of any leaderboard, with the reader's own place on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from data import resets
from data.database import Session
from data.ids import ServerId
from engine.values import PlayerId

PAGE_SIZE = 10


@dataclass(frozen=True)
class Ranking:
    entrants: str
    """A query that gives `player`, `score`, `detail` and whatever `merits` uses. ?1 is the server."""
    merits: tuple[str, ...] = ("score",)
    """Expressions in which higher is better, each breaking ties in the one before."""


@dataclass(frozen=True)
class Place:
    rank: int
    """Those who are level in every merit share one."""
    player: PlayerId
    score: int
    detail: int = 0
    """A second figure to show, such as the time that was taken."""


@dataclass(frozen=True)
class Page:
    number: int
    """From 0."""
    pages: int
    places: tuple[Place, ...]
    own: Place | None

    @property
    def players(self) -> set[PlayerId]:
        return {place.player for place in (*self.places, self.own) if place}


# Ranking everyone would sort the whole server. Instead the page is ranked within itself, and only its first
# line and the reader's line count who is above them. The reader's is line 0.
_PAGE = """
    WITH entrants (player, score, detail, {names}) AS MATERIALIZED (
        SELECT player, score, detail, {merits} FROM ({entrants})),
    size AS MATERIALIZED (SELECT count(*) AS total FROM entrants),
    page AS MATERIALIZED (
        SELECT * FROM entrants ORDER BY {order}, player LIMIT {size}
        OFFSET {size} * (SELECT min({number}, max(total - 1, 0) / {size}) FROM size)),
    wanted AS (
        SELECT *, row_number() OVER (ORDER BY {order}, player) AS line,
            rank() OVER (ORDER BY {order}) AS on_page
        FROM page UNION ALL SELECT *, 0, 1 FROM entrants WHERE player = {reader})
    SELECT *, iif(line > 1, NULL, (SELECT 1 + count(*) FROM entrants WHERE ({names}) > ({own}))) AS rank
    FROM wanted, size ORDER BY line"""


def nearest_page(number: int, entrants: int) -> tuple[int, int]:
    """The number of the nearest page that there is, and how many there are."""
    pages = max(entrants - 1, 0) // PAGE_SIZE + 1
    return min(max(number, 0), pages - 1), pages


async def page(
    session: Session,
    server_id: ServerId,
    ranking: Ranking,
    values: Sequence[object],
    number: int,
    reader: PlayerId | None,
) -> Page:
    """The page with that number, or the nearest that there is. `values` are the query's from ?2 on."""
    await resets.check_none(session, server_id)
    names = [f"merit_{place}" for place in range(len(ranking.merits))]
    query = _PAGE.format(
        entrants=ranking.entrants,
        merits=", ".join(ranking.merits),
        names=", ".join(names),
        order=", ".join(f"{name} DESC" for name in names),
        own=", ".join(f"wanted.{name}" for name in names),
        size=PAGE_SIZE,
        number=f"?{len(values) + 2}",
        reader=f"?{len(values) + 3}",
    )
    rows = await session.rows(query, server_id, *values, max(number, 0), reader)
    number, pages = nearest_page(number, rows[0]["total"] if rows else 0)
    own, places = None, list[Place]()
    for row in rows:
        # Whoever is level with the page's first line may be level with some on the page before, too.
        rank = row["rank"] or (places[0].rank if row["on_page"] == 1 else number * PAGE_SIZE + row["on_page"])
        place = Place(rank, row["player"], row["score"], row["detail"])
        if row["line"]:
            places.append(place)
        else:
            own = place
    return Page(number, pages, tuple(places), own)
