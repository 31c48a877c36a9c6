"""Runs one tournament. It works out what is due from the database alone, so a restart changes nothing."""

import logging
from collections.abc import Callable
from contextlib import suppress

from bot.discord_io.errors import DISCORD_FAILURES
from bot.now import now
from bot.scheduler import Job
from bot.tables.live import AnyTable, LiveTable
from bot.tournaments import admission, entrants
from bot.tournaments.parts import RECHECK_SECONDS, TournamentParts
from bot.tournaments.venues import Venues
from data.database import Session, recall
from data.ids import ServerId
from data.records.calendar import DAY
from data.tournaments import scoring, steps, store
from data.tournaments.mode import in_tournament
from data.tournaments.model import (
    OVER,
    SIGNING_UP,
    Progress,
    StageTable,
    Tournament,
    TournamentEnding,
    TournamentId,
)
from data.tournaments.steps import TournamentReason
from engine.game import Closing, Status
from engine.refusal import Refusal
from engine.rules import MIN_PLAYERS
from engine.table import rounds, seating
from engine.table.state import Table

log = logging.getLogger(__name__)

TICK = 60
"""How often a stage's time limit is checked."""
ON_TIME = 120
"""A start that is no later than this goes ahead."""
LATEST_START = 3600
PUT_BACK = 300
"""A start that was missed by less than `LATEST_START` is put back by this, and announced again."""
LAST_ROUND_SECONDS = 600
"""How long a round in progress may go on after its stage's time is up."""
LONGEST_WAIT = 30 * DAY
"""How long one with no start waits for its organiser to begin it."""

AT_ONCE = 0.0
"""In place of a time to run again: something has changed, so the card and the next step are due now."""


class Director:
    def __init__(
        self,
        tournament_id: TournamentId,
        parts: TournamentParts,
        changed: Callable[[], None],
        settled: Callable[[], None],
    ) -> None:
        self._id = tournament_id
        self._parts = parts
        self._changed = changed
        self._settled = settled
        self._venues = Venues(tournament_id, parts)
        self.job = Job(parts.tasks, self._work)

    async def _work(self) -> float | None:
        progress = await self._parts.progress(self._id)
        if progress is None:
            self._settled()
            return None
        tournament = progress.tournament
        if not self._parts.outages.can_hear(tournament.plan.server_id):
            return now() + RECHECK_SECONDS
        # Before the next stage's hands, which must be the latest DMs.
        if not await entrants.tell_places(self._parts, progress):
            return now() + RECHECK_SECONDS
        next_at: float | None
        try:
            if tournament.ending:
                return await self._wind_up(progress)
            if await self._is_lost(tournament):
                next_at = await self._end(TournamentEnding.UNREACHABLE)
            elif tournament.stage == SIGNING_UP:
                next_at = await self._await_the_start(progress)
            else:
                next_at = await self._run_stage(progress)
        except Refusal as refusal:
            if refusal.reason not in (TournamentReason.TOURNAMENT_OVER, TournamentReason.TOURNAMENT_BEGUN):
                raise
            # A moderator was quicker.
            next_at = AT_ONCE
        if next_at != AT_ONCE:
            return next_at
        self._changed()
        return None

    async def _is_lost(self, tournament: Tournament) -> bool:
        api, plan = self._parts.api, tournament.plan
        if not api.is_in(plan.server_id) or await api.is_deleted(plan.server_id, plan.channel_id):
            return True
        if api.cached(plan.server_id, plan.channel_id) is None:
            # It is a thread that Discord has archived, where no button works.
            with suppress(*DISCORD_FAILURES):
                await api.reopen(plan.channel_id)
        return False

    async def _end(self, ending: TournamentEnding) -> float:
        async with self._parts.db.write() as session:
            await steps.end(session, (await steps.unfinished(session, self._id)).tournament, ending, now())
        log.info("Tournament %d ended: %s", self._id, ending)
        return AT_ONCE

    async def _await_the_start(self, progress: Progress) -> float:
        tournament, parts = progress.tournament, self._parts
        due = tournament.starts_at or tournament.created_at + LONGEST_WAIT
        if (late := now() - due) < 0:
            return AT_ONCE if await self._follow_settings(tournament) else due
        allowed = await admission.is_allowed(parts, tournament.plan)
        if allowed and late <= ON_TIME:
            await admission.withdraw_the_shut_out(parts, progress, progress.places)
        async with parts.db.write() as session:
            progress = await steps.unfinished(session, self._id)
            latest = progress.tournament
            if (latest.stage, latest.starts_at) == (SIGNING_UP, tournament.starts_at):
                await self._start(session, progress, late, allowed=allowed)
        return AT_ONCE

    async def _follow_settings(self, tournament: Tournament) -> bool:
        """Applies or lifts the server's ban on money now, for the card to show. True if that changed it."""
        async with self._parts.db.read() as session:
            if not await steps.is_out_of_step(session, tournament):
                return False
        async with self._parts.db.write() as session:
            await steps.follow_settings(session, (await steps.unfinished(session, self._id)).tournament)
        return True

    async def _start(self, session: Session, progress: Progress, late: float, *, allowed: bool) -> None:
        tournament = progress.tournament
        if tournament.starts_at is None:
            await steps.end(session, tournament, TournamentEnding.NEVER_BEGUN, now())
        elif not allowed:
            await steps.end(session, tournament, TournamentEnding.NOT_ALLOWED, now())
        elif late > LATEST_START:
            restored = float(await recall(session, "restored_at") or 0) >= tournament.starts_at
            ending = TournamentEnding.RESTORED if restored else TournamentEnding.MISSED
            await steps.end(session, tournament, ending, now())
        elif late > ON_TIME:
            await store.change(session, self._id, starts_at=now() + PUT_BACK, reminded=0)
        else:
            try:
                await steps.begin(session, progress, None, self._parts.tables.rng, now())
            except Refusal:
                await steps.end(session, tournament, TournamentEnding.TOO_FEW, now())

    async def _run_stage(self, progress: Progress) -> float | None:
        service, unclosed = self._parts.tables, [one for one in progress.current_tables if not one.closed]
        if not unclosed:
            async with self._parts.db.write() as session:
                await steps.end_stage(session, await steps.unfinished(session, self._id), service.rng, now())
            return AT_ONCE
        overtime = await self._overtime(progress.tournament) if service.settings.clocks else -1
        moved = False
        for table in unclosed:
            if table.table_id is None:
                moved |= await self._venues.open(progress, table)
            elif live := service.find(table.table_id):
                # The table may have moved on, and whatever moved it wakes this again.
                with suppress(Refusal):
                    await self._keep_going(live, overtime)
            else:
                moved |= await self._lose(table)
        if moved:
            return AT_ONCE
        tidy = await self._venues.archive(progress)
        waiting = not tidy or any(table.table_id is None for table in unclosed)
        return now() + (RECHECK_SECONDS if waiting else TICK) if waiting or service.settings.clocks else None

    async def _overtime(self, tournament: Tournament) -> float:
        """Seconds since the stage's time was up, not counting any in which the bot was down."""
        bell_at, unseen = tournament.bell_at, now() - tournament.seen_at
        if unseen >= TICK:
            bell_at += unseen - TICK if unseen > 3 * TICK else 0
            await self._parts.save(self._id, bell_at=bell_at, seen_at=now())
        if bell_at != tournament.bell_at:
            self._changed()
        return now() - bell_at

    async def _keep_going(self, live: LiveTable[Table], overtime: float) -> None:
        service, table = self._parts.tables, live.table
        if table.status is Status.CLOSED:
            return
        if overtime >= LAST_ROUND_SECONDS:
            await service.void(live.id, Closing.STOPPED)
        elif overtime >= 0:
            await service.change(live, seating.stop)
        elif table.status is Status.LOBBY and len(table.members) < MIN_PLAYERS:
            await service.void(live.id, Closing.IDLE)
        elif table.status is Status.LOBBY and table.present and len(table.willing) >= MIN_PLAYERS:
            await service.deal(live, rounds.deal)

    async def _lose(self, table: StageTable) -> bool:
        """For a table that is not running and never said that it closed: its state cannot be read."""
        async with self._parts.db.write() as session:
            if await store.table(session, self._id, table.stage, table.number) == table:
                await scoring.lose(session, self._id, table, None)
        return True

    async def _wind_up(self, progress: Progress) -> float | None:
        server_id = progress.tournament.plan.server_id
        for live in self._running_tables(server_id):
            with suppress(Refusal):
                await self._parts.tables.void(live.id, Closing.STOPPED)
        if not await self._venues.archive(progress):
            return now() + TICK
        if progress.tournament.card_phase == OVER and not self._running_tables(server_id):
            await self._parts.save(self._id, settled=True)
            self._settled()
        return None

    def _running_tables(self, server_id: ServerId) -> list[AnyTable]:
        tables = self._parts.tables.in_server(server_id)
        return [live for live in tables if (mode := in_tournament(live.record.mode)) and mode.id == self._id]
