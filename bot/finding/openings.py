"""The tables, challenges and tournaments that a member may join, and their terms."""

import asyncio
from dataclasses import dataclass
from functools import partial

import discord

from bot.boards.controls import BoardVerb
from bot.boards.screens import challenge
from bot.boards.screens.scene import MatchScene
from bot.discord_io import sight
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.onion.handlers.requests import check_enough
from bot.onion.screens import seats
from bot.onion.screens.scene import scene_for
from bot.onion.screens.terms import game_name, terms_of, terms_summary
from bot.tables.deadlines import turn_time
from bot.tables.live import AnyTable
from bot.tables.opening import SEE_TABLE as SEE_TABLE
from bot.tables.opening import is_listed, link_to
from bot.tables.running import RunningTables
from bot.tournaments import finding as tournament_meant
from bot.tournaments.screens import common as tournament_words
from bot.ui.controls import Control, control
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import Names, plain
from bot.ui.refusals import BotReason, refusal_text
from bot.ui.screens import Accent, Button, Buttons, Screen, Tone, countdown, lines, rows, screen
from bot.ui.text import say
from data import ledger, players, servers
from data.challenges import challenged
from data.database import Database, Session
from data.ids import ChannelId, ServerId, TableId, UserId
from data.tournaments import store
from data.tournaments.mode import in_tournament
from data.tournaments.model import SIGNING_UP, Tournament
from engine.boards.match import Match
from engine.game import Status
from engine.refusal import Refusal
from engine.rules import Rules
from engine.table import seating
from engine.table.state import Table
from engine.values import PlayerId

SEE_TOURNAMENT = "see-tournament"
_STRANGER = PlayerId(0)
"""Stands for someone whom the table does not name."""


@dataclass(frozen=True)
class Opening:
    line: str
    button: Button
    """Shows its terms, with the button that agrees to them."""
    channel_id: ChannelId
    table_id: TableId | None = None
    """None for a tournament."""
    for_them: bool = False
    """Whether it is a challenge that names them."""


async def openings(db: Database, tables: RunningTables, member: discord.Member) -> list[Opening]:
    """Challenges to them, then lobbies with the newest first, tables in play, and tournaments."""
    user, server_id = UserId(member.id), ServerId(member.guild.id)
    if member.is_timed_out():
        return []
    joinable = sorted(
        (live for live in tables.service.in_server(server_id) if may_join(live, user)),
        key=lambda live: (is_for_anyone(live), live.table.status is not Status.LOBBY, -live.id),
    )
    found = [_of_table(tables, live) for live in joinable]
    async with db.read() as session:
        settings = await servers.settings(session, server_id)
        for tournament in await store.open_in(session, server_id):
            place = tournament.plan.channel_id
            allowed = is_listed(settings, place, tables.api.cached(server_id, place))
            if allowed and await _may_enter(session, tournament, user):
                found.append(_of_tournament(tournament))
    seen = await asyncio.gather(*(sight.can_see(tables.api.pacer, member, one.channel_id) for one in found))
    return [one for one, sees in zip(found, seen, strict=True) if sees]


def is_for_anyone(live: AnyTable) -> bool:
    return challenged(live.record) is None and not in_tournament(live.record.mode)


def is_open_lobby(live: AnyTable) -> bool:
    return live.table.status is Status.LOBBY and not live.record.private and is_for_anyone(live)


def may_join(live: AnyTable, user: UserId) -> bool:
    """Whether it has a seat for them. It does not ask whether they can see it."""
    known, table = live.player_of(user), live.table
    if live.record.private or live.seats(user) or in_tournament(live.record.mode):
        return False
    player = known.id if known else _STRANGER
    if guest := challenged(live.record):
        return guest == player
    if isinstance(table, Match):
        return table.status is Status.LOBBY
    try:
        seating.join(table, player)
    except Refusal:
        return False
    return True


def _of_table(tables: RunningTables, live: AnyTable) -> Opening:
    names, host, for_them = Names(live.players), live.table.host, not is_for_anyone(live)
    game, name = tables.name_of(live.record), names.brief().plain(host)
    blanks = {"host": names(host), "game": game, "time": turn_time(live.record.options.turn_seconds)}
    if for_them:
        line, label = (
            say("finding.line.challenge", **blanks),
            say("finding.button.answer", name=name, game=game),
        )
    else:
        key = "finding.line.lobby" if live.table.status is Status.LOBBY else "finding.line.in_play"
        line, label = say(key, **blanks), say("finding.button.join_host", name=name, game=game)
    return Opening(
        line, Button(label, control(SEE_TABLE, live.id)), live.record.channel_id, live.id, for_them
    )


def _of_tournament(tournament: Tournament) -> Opening:
    name, start = tournament_words.title(tournament), tournament.starts_at
    key = "finding.line.tournament_at" if start else "finding.line.tournament"
    label = say("finding.button.enter", name=plain(tournament.plan.name))
    return Opening(
        say(key, name=name, when=countdown(start)),
        Button(label, control(SEE_TOURNAMENT, tournament.id)),
        tournament.plan.channel_id,
    )


async def _may_enter(session: Session, tournament: Tournament, user: UserId) -> bool:
    progress = await store.progress(session, tournament.id) if tournament.phase == SIGNING_UP else None
    if progress is None or len(progress.places) >= tournament.plan.capacity:
        return False
    known = await players.find(session, tournament.plan.server_id, user)
    return known is None or known.id not in progress.places


async def seen_table(request: Request, tables: RunningTables, pressed: Control) -> AnyTable | None:
    """The open table that a control names. One that the caller cannot see might as well have closed."""
    server_id, live = request.server_id, tables.service.find(TableId(pressed.number(0)))
    if live is None or live.record.private or live.record.server_id != server_id:
        return None
    sees = await sight.caller_sees(tables.api.pacer, request, server_id, live.record.channel_id)
    return live if sees and live.table.status is not Status.CLOSED else None


def ways_on(*first: Button | None) -> list[Buttons]:
    return rows([*first, menu_button(WayOn.FIND), menu_button(WayOn.HOME)])


def gone() -> Screen:
    return screen(say("finding.gone"), *ways_on())


async def check_could_pay(request: Request, rules: Rules) -> None:
    """It opens no wallet, since they are only looking. Whoever has none yet will be given one."""
    async with request.db.read() as session:
        known = await players.find(session, request.server_id, request.user_id)
        balance = await ledger.balance(session, ledger.wallet(request.server_id, known.id)) if known else None
    if balance is not None:
        check_enough(balance, rules)


def remedy(refusal: Refusal) -> Button | None:
    """For a refusal that is told on a page, in place of the button that would meet it."""
    if refusal.reason is BotReason.TOO_POOR:
        return seats.top_up()
    return menu_button(WayOn.MY_GAMES) if refusal.reason is BotReason.TOO_MANY_SEATS else None


async def offer(request: Request, tables: RunningTables, live: AnyTable, note: str = "") -> Screen:
    """Its terms with the table's own button for agreeing to them, or else why they cannot join."""
    link = link_to(live.record)
    if live.seats(request.user_id):
        return screen(say("finding.seated"), *ways_on(link))
    if not may_join(live, request.user_id):
        return screen(say("finding.no_seat"), *ways_on(link))
    try:
        tables.service.check_room_for(request.user_id)
        if isinstance(live.table, Table):
            await check_could_pay(request, live.table.rules)
    except Refusal as refusal:
        again = Button(say("finding.button.again"), control(SEE_TABLE, live.id))
        declining = answers(tables, live)[1:]
        return screen(
            refusal_text(refusal), *rows([remedy(refusal), again, *declining, menu_button(WayOn.HOME)])
        )
    return screen(
        note,
        lines(
            say("finding.title", game=tables.name_of(live.record), host=Names(live.players)(live.table.host)),
            say("finding.where", channel=live.record.channel_id),
        ),
        terms(tables, live),
        *rows([*answers(tables, live), link, menu_button(WayOn.FIND)]),
        accent=Accent.FELT,
    )


def terms(tables: RunningTables, live: AnyTable) -> str:
    snapshot = tables.of(live).updates.snapshot
    if isinstance(live.table, Match):
        return lines(*(f"- {term}" for term in challenge.terms(MatchScene.of(snapshot))))
    return lines(terms_summary(terms_of(scene_for(snapshot, None))), say("finding.by_dm"))


def answers(tables: RunningTables, live: AnyTable) -> list[Button]:
    """The table's own buttons, which refuse if its terms have changed since they were shown."""
    snapshot, to_anyone = tables.of(live).updates.snapshot, is_for_anyone(live)
    yes, no = say("boards.button.accept"), say("card_challenge.button.decline")
    if isinstance(live.table, Match):
        match = MatchScene.of(snapshot)
        accept = match.button(yes, BoardVerb.ACCEPT, tone=Tone.MAIN)
        return [accept] if to_anyone else [accept, match.button(no, BoardVerb.CALL_OFF)]
    scene = scene_for(snapshot, None)
    if to_anyone:
        return [seats.join_button(scene, Tone.MAIN)]
    return [Button(yes, scene.control("accept"), Tone.MAIN), Button(no, scene.control("call-off"))]


async def _see_table(tables: RunningTables, request: Request, pressed: Control) -> None:
    live = await seen_table(request, tables, pressed)
    await request.turn_to(await offer(request, tables, live) if live else gone())


async def _see_tournament(tables: RunningTables, request: Request, pressed: Control) -> None:
    request.require_server()
    tournament = await tournament_meant.for_control(request, tables.api.pacer, pressed.number(0))
    async with request.db.read() as session:
        may_enter = await _may_enter(session, tournament, request.user_id)
    if not may_enter:
        await request.turn_to(screen(say("finding.no_entry"), *ways_on()))
        return
    plan, act = tournament.plan, tournament_words.Act
    join = tournament_words.button(tournament, act.JOIN, Tone.MAIN)
    remind = tournament_words.button(tournament, act.REMIND) if tournament.weekly else None
    await request.turn_to(
        screen(
            lines(_of_tournament(tournament).line, say("finding.where", channel=plan.channel_id)),
            lines(
                say("tournaments.terms", game=game_name(plan.rules), count=plan.rounds),
                say("tournaments.free_chips") if plan.rules.gambling else None,
                say("tournaments.consent"),
            ),
            *rows([join, remind, tournament_words.button(tournament, act.HOW), menu_button(WayOn.FIND)]),
            accent=Accent.FELT,
        )
    )


def handlers(tables: RunningTables) -> Handlers:
    return {SEE_TABLE: partial(_see_table, tables), SEE_TOURNAMENT: partial(_see_tournament, tables)}
