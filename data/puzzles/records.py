"""Members' streaks and totals at the daily hand, and the boards that rank them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from data import resets
from data.database import Session
from data.ids import ServerId
from data.records import calendar
from engine.puzzle.marking import Mark
from engine.values import PlayerId

PAGE = 10
SHORTEST_DAY = 23 * 3600

# ?2 is today's date and ?3 when it began. A change of zone can skip a date or leave only hours of it, and
# can put back the end of the day last played. So a streak ends only once a whole day has been missed.
_UNBROKEN = f"""(last_day >= date(?2, '-1 day') OR ?3 - {SHORTEST_DAY} < max(last_day_ends, coalesce(
    (SELECT day_ends FROM servers WHERE id = ?1 AND changed_on = last_day), 0)))"""


class PuzzleRanking(StrEnum):
    TODAY = auto()
    STREAKS = auto()
    STARS = auto()


_WHO_AND_ORDER = {
    PuzzleRanking.TODAY: ("last_day = ?2", "last_stars DESC, last_seconds"),
    PuzzleRanking.STREAKS: (_UNBROKEN, "streak DESC"),
    PuzzleRanking.STARS: ("true", "stars DESC, solved DESC"),
}
_COLUMNS = f"player, played, solved, stars, streak * {_UNBROKEN}, best_streak, last_stars, last_seconds"


@dataclass(frozen=True)
class Record:
    player: PlayerId
    played: int
    solved: int
    stars: int
    streak: int
    best_streak: int
    last_stars: int
    last_seconds: int
    rank: int = 0
    """On a board. Those who are level share one."""


@dataclass(frozen=True)
class Page:
    records: list[Record]
    own: Record | None
    number: int
    pages: int


async def _values(session: Session, server_id: ServerId, now: float) -> tuple[ServerId, str, int]:
    today = await calendar.today(session, server_id, now)
    return server_id, str(today.date), today.began


async def add(
    session: Session, server_id: ServerId, player: PlayerId, mark: Mark, seconds: int, now: float
) -> None:
    await resets.catch_up(session, server_id, [player])
    today = await calendar.today(session, server_id, now)
    streak = f"streak * {_UNBROKEN} + 1"
    await session.run(
        f"""INSERT INTO puzzle_records VALUES (?4, ?1, 1, ?5, ?6, 1, 1, ?2, ?8, ?6, ?7)
            ON CONFLICT DO UPDATE SET played = played + 1, solved = solved + ?5, stars = stars + ?6,
                streak = {streak}, best_streak = max(best_streak, {streak}),
                last_day = ?2, last_day_ends = ?8, last_stars = ?6, last_seconds = ?7""",
        server_id,
        str(today.date),
        today.began,
        player,
        mark is Mark.BEST,
        int(mark),
        seconds,
        today.ends,
    )


async def of(session: Session, server_id: ServerId, player: PlayerId, now: float) -> Record | None:
    await resets.catch_up(session, server_id, [player])
    row = await session.row(
        f"SELECT {_COLUMNS} FROM puzzle_records WHERE player = ?4",
        *await _values(session, server_id, now),
        player,
    )
    return None if row is None else Record(*row)


async def page(
    session: Session, server_id: ServerId, board: PuzzleRanking, number: int, me: PlayerId | None, now: float
) -> Page:
    await resets.check_none(session, server_id)
    who, order = _WHO_AND_ORDER[board]
    rows = await session.rows(
        f"""SELECT *, max(0, min(?4, (total - 1) / {PAGE})) AS page FROM (
                SELECT {_COLUMNS}, rank() OVER (ORDER BY {order}),
                       row_number() OVER (ORDER BY {order}, player) - 1 AS place, count(*) OVER () AS total
                FROM puzzle_records WHERE server_id = ?1 AND {who})
            WHERE place / {PAGE} = page OR player = ?5 ORDER BY place""",
        *await _values(session, server_id, now),
        number,
        me,
    )
    if not rows:
        return Page([], None, 0, 1)
    found = {row["place"]: Record(*row[:-3]) for row in rows}
    shown = rows[0]["page"]
    return Page(
        [record for place, record in found.items() if place // PAGE == shown],
        next((record for record in found.values() if record.player == me), None),
        shown,
        -(-rows[0]["total"] // PAGE),
    )
