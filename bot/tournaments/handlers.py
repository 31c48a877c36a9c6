"""`/cmo tournament`, and the buttons of its messages."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from enum import StrEnum, auto
from functools import partial
from weakref import WeakValueDictionary

from bot.discord_io import threads
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.tables import opening
from bot.tables.live import LiveTable
from bot.tournaments.screens import notices, standings
from bot.tournaments.screens.common import VERB, Act, button, title, when
from bot.tournaments.service import Tournaments
from bot.tournaments.start_time import StartReason, read_start, without_every
from bot.ui.controls import Control, unknown_control
from bot.ui.names import Names, one_line
from bot.ui.screens import Tone, lines, rows, screen
from bot.ui.text import say
from data import players
from data.ids import ChannelId
from data.tournaments import steps, store
from data.tournaments.model import SIGNING_UP, Ending, Plan, Progress, StageTable, Tournament, TournamentId
from data.tournaments.steps import TournamentReason
from engine.money import money
from engine.refusal import Refusal
from engine.rules import MAX_PLAYERS, PRESETS
from engine.table import seating
from engine.table.state import Table
from engine.tournament import scores, stages
from engine.values import PlayerId, is_computer

LONGEST_NAME = 40
USUAL_PRESET = "brisk"


class EntryReason(StrEnum):
    MAY_NOT_ORGANISE = auto()
    ORGANISERS_ONLY = auto()
    BAD_TOURNAMENT_NAME = auto()
    WHICH_TOURNAMENT = auto()
    TOO_LATE_TO_JOIN = auto()
    NO_SEAT_LEFT = auto()
    TABLES_BEING_SET = auto()


class TournamentHandlers:
    def __init__(self, tournaments: Tournaments) -> None:
        self._tournaments = tournaments
        self._tables = tournaments.parts.tables
        self._doors: WeakValueDictionary[TournamentId, asyncio.Lock] = WeakValueDictionary()
        """Latecomers are seated one at a time, so that each sees the tables as they stand."""

    @property
    def controls(self) -> Handlers:
        return {VERB: self._pressed, "standings": self._pressed_at_table}

    async def create(
        self, request: Request, name: str, start: str | None, weekly: bool, preset: str, rounds: int
    ) -> None:
        request.require_server()
        settings = await opening.server_settings(request)
        if not (settings.open_tournaments or _manages_events(request)):
            raise Refusal(EntryReason.MAY_NOT_ORGANISE)
        opening.check_listed(request, settings)
        opening.check_channel(request)
        await opening.check_not_being_erased(request)
        if not 0 < len(name := one_line(name)) <= LONGEST_NAME:
            raise Refusal(EntryReason.BAD_TOURNAMENT_NAME, count=LONGEST_NAME)
        if start and (repeated := without_every(start)):
            start, weekly = repeated, True
        if weekly and start is None:
            raise Refusal(StartReason.WEEKLY_NEEDS_A_START)
        starts = None if start is None else await read_start(start, settings.zone, now())
        rules = PRESETS[preset]
        rules = replace(rules, capped_bids=True, gambling=rules.gambling and not settings.non_gambling_only)
        one_table = _why_only_one_table(request)
        capacity = MAX_PLAYERS if one_table else stages.MOST_ENTRANTS
        organiser = (await request.player()).id
        plan = Plan(request.server_id, request.channel_id, organiser, name, rules, rounds, capacity)
        async with request.db.write() as session:
            made = await steps.create(session, plan, starts, weekly=weekly, now=now())
        self._tournaments.wake(made)
        await request.reply(
            lines(
                say("tournaments.created.at", when=when(starts.timestamp()), zone=settings.zone)
                if starts
                else say("tournaments.created.waiting"),
                one_table,
                None
                if request.interaction.app_permissions.attach_files
                else say("tournaments.created.no_picture"),
            )
        )

    async def typed(self, request: Request, act: Act) -> None:
        await self._acts[act](request, await _meant(request, or_last=act is Act.STANDINGS))

    async def begin(self, request: Request, computers: int | None) -> None:
        await self._begin(request, await _meant(request), computers)

    @property
    def _acts(self) -> Mapping[Act, Callable[[Request, Tournament], Awaitable[None]]]:
        """`CANCEL` here is the command, which only asks."""
        return {
            Act.JOIN: self._join,
            Act.LEAVE: self._leave,
            Act.WITHDRAW: partial(self._leave, sure=True),
            Act.BEGIN: self._begin,
            Act.COMPUTER: self._add_computer,
            Act.STANDINGS: _show_standings,
            Act.HOW: lambda request, tournament: request.reply(notices.how_it_works(tournament)),
            Act.CANCEL: _ask_to_cancel,
        }

    async def _pressed(self, request: Request, pressed: Control) -> None:
        act, tournament = pressed.named(0, Act), await _named(request, pressed.number(1))
        if act in (Act.CANCEL, Act.CANCEL_ALL):
            await self._cancel(request, tournament, last=act is Act.CANCEL_ALL)
        elif act is Act.STANDINGS and pressed.args[2:]:
            await _show_standings(request, tournament, (pressed.number(2), pressed.number(3)))
        else:
            await self._acts[act](request, tournament)

    async def _pressed_at_table(self, request: Request, pressed: Control) -> None:
        await _show_standings(request, await _named(request, pressed.number(1)))

    async def _join(self, request: Request, tournament: Tournament) -> None:
        await opening.check_not_being_erased(request)
        me = (await request.player()).id
        async with request.db.write() as session:
            progress = await steps.unfinished(session, tournament.id)
            if early := progress.tournament.stage == SIGNING_UP:
                await steps.sign_up(session, progress, me)
        if not early:
            async with self._doors.setdefault(tournament.id, asyncio.Lock()):
                seated = await self._seat_late(request, tournament.id, me)
            await request.reply(seated)
            return
        self._tournaments.wake(tournament.id)
        start = progress.tournament.starts_at
        await request.reply(
            lines(
                say("tournaments.joined", name=title(tournament)),
                say("tournaments.joined_for", when=when(start)) if start else None,
                say("tournaments.dms"),
            )
        )

    async def _seat_late(self, request: Request, tournament_id: TournamentId, me: PlayerId) -> str:
        async with request.db.read() as session:
            progress = await steps.unfinished(session, tournament_id)
        plan, own, score = progress.tournament.plan, progress.table_of(me), progress.score_of(me)
        if own and score and not score.left:
            if (live := self._live(own)) and live.table.member(me):
                await self._tables.change(live, lambda table: seating.come_back(table, me))
            where = say("tournaments.your_table", channel=own.channel_id) if own.channel_id else None
            return lines(say("tournaments.already_in"), where)
        table, live = self._table_for(progress, me)
        earlier = plan.rounds - (live.table.last_round or 0)

        def sit(state: Table) -> Table:
            if not stages.in_first_half(earlier + state.number, plan.rounds):
                raise Refusal(EntryReason.TOO_LATE_TO_JOIN)
            return seating.join(state, me)

        await self._tables.change(live, sit)
        missed = 0 if score else earlier + live.table.number
        return lines(
            say("tournaments.seated_late", channel=table.channel_id),
            say("tournaments.charged", count=missed, charge=money(missed * scores.charge(plan.rules)))
            if missed and plan.rules.gambling
            else None,
            say("tournaments.dms"),
        )

    def _table_for(self, progress: Progress, me: PlayerId) -> tuple[StageTable, LiveTable[Table]]:
        """Someone who left goes back to their own."""
        tournament, own, rounds = progress.tournament, progress.table_of(me), progress.tournament.plan.rounds
        tables = [one for one in progress.current_tables if not one.closed and own in (None, one)]
        if tournament.stage == 1 and any(one.table_id is None for one in tables):
            raise Refusal(EntryReason.TABLES_BEING_SET)
        early = {
            one.number: (one, live)
            for one in tables
            if (live := self._live(one))
            and stages.in_first_half(one.played + bool(live.table.live_round), rounds)
        }
        if tournament.stage != 1 or not early:
            raise Refusal(EntryReason.TOO_LATE_TO_JOIN)
        number = stages.table_for_latecomer(progress.scores, early)
        people = sum(not is_computer(player) for player in progress.places)
        if number is None or (own is None and people >= stages.MOST_ENTRANTS):
            raise Refusal(EntryReason.NO_SEAT_LEFT)
        return early[number]

    async def _leave(self, request: Request, tournament: Tournament, *, sure: bool = False) -> None:
        me = (await request.player()).id
        async with request.db.write() as session:
            progress = await steps.unfinished(session, tournament.id)
            table, score = progress.table_of(me), progress.score_of(me)
            live, asking = table and self._live(table), score is not None and not score.left and not sure
            if not asking and not (live and live.table.member(me)):
                await steps.withdraw(session, progress, me)
                live = None
        if asking:
            await request.reply(notices.leave_question(tournament))
            return
        if live:
            await self._tables.change(live, lambda state: seating.leave(state, me))
        self._tournaments.wake(tournament.id)
        await request.turn_to(say("tournaments.withdrawn", name=title(tournament)))

    async def _begin(self, request: Request, tournament: Tournament, computers: int | None = None) -> None:
        await _require_organiser(request, tournament)
        try:
            async with request.db.write() as session:
                progress = await steps.unfinished(session, tournament.id)
                await steps.begin(session, progress, computers, self._tables.rng, now())
        except Refusal as refusal:
            if refusal.reason is not TournamentReason.TOO_FEW_ENTRANTS:
                raise
            way_on = button(tournament, Act.COMPUTER if progress.places else Act.JOIN, Tone.MAIN)
            await request.reply(screen(request.explain(refusal), *rows([way_on])))
            return
        self._tournaments.wake(tournament.id)
        await request.turn_to(say("tournaments.begun"))

    async def _add_computer(self, request: Request, tournament: Tournament) -> None:
        await _require_organiser(request, tournament)
        async with request.db.write() as session:
            await steps.add_computer(session, await steps.unfinished(session, tournament.id))
        self._tournaments.wake(tournament.id)
        if request.on_private_message:
            begin = button(tournament, Act.BEGIN, Tone.MAIN)
            await request.update(screen(say("tournaments.computer_added"), *rows([begin])))
        else:
            await request.acknowledge()

    async def _cancel(self, request: Request, tournament: Tournament, *, last: bool) -> None:
        await _require_organiser(request, tournament)
        async with request.db.write() as session:
            progress = await steps.unfinished(session, tournament.id)
            await steps.end(session, progress.tournament, Ending.CANCELLED, now(), last=last)
        self._tournaments.wake(tournament.id)
        await request.turn_to(say("tournaments.cancel.done", name=title(tournament)))

    def _live(self, table: StageTable) -> LiveTable[Table] | None:
        return self._tables.find(table.table_id) if table.table_id and not table.closed else None


async def _ask_to_cancel(request: Request, tournament: Tournament) -> None:
    await _require_organiser(request, tournament)
    await request.reply(notices.cancel_question(tournament))


async def _show_standings(
    request: Request, tournament: Tournament, at: tuple[int, int] | None = None
) -> None:
    """At a stage and page, or else where the caller is."""
    async with request.db.read() as session:
        progress = await store.progress(session, tournament.id)
        if progress is None:
            raise Refusal(TournamentReason.NO_TOURNAMENT)
        caller = await players.find(session, request.server_id, request.user_id)
        me, stage = caller.id if caller else None, standings.usual_stage(progress)
        if at and 0 < at[0] <= progress.tournament.stage:
            stage = at[0]
        everyone = standings.order(progress, stage)
        own_page = everyone.index(me) // standings.PAGE if me and me in everyone else 0
        page = max(min(at[1] if at else own_page, (len(everyone) - 1) // standings.PAGE), 0)
        names = Names(await players.by_ids(session, everyone[standings.span(page)]))
    await request.turn_to(standings.page(progress, stage, page, names, me))


async def _named(request: Request, tournament_id: int) -> Tournament:
    async with request.db.read() as session:
        tournament = await store.find(session, TournamentId(tournament_id))
    if tournament is None:
        raise Refusal(TournamentReason.TOURNAMENT_OVER)
    if tournament.plan.server_id != request.server_id:
        raise unknown_control()
    return tournament


async def _meant(request: Request, *, or_last: bool = False) -> Tournament:
    """This channel's, or this thread's channel's, or the server's only one."""
    request.require_server()
    here = [request.channel_id, ChannelId(getattr(request.interaction.channel, "parent_id", 0))]
    async with request.db.read() as session:
        unfinished = await store.open_in(session, request.server_id)
        last = await store.last_played(session, request.server_id, here) if or_last else None
    found = [one for place in here for one in unfinished if one.plan.channel_id == place][:1] or unfinished
    if last and not any(one.stage for one in found) and (last.plan.channel_id in here or not found):
        return last
    if len(found) > 1:
        raise Refusal(
            EntryReason.WHICH_TOURNAMENT, name=" ".join(f"<#{one.plan.channel_id}>" for one in found)
        )
    if not found:
        raise Refusal(TournamentReason.NO_TOURNAMENT)
    return found[0]


def _manages_events(request: Request) -> bool:
    return request.is_moderator or request.interaction.permissions.manage_events


async def _require_organiser(request: Request, tournament: Tournament) -> None:
    if not _manages_events(request) and (await request.player()).id != tournament.plan.organiser:
        raise Refusal(EntryReason.ORGANISERS_ONLY)


def _why_only_one_table(request: Request) -> str:
    try:
        threads.parent_for(request)
    except Refusal as refusal:
        key = "tournaments.created.lacking" if refusal.name else "tournaments.created.no_threads"
        return say(key, permissions=refusal.name, count=MAX_PLAYERS)
    return ""
