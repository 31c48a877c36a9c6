"""The table at which someone plays a week's deals."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from data.database import Session
from data.deals import entries, weeks
from data.deals.entries import DealsReason, Entry
from data.records.weeks import note_finish
from data.table_record import Change, Mode, TableRecord
from engine import weekly
from engine.refusal import Refusal


@dataclass(frozen=True)
class DealsProgress:
    """All that the table's screens are told, which is nothing of a deal that has yet to be played."""

    entry: Entry
    for_chips: bool
    quill: tuple[int, ...]
    """It is shorter than their own scores while Quill is still playing."""
    place: tuple[int, int] | None
    """Of how many, once they have finished."""


@dataclass(frozen=True)
class WeeklyDeals(Mode):
    key = "deals"
    seat_has_worth = True

    monday: date

    def check_has_host(self) -> None:
        raise Refusal(DealsReason.DEALS_GO_ON)

    async def saved(self, session: Session, change: Change) -> None:
        """Play that goes on past the week's end counts for nothing."""
        record, table = change.after, change.after.table
        if await weeks.this_monday(session, record.server_id, change.now) != self.monday:
            return
        if entry := await entries.find(session, table.host, self.monday):
            await entries.note_move(session, entry, table.number)
            if change.outcome and table.number == len(entry.scores) + 1:
                score = weekly.score(table, entry.player)
                await add_score(session, entry, score, change.now, for_chips=table.rules.gambling)

    async def personal(self, session: Session, record: TableRecord[Any]) -> DealsProgress | None:
        """None once the week is over."""
        entry = await entries.find(session, record.table.host, self.monday)
        current = await weeks.this_monday(session, record.server_id, record.saved_at) == self.monday
        return await progress(session, entry) if entry and current else None


async def add_score(session: Session, entry: Entry, score: int, now: float, *, for_chips: bool) -> Entry:
    entry = await entries.add_score(session, entry, score, now)
    if entry.finished:
        await note_finish(session, entry.server_id, entry.monday, for_chips=for_chips)
    return entry


async def progress(session: Session, entry: Entry) -> DealsProgress:
    week = await weeks.find(session, entry.server_id, entry.monday)
    assert week is not None
    place = await entries.place_of(session, entry) if entry.finished else None
    return DealsProgress(entry, week.gambling, week.quill[: len(entry.scores)], place)
