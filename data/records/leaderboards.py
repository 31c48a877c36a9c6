"""The leaderboards of money, rounds and ratings."""

from enum import StrEnum

from data.database import Session
from data.ids import ServerId
from data.records import calendar, ranking
from data.records.calendar import Period
from data.records.ranking import Page, Ranking
from data.records.ratings import PROVISIONAL_ROUNDS
from engine.boards.games import BOARD_GAMES
from engine.table.game import ONION
from engine.values import PlayerId


class Leaderboard(StrEnum):
    WEALTH = "wealth"
    WINNINGS = "winnings"
    WINS = "wins"
    RATING = "rating"
    BEST_HAND = "best_hand"
    CRIPPLINGS = "cripplings"
    # Each board game has one too, under its key.
    _ignore_ = "game"
    for game in BOARD_GAMES:
        vars()[game] = game

    @property
    def has_periods(self) -> bool:
        """A board game's rating is all that is kept of how someone has done at it."""
        return self not in BOARD_GAMES


# ?1 is the server, ?2 and ?3 the period. The detail is whether a rating is provisional.
_IN_PERIOD = "FROM standings WHERE server_id = ?1 AND period = ?2 AND since = ?3"
_PLAYED = f"(SELECT player {_IN_PERIOD})"
_STAKES = "FROM stakes WHERE server_id = ?1"
_RATED = f"""SELECT player, points AS score, rounds < {PROVISIONAL_ROUNDS} AS detail
    FROM ratings WHERE server_id = ?1"""


def _by_total(column: str, who: str) -> str:
    return f"SELECT player, {column} AS score, 0 AS detail {_IN_PERIOD} AND ({who})"


_ENTRANTS = {
    Leaderboard.WEALTH: f"""
        SELECT owner AS player, 0 AS detail, balance + iif(owner IN (SELECT player {_STAKES}),
            (SELECT sum(amount) {_STAKES} AND stakes.player = owner), 0) AS score
        FROM accounts WHERE server_id = ?1 AND kind = 'wallet' AND owner > 0
            AND owner NOT IN (SELECT id FROM players WHERE discord_id IS NULL AND server_id = ?1)
            AND (?2 = 'all' OR owner IN {_PLAYED})""",
    Leaderboard.RATING: f"""
        {_RATED} AND game = '{ONION}'
            AND (?2 = 'all' OR player IN (SELECT player {_IN_PERIOD} AND rounds > 0))""",
    Leaderboard.WINNINGS: _by_total("net", "rounds > 0 OR net <> 0"),
    Leaderboard.WINS: _by_total("wins", "rounds > 0"),
    Leaderboard.BEST_HAND: _by_total("best_hand", "best_hand > 0"),
    Leaderboard.CRIPPLINGS: _by_total("cripplings", "cripplings > 0"),
    **{Leaderboard(game): f"{_RATED} AND game = '{game}'" for game in BOARD_GAMES},
}


async def page(
    session: Session,
    server_id: ServerId,
    leaderboard: Leaderboard,
    period: Period,
    number: int,
    reader: PlayerId | None,
    now: float,
) -> Page:
    today = await calendar.today(session, server_id, now)
    chosen = Ranking(_ENTRANTS[leaderboard], ("NOT detail", "score"))
    return await ranking.page(
        session, server_id, chosen, (period.running, period.key(today.date)), number, reader
    )
