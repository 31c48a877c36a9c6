"""A tournament's start: its weekly series, and changing it."""

from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from data.database import Session
from data.records.calendar import DAY
from data.tournaments import store
from data.tournaments.model import SIGNING_UP, Progress, Tournament
from engine.refusal import Refusal
from engine.values import PlayerId


class StartChangeReason(StrEnum):
    START_TOO_SOON = auto()


def next_week(tournament: Tournament, after: float) -> datetime | None:
    """Whole weeks on by the series' own clock, so that a change to summer time does not move it."""
    if tournament.weekly is None or tournament.zone is None:
        return None
    start = datetime.fromisoformat(tournament.weekly).replace(tzinfo=ZoneInfo(tournament.zone))
    while (start := start + timedelta(weeks=1)).timestamp() <= after:
        pass
    return start


async def move(
    session: Session, progress: Progress, start: datetime, *, weekly: bool, by: PlayerId, now: float
) -> float:
    """Unless it is `weekly`, any later weeks stay where they are. Returns what `notice_due` now will."""
    tournament, at = progress.tournament, start.timestamp()
    others = bool(progress.places.keys() - {by})
    # Entrants may hear of it up to a day later.
    if others and at < min(tournament.starts_at or 0, now + DAY):
        raise Refusal(StartChangeReason.START_TOO_SOON)
    if weekly:
        wall_clock = start.replace(tzinfo=None).isoformat()
        await store.change(session, tournament.id, weekly=wall_clock, zone=str(start.tzinfo))
    if at == tournament.starts_at:
        return notice_due(tournament)
    reminded = 0 if at - now > store.REMINDER_SECONDS else None
    await store.change(session, tournament.id, starts_at=at, reminded=reminded, moved=others)
    return notice_due(replace(tournament, moved=others))


def notice_due(tournament: Tournament) -> float:
    """When its entrants are to be told that the start has changed, or 0 if they are not."""
    return tournament.told_at + DAY if tournament.moved and tournament.phase == SIGNING_UP else 0


async def told(session: Session, tournament: Tournament, now: float) -> None:
    """A change that was made while they were being told is still to be told."""
    await session.run(
        "UPDATE tournaments SET told_at = ?, moved = starts_at != ? WHERE id = ?",
        *(now, tournament.starts_at, tournament.id),
    )
