"""Leaderboards: a page of one, and the reader's own place on it."""

from dataclasses import dataclass
from enum import StrEnum

from data.database import Session
from data.records.periods import Period
from data.records.ratings import PROVISIONAL_ROUNDS
from engine.values import PlayerId

PAGE_SIZE = 10


class Board(StrEnum):
    WEALTH = "wealth"
    WINNINGS = "winnings"
    WINS = "wins"
    RATING = "rating"
    BEST_HAND = "best_hand"
    CRIPPLINGS = "cripplings"


@dataclass(frozen=True)
class Place:
    rank: int
    """Equal scores share a rank."""
    player: PlayerId
    score: int
    provisional: bool


@dataclass(frozen=True)
class Page:
    number: int
    """From 0."""
    pages: int
    entrants: int
    places: tuple[Place, ...]
    own: Place | None


# ?1 is the server, ?2 and ?3 the period. Each query gives (player, score, provisional).
_IN_PERIOD = "FROM standings WHERE server_id = ?1 AND period = ?2 AND since = ?3"
_PLAYED = "(?2 = 'all' OR EXISTS (SELECT 1 " + _IN_PERIOD + " AND standings.player = {player}))"
_ENTRANTS = {
    Board.WEALTH: f"""
        SELECT owner, balance + coalesce(staked, 0), 0 FROM accounts
        CROSS JOIN players ON players.id = owner AND discord_id IS NOT NULL
        LEFT JOIN (SELECT player, sum(amount) AS staked FROM stakes WHERE server_id = ?1 GROUP BY player)
            ON player = owner
        WHERE accounts.server_id = ?1 AND kind = 'wallet' AND {_PLAYED.format(player="owner")}""",
    Board.RATING: f"""
        SELECT player, points, rounds < {PROVISIONAL_ROUNDS} FROM ratings
        WHERE server_id = ?1 AND {_PLAYED.format(player="ratings.player")}""",
    Board.WINNINGS: f"SELECT player, net, 0 {_IN_PERIOD}",
    Board.WINS: f"SELECT player, wins, 0 {_IN_PERIOD}",
    Board.BEST_HAND: f"SELECT player, best_hand, 0 {_IN_PERIOD} AND best_hand > 0",
    Board.CRIPPLINGS: f"SELECT player, cripplings, 0 {_IN_PERIOD} AND cripplings > 0",
}

# Counting who is ahead of eleven players is quicker than a window function that ranks them all.
_PAGE = """
    WITH board (player, score, provisional) AS MATERIALIZED ({entrants}),
    size AS MATERIALIZED (SELECT count(*) AS entrants FROM board),
    page AS (SELECT * FROM board ORDER BY provisional, score DESC, player LIMIT {size}
             OFFSET {size} * (SELECT min(?4, max(entrants - 1, 0) / {size}) FROM size)),
    wanted AS (SELECT *, 1 AS listed FROM page UNION ALL SELECT *, 0 FROM board WHERE player = ?5)
    SELECT *, (SELECT 1 + count(*) FROM board WHERE provisional < wanted.provisional
               OR (score > wanted.score AND provisional = wanted.provisional)) AS rank
    FROM wanted, size ORDER BY rank, player"""


async def page(
    session: Session,
    server_id: int,
    board: Board,
    period: Period,
    number: int,
    reader: PlayerId | None,
    now: float,
) -> Page:
    """The page with that number, or the nearest that there is."""
    number = max(number, 0)
    query = _PAGE.format(entrants=_ENTRANTS[board], size=PAGE_SIZE)
    rows = await session.rows(query, server_id, period, period.since(now), number, reader)
    entrants = rows[0]["entrants"] if rows else 0
    pages = max(entrants - 1, 0) // PAGE_SIZE + 1

    def places(*, listed: bool) -> tuple[Place, ...]:
        return tuple(
            Place(row["rank"], row["player"], row["score"], bool(row["provisional"]))
            for row in rows
            if row["listed"] == listed
        )

    own = next(iter(places(listed=False)), None)
    return Page(min(number, pages - 1), pages, entrants, places(listed=True), own)
