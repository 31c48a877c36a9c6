"""My games: every game and tournament that someone is in, those waiting for them first."""

import asyncio
from collections.abc import Sequence
from enum import IntEnum, auto
from math import ceil, inf

from msgspec import Struct

from bot.discord_io import sight
from bot.discord_io.request import Request
from bot.finding.openings import SEE_TABLE
from bot.home.servers import Servers, server_name
from bot.now import now
from bot.onion.screens.modes import screens_of
from bot.tables.own_games import OwnGame, own_games
from bot.tables.running import RunningTables
from bot.tournaments.screens.common import Act, button, title
from bot.ui.controls import Control, control, in_server
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import inert
from bot.ui.screens import Accent, Block, Button, Screen, Tone, countdown, lines, rows, screen
from bot.ui.text import listed, say
from data import home
from data.challenges import challenged
from data.games import GAMES
from data.ids import EVERYWHERE
from data.records.calendar import DAY
from data.table_record import InChannel, Place
from data.tournaments.mode import in_tournament
from data.tournaments.model import SIGNING_UP, Tournament
from engine.game import Status
from engine.table.state import Table
from engine.values import PlayerId

PAGE = 5
SOON = DAY
"""A tournament that starts within this is waiting, so that someone who looks in daily is told in time."""


class Urgency(IntEnum):
    WAITING = auto()
    PRIVATE = auto()
    """It waits for them too, but for as long as they like."""
    LATER = auto()


class ListedGame(Struct, frozen=True):
    urgency: Urgency
    what: str
    state: str
    deadline: float | None
    where: str
    label: str
    """The key of its button's text."""
    target: Control | str
    """A control, or the address of a link."""


class MyGames:
    def __init__(self, tables: RunningTables, servers: Servers) -> None:
        self._tables = tables
        self._servers = servers

    async def show(self, request: Request, pressed: Control) -> None:
        page = pressed.number(0) if pressed.args else 0
        await request.turn_to(_page(await self.entries(request), page))

    async def entries(self, request: Request) -> list[ListedGame]:
        """In a DM, those of every server, with no channel or person named, since sight is not checked."""
        server_id = None if request.in_dm else request.server_id
        games = await own_games(request.db, self._tables, request.user_id, server_id)
        async with request.db.read() as session:
            entered = await home.tournaments_of(session, request.user_id, server_id)
        seated_in = {mode.id for game in games if (mode := in_tournament(game.record.mode))}
        tournaments = [one for one in entered if one.id not in seated_in]
        places = [game.record.place for game in games] + [_place_of(one) for one in tournaments]
        distinct = list(set(places))
        named = await asyncio.gather(*(self._where(request, place) for place in distinct))
        where = {place: name for place, name in zip(distinct, named, strict=True) if name is not None}
        found = [
            *(
                self._game(request, one, where[one.record.place])
                for one in games
                if one.record.place in where
            ),
            *(_tournament(one, where[_place_of(one)]) for one in tournaments if _place_of(one) in where),
        ]
        return sorted(found, key=lambda one: (one.urgency, one.deadline or inf))

    async def _where(self, request: Request, place: Place) -> str | None:
        """None for a place that is not theirs to see."""
        if request.in_dm and place.server_id != EVERYWHERE:
            guild = self._servers.guild(request, place.server_id)
            return inert(server_name(guild)) if guild else None
        if not isinstance(place, InChannel):
            return ""
        sees = await sight.caller_sees(self._tables.api.pacer, request, place.server_id, place.channel_id)
        return f"<#{place.channel_id}>" if sees else None

    def _game(self, request: Request, game: OwnGame, where: str) -> ListedGame:
        private, waiting = game.record.private, game.waiting or game.player in _sitting_out(game)
        urgency = Urgency.PRIVATE if private else Urgency.WAITING if waiting else Urgency.LATER
        what = _what(game, with_names=private or not request.in_dm)
        return ListedGame(urgency, what, _state(game), game.deadline, where, *self._way_in(request, game))

    def _way_in(self, request: Request, game: OwnGame) -> tuple[str, Control | str]:
        record, target = game.record, game.button.target
        if _is_challenged(game):
            terms = control(SEE_TABLE, record.id)
            return "home.button.answer", in_server(terms, record.server_id) if request.in_dm else terms
        if game.player in _sitting_out(game):
            return "home.button.back", control("back", record.id)
        if isinstance(target, Control):
            return "home.button.play" if game.waiting else "home.button.open", target
        # To the lobby itself, which a busy channel may have buried.
        live = self._tables.service.find(record.id)
        message_id = live and self._tables.of(live).updates.messages.channel.table.message_id
        return "home.button.open", f"{target}/{message_id}" if message_id else target


def _is_challenged(game: OwnGame) -> bool:
    """Someone in a queue has no seat either, and may be asked to agree to new terms."""
    return not game.seated and game.record.table.guest == game.player


def _sitting_out(game: OwnGame) -> list[PlayerId]:
    table = game.record.table
    return [one.player for one in table.members if one.away] if isinstance(table, Table) else []


def _what(game: OwnGame, *, with_names: bool) -> str:
    record = game.record
    if mode := in_tournament(record.mode):
        return say("home.game.tournament", name=inert(mode.name))
    name = screens_of(record.mode).name() if isinstance(record.table, Table) else game.game.name(record)
    company = (*GAMES[record.game].rules.seated(record.table), challenged(record))
    others = [one for one in company if one and one != game.player]
    if not (others and with_names):
        return say("home.game.alone", game=name)
    if len(others) > 2:
        return say("home.game.with_many", game=name, count=len(others))
    return say("home.game.with", game=name, names=listed(map(game.names.brief(), others)))


def _state(game: OwnGame) -> str:
    record = game.record
    if record.private:
        return say("home.state.private")
    if game.player in _sitting_out(game):
        return say("home.state.sitting_out")
    if isinstance(record.table, Table) and game.player in record.table.queue and not game.waiting:
        return say("home.state.queued", place=record.table.queue.index(game.player) + 1)
    if record.table.status is Status.PLAYING:
        return say("home.state.your_turn" if game.waiting else "home.state.their_turn")
    if record.table.status is Status.BETWEEN or in_tournament(record.mode):
        return say("home.state.get_ready" if game.waiting else "home.state.others_getting_ready")
    if _is_challenged(game):
        return say("home.state.challenged")
    if challenged(record):
        return say("home.state.asked")
    if not game.waiting and _sitting_out(game):
        return say("home.state.paused")
    if not game.waiting:
        return say("home.state.between_deals" if record.table.number else "home.state.not_begun")
    return say("home.state.joined" if game.player == record.table.host else "home.state.agree")


def _place_of(tournament: Tournament) -> InChannel:
    return InChannel(tournament.plan.server_id, tournament.plan.channel_id)


def _tournament(tournament: Tournament, where: str) -> ListedGame:
    if tournament.stage == SIGNING_UP:
        start = tournament.starts_at
        soon = start is not None and start - now() <= SOON
        state = say("home.state.starts", when=countdown(start)) if start else say("home.state.signed_up")
    else:
        soon, state = True, say("home.state.under_way")
    what, target = (
        say("home.game.tournament", name=title(tournament)),
        button(tournament, Act.STANDINGS).target,
    )
    return ListedGame(
        Urgency.WAITING if soon else Urgency.LATER, what, state, None, where, "home.button.open", target
    )


def entry_blocks(entries: Sequence[ListedGame], first: int = 1) -> list[Block]:
    """Numbered, so that each button says which it is for."""
    numbered = list(enumerate(entries, first))
    buttons = (
        Button(
            say(one.label, number=number),
            one.target,
            Tone.GOOD if one.urgency is Urgency.WAITING else Tone.PLAIN,
        )
        for number, one in numbered
    )
    return [lines(*(_line(number, one) for number, one in numbered)), *rows(buttons)]


def _line(number: int, entry: ListedGame) -> str:
    deadline = say("home.deadline", when=countdown(entry.deadline)) if entry.deadline else None
    details = " · ".join(filter(None, (entry.state, deadline, entry.where)))
    return say("home.entry", number=number, what=entry.what, details=details)


def _page(entries: Sequence[ListedGame], page: int) -> Screen:
    if not entries:
        ways_on = menu_button(WayOn.PLAY_NOW, Tone.MAIN), menu_button(WayOn.FIND), menu_button(WayOn.HOME)
        return screen(lines(say("home.games.heading"), say("home.games.none")), *rows(ways_on))
    last = ceil(len(entries) / PAGE) - 1
    page = min(max(page, 0), last)
    return screen(
        lines(
            say("home.games.heading"), say("home.games.page", page=page + 1, pages=last + 1) if last else None
        ),
        *entry_blocks(entries[page * PAGE :][:PAGE], page * PAGE + 1),
        *rows(
            [
                Button(say("home.previous"), control(WayOn.MY_GAMES, page - 1)) if page else None,
                Button(say("home.next"), control(WayOn.MY_GAMES, page + 1)) if page < last else None,
                menu_button(WayOn.HOME),
            ]
        ),
        accent=Accent.TURN if entries[0].urgency is Urgency.WAITING else Accent.FELT,
    )
