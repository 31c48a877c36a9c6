"""`/cmo tournament`, and the buttons of its messages."""

from collections.abc import Awaitable, Callable, Mapping
from enum import StrEnum, auto
from functools import partial

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.onion.screens.seats import where_hands_come
from bot.tables import opening
from bot.tournaments import admission, finding, weekly
from bot.tournaments.announcer import card_of
from bot.tournaments.finding import require_organiser
from bot.tournaments.latecomers import Latecomers
from bot.tournaments.screens import notices, standings
from bot.tournaments.screens.common import STOP_REMINDING, VERB, Act, button, title, when
from bot.tournaments.service import Tournaments
from bot.ui.controls import Control, unknown_control
from bot.ui.copies import copy_of
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import Names
from bot.ui.screens import Tone, lines, rows, screen
from bot.ui.text import say
from data import players
from data.tournaments import steps, store
from data.tournaments.model import SIGNING_UP, Tournament, TournamentEnding
from data.tournaments.steps import TournamentReason
from engine.refusal import Refusal
from engine.table import seating


class EntryReason(StrEnum):
    TOURNAMENT_NOT_ALLOWED = auto()


class TournamentHandlers:
    def __init__(self, tournaments: Tournaments) -> None:
        self._tournaments = tournaments
        self._parts = tournaments.parts
        self._latecomers = Latecomers(tournaments.parts)
        self._tables = tournaments.parts.tables
        self._pacer = tournaments.parts.api.pacer

    @property
    def controls(self) -> Handlers:
        return {
            VERB: self._pressed,
            "standings": self._pressed_at_table,
            STOP_REMINDING: weekly.stop_reminders,
        }

    async def typed(self, request: Request, act: Act) -> None:
        await self._acts[act](
            request, await finding.for_command(request, self._pacer, or_last=act is Act.STANDINGS)
        )

    async def begin(self, request: Request, computers: int | None) -> None:
        await self._begin(request, await finding.for_command(request, self._pacer), computers)

    @property
    def _acts(self) -> Mapping[Act, Callable[[Request, Tournament], Awaitable[None]]]:
        """Here `CANCEL` is the slash command, which asks first. Its button is handled in `_pressed`."""
        return {
            Act.JOIN: self._join,
            Act.LEAVE: self._leave,
            Act.WITHDRAW: partial(self._leave, sure=True),
            Act.BEGIN: self._begin,
            Act.COMPUTER: self._add_computer,
            Act.NO_COMPUTER: self._remove_computer,
            Act.ENTRANTS: _show_standings,
            Act.STANDINGS: _show_standings,
            Act.HOW: lambda request, tournament: request.reply(notices.how_it_works(tournament)),
            Act.CANCEL: _ask_to_cancel,
            Act.REMIND: weekly.ask_for_reminders,
            Act.RESUME: self._resume,
        }

    async def _pressed(self, request: Request, pressed: Control) -> None:
        act, tournament = (
            pressed.named(0, Act),
            await finding.for_control(request, self._pacer, pressed.number(1)),
        )
        # Only Standings is offered in a DM.
        if not request.is_in(tournament.plan.server_id) and act is not Act.STANDINGS:
            raise unknown_control()
        if act is Act.BEGIN_NOW:
            await self._begin(request, tournament, pressed.number(2) if pressed.args[2:] else None, sure=True)
        elif act in (Act.CANCEL, Act.CANCEL_ALL):
            await self._cancel(request, tournament, last=act is Act.CANCEL_ALL)
        elif act is Act.COPY:
            await self._show_copy(request, tournament, pressed)
        elif act is Act.STANDINGS and pressed.args[2:]:
            await _show_standings(request, tournament, (pressed.number(2), pressed.number(3)))
        else:
            await self._acts[act](request, tournament)

    async def _pressed_at_table(self, request: Request, pressed: Control) -> None:
        await _show_standings(request, await finding.for_control(request, self._pacer, pressed.number(1)))

    async def _show_copy(self, request: Request, tournament: Tournament, pressed: Control) -> None:
        progress = await self._parts.progress(tournament.id)
        if progress is None:
            raise Refusal(TournamentReason.NO_TOURNAMENT)
        card = (await card_of(self._parts, progress)).screen(pictures=False)
        answers = [button(tournament, act).target for act in (Act.JOIN, Act.LEAVE, Act.STANDINGS, Act.RESUME)]
        live = [one for one in card.controls if one.target in answers]
        stop = [notices.stop_button(tournament)] if pressed.args[2:] else []
        await request.turn_to(copy_of(card, pressed, [*live, *stop]))

    async def _join(self, request: Request, tournament: Tournament) -> None:
        await opening.check_not_being_erased(request)
        player = await request.player()
        async with request.db.write() as session:
            progress = await steps.unfinished(session, tournament.id)
            if early := progress.tournament.stage == SIGNING_UP:
                await steps.sign_up(session, progress, player.id)
        if early:
            start = progress.tournament.starts_at
            told = lines(
                say("tournaments.joined", name=title(tournament)),
                say("tournaments.joined_for", when=when(start)) if start else None,
            )
        else:
            told = await self._latecomers.seat(tournament.id, player.id)
        self._parts.api.dms.open_soon(player)
        self._tournaments.wake(tournament.id)
        every_week = button(tournament, Act.REMIND) if tournament.weekly else None
        await request.reply(screen(lines(told, where_hands_come(player)), *rows([every_week])))

    async def _leave(self, request: Request, tournament: Tournament, *, sure: bool = False) -> None:
        me = (await request.player()).id
        async with request.db.write() as session:
            progress = await steps.unfinished(session, tournament.id)
            table, score = progress.table_of(me), progress.score_of(me)
            live, asking = (
                table and self._parts.live(table),
                score is not None and not score.left and not sure,
            )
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

    async def _begin(
        self, request: Request, tournament: Tournament, computers: int | None = None, *, sure: bool = False
    ) -> None:
        await require_organiser(request, tournament)
        parts, start = self._parts, tournament.starts_at
        async with request.db.read() as session:
            progress = await steps.unfinished(session, tournament.id)
        if progress.tournament.stage != SIGNING_UP:
            raise Refusal(TournamentReason.TOURNAMENT_BEGUN)
        if not await admission.is_allowed(parts, tournament.plan):
            raise Refusal(EntryReason.TOURNAMENT_NOT_ALLOWED)
        if start and start > now() and not sure:
            await request.turn_to(notices.begin_question(tournament, start, computers))
            return
        await admission.withdraw_the_shut_out(parts, progress, progress.places)
        try:
            async with request.db.write() as session:
                progress = await steps.unfinished(session, tournament.id)
                await steps.begin(session, progress, computers, self._tables.rng, now())
        except Refusal as refusal:
            if refusal.reason is not TournamentReason.TOO_FEW_ENTRANTS:
                raise
            self._tournaments.wake(tournament.id)
            way_on = button(tournament, Act.COMPUTER if progress.places else Act.JOIN, Tone.MAIN)
            await request.reply(screen(request.explain(refusal), *rows([way_on])))
            return
        self._tournaments.wake(tournament.id)
        await request.turn_to(say("tournaments.begun"))

    async def _add_computer(self, request: Request, tournament: Tournament) -> None:
        await require_organiser(request, tournament)
        async with request.db.write() as session:
            await steps.add_computer(session, await steps.unfinished(session, tournament.id))
        self._tournaments.wake(tournament.id)
        if request.on_ephemeral_message:
            begin = button(tournament, Act.BEGIN, Tone.MAIN)
            await request.update(screen(say("tournaments.computer_added"), *rows([begin])))
        else:
            await request.acknowledge()

    async def _remove_computer(self, request: Request, tournament: Tournament) -> None:
        await require_organiser(request, tournament)
        async with request.db.write() as session:
            await steps.remove_computer(session, await steps.unfinished(session, tournament.id))
        self._tournaments.wake(tournament.id)
        await request.acknowledge()

    async def _resume(self, request: Request, last: Tournament) -> None:
        await require_organiser(request, last)
        if not await admission.is_allowed(self._parts, last.plan):
            raise Refusal(EntryReason.TOURNAMENT_NOT_ALLOWED)
        async with request.db.write() as session:
            night = await steps.resume(session, last.id, now())
        self._tournaments.wake(night.id)
        start, channel = when(night.starts_at or 0), night.plan.channel_id
        said = say("weekly.resumed", name=title(night), when=start, channel=channel)
        await request.turn_to(
            screen(said, *rows([button(night, Act.JOIN, Tone.MAIN), menu_button(WayOn.HOME)]))
        )

    async def _cancel(self, request: Request, tournament: Tournament, *, last: bool) -> None:
        await require_organiser(request, tournament)
        async with request.db.write() as session:
            progress = await steps.unfinished(session, tournament.id)
            await steps.end(session, progress.tournament, TournamentEnding.CANCELLED, now(), last=last)
        self._tournaments.wake(tournament.id)
        await request.turn_to(say("tournaments.cancel.done", name=title(tournament)))


async def _ask_to_cancel(request: Request, tournament: Tournament) -> None:
    await require_organiser(request, tournament)
    await request.reply(notices.cancel_question(tournament))


async def _show_standings(
    request: Request, tournament: Tournament, at: tuple[int, int] | None = None
) -> None:
    """At a stage and page, or else where the caller is."""
    plan = tournament.plan
    async with request.db.read() as session:
        progress = await store.progress(session, tournament.id)
        if progress is None:
            raise Refusal(TournamentReason.NO_TOURNAMENT)
        caller = await players.find(session, plan.server_id, request.user_id)
        names = Names(await players.by_ids(session, progress.places))
        signing_up = progress.tournament.phase == SIGNING_UP
        played = await store.last_played(session, plan.server_id, [plan.channel_id]) if signing_up else []
    last = next((one for one in played if one.plan.channel_id == plan.channel_id), None)
    me, stage = caller.id if caller else None, standings.usual_stage(progress)
    if at and 0 < at[0] <= progress.tournament.stage:
        stage = at[0]
    everyone = standings.order(progress, stage)
    own_page = everyone.index(me) // standings.PAGE if me and me in everyone else 0
    page = max(min(at[1] if at else own_page, (len(everyone) - 1) // standings.PAGE), 0)
    await request.turn_to(standings.page(progress, stage, page, names, me, last))
