"""Where a member stands with this week's deals, and sitting down to them."""

from dataclasses import dataclass
from datetime import date

from data import players, servers, tables
from data.database import Session
from data.deals import entries, weeks
from data.deals.entries import DealsReason, Entry
from data.deals.mode import DealsProgress, WeeklyDeals, add_score, progress
from data.deals.weeks import Week
from data.ids import ServerId, UserId
from data.table_record import TableRecord
from engine.refusal import Refusal
from engine.table.game import ONION
from engine.weekly import Contest


@dataclass(frozen=True)
class Standing:
    monday: date
    ends: int
    chips_allowed: bool
    week: Week | None
    """None until someone has looked at it."""
    progress: DealsProgress | None
    """None until they begin."""
    barred: DealsReason | None
    """Why they can play no more this week, though they have not finished."""


async def of(session: Session, server_id: ServerId, user_id: UserId, now: float) -> Standing:
    monday, ends = await weeks.this_week(session, server_id, now)
    chips_allowed = not (await servers.settings(session, server_id)).non_gambling_only
    week = await weeks.find(session, server_id, monday)
    player = await players.find(session, server_id, user_id)
    if week is None:
        return Standing(monday, ends, chips_allowed, None, None, None)
    if entry := player and await entries.find(session, player.id, monday):
        lost = DealsReason.DEALS_TAKEN_BACK if entry.lost else None
        return Standing(monday, ends, chips_allowed, week, await progress(session, entry), lost)
    barred = None
    if await entries.has_seen(session, week, user_id):
        barred = DealsReason.DEALS_SEEN_BEFORE
    elif week.shut:
        barred = DealsReason.DEALS_TAKEN_BACK
    elif week.begun and week.gambling and not chips_allowed:
        barred = DealsReason.DEALS_FOR_CHIPS
    return Standing(monday, ends, chips_allowed, week, None, barred)


async def sit_down(
    session: Session, server_id: ServerId, user_id: UserId, name: str, now: float
) -> tuple[Entry, Contest]:
    """Begin their go, or carry it on. The week must be stored."""
    standing = await of(session, server_id, user_id, now)
    assert standing.week is not None
    if standing.barred:
        raise Refusal(standing.barred)
    contest = await weeks.contest(session, standing.week)
    if standing.progress is None:
        player = await players.register(session, server_id, user_id, name)
        return await entries.begin(session, standing.week, user_id, player.id), contest
    entry = standing.progress.entry
    if entry.dealt > len(entry.scores) and not await _has_table(session, entry):
        # They have seen that deal, and its table is gone. It counts as folded at once.
        ante = contest.rules.stake if contest.gambling else 0
        entry = await add_score(session, entry, -ante, now, for_chips=contest.gambling)
    return entry, contest


async def _has_table(session: Session, entry: Entry) -> bool:
    mode = WeeklyDeals(entry.monday)
    table_id = await tables.private_game_of_mode(session, entry.player, ONION, mode)
    record = await tables.find(session, table_id) if table_id else None
    return isinstance(record, TableRecord) and record.mode == mode
