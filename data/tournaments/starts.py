"""A tournament's start: its weekly series, and changing it."""

import json
from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from data.database import Session
from data.ids import MessageId
from data.records.calendar import DAY
from data.tournaments import store
from data.tournaments.model import SIGNING_UP, Progress, Tournament
from engine.refusal import Refusal
from engine.values import PlayerId

BETWEEN_NIGHTS = DAY // 2
"""A night that is still being played when the next of its series is due would take that one's place."""


class StartChangeReason(StrEnum):
    START_TOO_SOON = auto()
    START_IN_NEXT_WEEK = auto()


def next_week(tournament: Tournament, after: float) -> datetime | None:
    """Whole weeks on by the series' own clock, so that a change to summer time does not move it."""
    if tournament.weekly is None or tournament.zone is None:
        return None
    start = datetime.fromisoformat(tournament.weekly).replace(tzinfo=ZoneInfo(tournament.zone))
    while (start := start + timedelta(weeks=1)).timestamp() <= after:
        pass
    return start


def check_notice(progress: Progress, start: datetime, by: PlayerId, now: float) -> None:
    """Entrants may hear of a change up to a day later, so none must find that it has begun without them."""
    tournament, at = progress.tournament, start.timestamp()
    too_soon = at < min(tournament.starts_at or 0, now + DAY)
    expected = now < (_last_told(tournament) or 0) <= at
    if too_soon and not expected and progress.places.keys() - {by}:
        raise Refusal(StartChangeReason.START_TOO_SOON, name=f"<t:{int(at)}:F>")


def night_in_the_way(tournament: Tournament, start: datetime) -> datetime | None:
    """Next week's, if this week's cannot be moved to `start` without losing it."""
    later = next_week(tournament, 0)
    return later if later and start.timestamp() > later.timestamp() - BETWEEN_NIGHTS else None


async def move(
    session: Session, progress: Progress, start: datetime, *, weekly: bool, by: PlayerId, now: float
) -> None:
    """Unless it is `weekly`, any later weeks stay where they are."""
    tournament, at = progress.tournament, start.timestamp()
    check_notice(progress, start, by, now)
    if weekly:
        wall_clock = start.replace(tzinfo=None).isoformat()
        await store.change(session, tournament.id, weekly=wall_clock, weekly_wanted=False)
    elif later := night_in_the_way(tournament, start):
        raise Refusal(StartChangeReason.START_IN_NEXT_WEEK, name=f"<t:{int(later.timestamp())}:F>")
    if weekly or not tournament.weekly:
        await store.change(session, tournament.id, zone=str(start.tzinfo))
    if at == tournament.starts_at:
        return
    others, last_told = bool(progress.places.keys() - {by}), _last_told(tournament)
    # Entrants who have had their reminder get another only with their one notice a day: see `told`.
    reminded = None if at - now <= store.REMINDER_SECONDS else tournament.reminded if others else 0
    moved = others and at != last_told
    await store.change(
        session, tournament.id, starts_at=at, reminded=reminded, moved=moved, told_start=last_told
    )


def notice_due(tournament: Tournament) -> float:
    """When its entrants are to be told that the start has changed, or 0 if they are not."""
    return tournament.told_at + DAY if tournament.moved and tournament.phase == SIGNING_UP else 0


async def told(session: Session, tournament: Tournament, notices: Iterable[MessageId], now: float) -> None:
    """A change that was made while they were being told is still to be told."""
    await session.run(
        """UPDATE tournaments SET told_at = ?1, told_start = ?2, moved = starts_at != ?2,
                                  reminded = iif(starts_at - ?1 > ?3, 0, reminded)
           WHERE id = ?4""",
        *(now, tournament.starts_at, store.REMINDER_SECONDS, tournament.id),
    )
    await note_notices(session, tournament, notices)


async def note_notices(session: Session, tournament: Tournament, notices: Iterable[MessageId]) -> None:
    await store.change(
        session, tournament.id, notices=json.dumps([*notices]), notices_show=tournament.starts_at
    )


def _last_told(tournament: Tournament) -> float | None:
    return tournament.told_start if tournament.moved else tournament.starts_at
