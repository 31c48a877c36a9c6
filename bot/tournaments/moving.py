"""Changing a tournament's start, and answering a question about one."""

from datetime import datetime

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.tables.opening import server_settings
from bot.tournaments import finding
from bot.tournaments.screens import start as screens
from bot.tournaments.screens.start import Weeks
from bot.tournaments.service import Tournaments
from bot.tournaments.start_time import check_in_reach, read_start
from bot.ui.controls import Control
from bot.ui.screens import screen
from bot.ui.text import say
from data.tournaments import starts, steps
from data.tournaments.model import SIGNING_UP, Tournament
from data.tournaments.steps import TournamentReason
from engine.refusal import Refusal


class MoveHandlers:
    def __init__(self, tournaments: Tournaments) -> None:
        self._tournaments = tournaments

    @property
    def controls(self) -> Handlers:
        return {"ask-start": self._ask, "typed-start": self._typed, "start": self._chosen}

    async def _ask(self, request: Request, pressed: Control) -> None:
        tournament = await self._theirs(request, pressed)
        await request.ask(screens.form(tournament.id, (await server_settings(request)).zone))

    async def _typed(self, request: Request, pressed: Control) -> None:
        tournament, home = await self._theirs(request, pressed), (await server_settings(request)).zone
        try:
            read = read_start(request.fields.get("start", ""), home, now(), tournament.zone)
        except Refusal as refusal:
            await request.turn_to(screen(request.explain(refusal), screens.change_row(tournament.id)))
            return
        weeks = Weeks.EVERY if read.weekly else Weeks.UNSAID
        if len(read.starts) > 1:
            await request.turn_to(screens.which_start(tournament.id, read.starts, weeks, say("starts.kept")))
        else:
            await self._move(request, tournament, read.starts[0], weeks)

    async def _chosen(self, request: Request, pressed: Control) -> None:
        tournament, start = await self._theirs(request, pressed), screens.start_in(pressed)
        check_in_reach(start, now())
        await self._move(request, tournament, start, pressed.named(1, Weeks))

    async def _move(self, request: Request, tournament: Tournament, start: datetime, weeks: Weeks) -> None:
        if tournament.weekly and weeks is Weeks.UNSAID:
            await request.turn_to(screens.which_weeks(tournament.id, start))
            return
        me, weekly = (await request.player()).id, weeks is Weeks.EVERY
        async with request.db.write() as session:
            progress = await steps.unfinished(session, tournament.id)
            if progress.tournament.stage != SIGNING_UP:
                raise Refusal(TournamentReason.TOURNAMENT_BEGUN)
            told_at = await starts.move(session, progress, start, weekly=weekly, by=me, now=now())
        self._tournaments.wake(tournament.id)
        await request.turn_to(screens.moved(tournament.id, start, told_at, weekly=weekly))

    async def _theirs(self, request: Request, pressed: Control) -> Tournament:
        request.require_server()
        tournament = await finding.named(request, self._tournaments.parts.api.pacer, pressed.number(0))
        await finding.require_organiser(request, tournament)
        return tournament
