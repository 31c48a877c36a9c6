"""Leaderboards: a page of one, and the reader's own place on it."""

from dataclasses import dataclass
from enum import StrEnum

from data import resets
from data.database import Session
from data.ids import ServerId
from data.records import calendar
from data.records.calendar import Period
from data.records.ratings import PROVISIONAL_ROUNDS
from engine.boards.games import BOARD_GAMES
from engine.table.game import ONION
from engine.values import PlayerId

PAGE_SIZE = 10


class Leaderboard(StrEnum):
    WEALTH = "wealth"
    WINNINGS = "winnings"
    WINS = "wins"
    RATING = "rating"
    BEST_HAND = "best_hand"
    CRIPPLINGS = "cripplings"
    THUD = "thud"
    KOOM_VALLEY = "koom-valley"
    STEALTH_CHESS = "stealth-chess"

    @property
    def has_periods(self) -> bool:
        """A board game's rating is all that is kept of how someone has done at it."""
        return self not in BOARD_GAMES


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
_PLAYED = f"(SELECT player {_IN_PERIOD})"
_WITH_PEOPLE = f"{_IN_PERIOD} AND rounds > 0"
_STAKES = "FROM stakes WHERE server_id = ?1"
_RATED = f"SELECT player, points, rounds < {PROVISIONAL_ROUNDS} FROM ratings WHERE server_id = ?1"
_ENTRANTS = {
    Leaderboard.WEALTH: f"""
        SELECT owner, balance + iif(owner IN (SELECT player {_STAKES}),
                                    (SELECT sum(amount) {_STAKES} AND player = owner), 0), 0
        FROM accounts WHERE server_id = ?1 AND kind = 'wallet' AND owner > 0
            AND owner NOT IN (SELECT id FROM players WHERE discord_id IS NULL AND server_id = ?1)
            AND (?2 = 'all' OR owner IN {_PLAYED})""",
    Leaderboard.RATING: f"""
        {_RATED} AND game = '{ONION}'
            AND (?2 = 'all' OR player IN (SELECT player {_WITH_PEOPLE}))""",
    Leaderboard.WINNINGS: f"SELECT player, net, 0 {_IN_PERIOD} AND (rounds > 0 OR net <> 0)",
    Leaderboard.WINS: f"SELECT player, wins, 0 {_WITH_PEOPLE}",
    Leaderboard.BEST_HAND: f"SELECT player, best_hand, 0 {_IN_PERIOD} AND best_hand > 0",
    Leaderboard.CRIPPLINGS: f"SELECT player, cripplings, 0 {_IN_PERIOD} AND cripplings > 0",
    **{Leaderboard(game): f"{_RATED} AND game = '{game}'" for game in BOARD_GAMES},
}

# Only the page's first row and the reader's are ranked by counting, to save ranking everyone.
_PAGE = """
    WITH board (player, score, provisional) AS MATERIALIZED ({entrants}),
    size AS MATERIALIZED (SELECT count(*) AS entrants FROM board),
    page AS MATERIALIZED (
        SELECT * FROM board ORDER BY {order} LIMIT {size}
        OFFSET {size} * (SELECT min(?4, max(entrants - 1, 0) / {size}) FROM size)),
    wanted AS (SELECT *, row_number() OVER (ORDER BY {order}) AS line FROM page
               UNION ALL SELECT *, 0 FROM board WHERE player = ?5)
    SELECT *, iif(line > 1, NULL, (
        SELECT 1 + count(*) FROM board WHERE provisional < wanted.provisional
            OR (score > wanted.score AND provisional = wanted.provisional))) AS rank
    FROM wanted, size ORDER BY line"""
_ORDER = "provisional, score DESC, player"


async def page(
    session: Session,
    server_id: ServerId,
    board: Leaderboard,
    period: Period,
    number: int,
    reader: PlayerId | None,
    now: float,
) -> Page:
    """The page with that number, or the nearest that there is."""
    await resets.check_none(session, server_id)
    number = max(number, 0)
    query = _PAGE.format(entrants=_ENTRANTS[board], order=_ORDER, size=PAGE_SIZE)
    today = await calendar.today(session, server_id, now)
    rows = await session.rows(query, server_id, period.running, period.key(today.date), number, reader)
    entrants = rows[0]["entrants"] if rows else 0
    pages = max(entrants - 1, 0) // PAGE_SIZE + 1
    number = min(number, pages - 1)
    own, places = None, list[Place]()
    for player, score, provisional, line, _, rank in rows:
        if rank is None:
            above = places[-1]
            level = (score, provisional) == (above.score, above.provisional)
            rank = above.rank if level else number * PAGE_SIZE + line
        place = Place(rank, player, score, bool(provisional))
        if line:
            places.append(place)
        else:
            own = place
    return Page(number, pages, entrants, tuple(places), own)
