"""Seating someone once a tournament has begun."""

import asyncio
from enum import StrEnum, auto
from weakref import WeakValueDictionary

from bot.tournaments.parts import TournamentParts
from bot.tournaments.screens import standings
from bot.ui.screens import lines
from bot.ui.text import money, say
from data.tournaments import steps
from data.tournaments.model import Plan, Progress, StageTable, TournamentId
from engine.refusal import Refusal
from engine.table import seating
from engine.table.state import Table
from engine.tournament import scores, stages
from engine.values import PlayerId, is_computer


class LateReason(StrEnum):
    TOO_LATE_TO_JOIN = auto()
    NO_SEAT_LEFT = auto()


class Latecomers:
    def __init__(self, parts: TournamentParts) -> None:
        self._parts = parts
        self._locks: WeakValueDictionary[TournamentId, asyncio.Lock] = WeakValueDictionary()
        """Latecomers are seated one at a time, so that two are never given the last seat."""

    async def seat(self, tournament_id: TournamentId, me: PlayerId) -> str:
        """Returns what to tell them."""
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            async with self._parts.db.write() as session:
                progress = await steps.unfinished(session, tournament_id)
                plan, own = progress.tournament.plan, progress.table_of(me)
                staying = own if progress.is_in(me) and not _may_change_table(progress, me) else None
                table = staying or self._table_for(progress, me)
                if not staying and table.table_id is None:
                    await steps.seat_before_opening(session, progress, table, me)
            if staying:
                return await self._welcome_back(table, me)
            missed = table.played if table.table_id is None else await self._sit(plan, table, me)
        return lines(
            say("tournaments.seated_late", channel=table.channel_id)
            if table.table_id
            else standings.whereabouts(table),
            say("tournaments.charged", count=missed, charge=money(missed * scores.charge(plan.rules)))
            if missed and plan.rules.gambling and table != own
            else None,
        )

    async def _welcome_back(self, table: StageTable, me: PlayerId) -> str:
        if (live := self._parts.live(table)) and live.table.member(me):
            await self._parts.tables.change(live, lambda state: seating.come_back(state, me))
        return lines(say("tournaments.already_in"), standings.whereabouts(table))

    async def _sit(self, plan: Plan, table: StageTable, me: PlayerId) -> int:
        """Returns how many rounds have been dealt without them."""
        live = self._parts.live(table)
        if live is None:
            raise Refusal(LateReason.TOO_LATE_TO_JOIN)
        # A table that was lost and opened again counts its rounds from 1.
        earlier = plan.rounds - (live.table.last_round or 0)

        def sit(state: Table) -> Table:
            if not stages.in_first_half(earlier + state.number, plan.rounds):
                raise Refusal(LateReason.TOO_LATE_TO_JOIN)
            return seating.join(state, me)

        await self._parts.tables.change(live, sit)
        return earlier + live.table.number

    def _table_for(self, progress: Progress, me: PlayerId) -> StageTable:
        """Someone who left goes back to their own, unless it has closed without them."""
        tournament, own = progress.tournament, progress.table_of(me)
        anywhere = own is None or _may_change_table(progress, me)

        def dealt(table: StageTable) -> int:
            live = self._parts.live(table)
            return table.played + bool(live and live.table.live_round)

        early = {
            one.number: one
            for one in progress.current_tables
            if not one.closed
            and (anywhere or one == own)
            and stages.in_first_half(dealt(one), tournament.plan.rounds)
        }
        if tournament.stage != 1 or not early:
            raise Refusal(LateReason.TOO_LATE_TO_JOIN)
        number = stages.table_for_latecomer(progress.scores, early)
        people = sum(not is_computer(player) for player in progress.places)
        if number is None or (own is None and people >= stages.MOST_ENTRANTS):
            raise Refusal(LateReason.NO_SEAT_LEFT)
        return early[number]


def _may_change_table(progress: Progress, me: PlayerId) -> bool:
    score, table, tournament = progress.score_of(me), progress.table_of(me), progress.tournament
    if score is None or table is None or not table.closed or tournament.stage != 1:
        return False
    return stages.may_change_table(score, table.played, tournament.plan.rounds)
