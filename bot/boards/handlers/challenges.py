"""Making a challenge, and taking one up."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.boards.controls import BoardVerb
from bot.boards.handlers import alone
from bot.boards.handlers.requests import AtBoard, BoardReason, show_own_board
from bot.boards.words import game_name
from bot.discord_io import threads
from bot.discord_io.api import DiscordApi
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables import challenges, opening, placing
from bot.tables.deadlines import DAILY_TURN, read_turn_time
from bot.tables.live import LiveTable
from bot.tables.requests import TableControl
from bot.tables.running import RunningTables
from bot.ui.controls import Control, unknown_control
from bot.ui.refusals import refusal_text
from bot.ui.screens import rows, screen
from bot.ui.text import say
from data import players
from data import tables as stored
from data.ids import ChannelId, ServerId, TableId, UserId
from data.modes import ForRating
from data.table_record import TableOptions, TableRecord
from engine.boards import match_play
from engine.boards.games import BOARD_GAMES
from engine.boards.match import Match, MatchTerms, usual_battles
from engine.boards.match_play import MatchReason
from engine.boards.match_rules import TABLE_KEYS
from engine.boards.model import Side
from engine.computer.characters import Strength
from engine.refusal import Refusal
from engine.values import PlayerId

USUAL_TURN = 5 * 60
SHORTEST_TURN = 60


@dataclass(frozen=True)
class StartOptions:
    """The options of `start`, as they were given."""

    game: str
    house: tuple[str, ...]
    side: str | None
    battles: int | None
    turn: str | None

    def terms(self, usually: int) -> MatchTerms:
        side = None if self.side is None else Side(BOARD_GAMES[self.game].sides.index(self.side))
        return MatchTerms(self.game, frozenset(self.house), self.battles or usually, side)


class Challenges:
    def __init__(self, tables: RunningTables, api: DiscordApi) -> None:
        self._tables = tables
        self._service = tables.service
        self._api = api
        self._locks: WeakValueDictionary[UserId, asyncio.Lock] = WeakValueDictionary()

    @property
    def controls(self) -> Mapping[BoardVerb, TableControl[Match]]:
        return {BoardVerb.ACCEPT: self.accept, BoardVerb.ALONE: self._play_alone}

    @property
    def handlers(self) -> Handlers:
        return {"b-slow": self._stay_open}

    async def start(
        self,
        request: Request,
        asked_for: StartOptions,
        member: discord.abc.User | None,
        strength: Strength | None,
    ) -> None:
        """To name the bot, or to name no one in a DM, is to ask for the computer."""
        request.commands = self._tables.commands_of(TABLE_KEYS[asked_for.game])
        terms, turn = asked_for.terms(usual_battles(asked_for.game)), asked_for.turn
        the_bot = member is not None and member == request.interaction.client.user
        if member and strength and not the_bot:
            raise Refusal(BoardReason.MEMBER_AND_COMPUTER)
        if strength or the_bot or (member is None and request.in_dm):
            if turn:
                raise Refusal(BoardReason.COMPUTER_HAS_NO_CLOCK)
            await alone.play(
                request, self._tables, asked_for.terms(alone.BATTLES), strength or Strength.STEADY
            )
            return
        if request.in_dm:
            raise Refusal(BoardReason.CHALLENGE_IN_DM)
        options = TableOptions(_turn_time(turn))
        live = await open_challenge(request, self._tables, terms, options, member)
        await say_opened(request, self._api, terms, live)

    async def _stay_open(self, request: Request, pressed: Control) -> None:
        """A slow challenge takes the old one's place, so that no one accepts terms they have not seen."""
        request.require_channel()
        async with request.db.read() as session:
            old = await stored.find(session, TableId(pressed.number(0)))
            if not isinstance(old, TableRecord):
                raise Refusal(BoardReason.BATTLE_NOT_KEPT)
            if not isinstance(old.table, Match) or not request.is_in(old.server_id):
                raise unknown_control()
            match, key = old.table, old.game
            people = await players.by_ids(session, (match.host, match.guest or match.host))
        request.commands = self._tables.commands_of(key)
        if people[match.host].discord_id != request.user_id:
            raise Refusal(BoardReason.NOT_YOUR_CHALLENGE)
        if match.number:
            raise Refusal(MatchReason.CHALLENGE_TAKEN)
        async with self._locks.setdefault(request.user_id, asyncio.Lock()):
            guest = people[match.guest].discord_id if match.guest else None
            if match.guest and await has_gone(self._api, old.server_id, request.channel_id, guest):
                raise Refusal(BoardReason.OPPONENT_GONE)
            waiting = self._service.find(old.id)
            if waiting and not waiting.table.closing and match.guest is None:
                await _check_may_post(request)
                await self._service.change(waiting, partial(match_play.call_off, player=match.host))
            await check_may_open(request, self._tables)
            await challenges.check_not_waiting(request, self._tables, key, guest)
            if guest:
                await challenges.check_may_ask(request, guest)
            slow = old.options if old.options.slow else replace(old.options, turn_seconds=DAILY_TURN)
            live = await post(request, self._tables, match.terms, slow, match.guest)
        await say_opened(request, self._api, match.terms, live)

    async def accept(self, at: AtBoard, _: Control | None = None) -> None:
        await opening.check_not_being_erased(at.request)

        def step(match: Match) -> Match:
            after = match_play.accept(match, at.player.id, self._service.rng)
            self._service.check_room_for(at.request.user_id)
            return after

        await at.change(step)
        await show_own_board(at)

    async def _play_alone(self, at: AtBoard, _: Control) -> None:
        """The challenge stands, since a private game takes nothing from it."""
        terms = replace(at.live.table.terms, battles=alone.BATTLES)
        await alone.play(at.request, self._tables, terms, Strength.STEADY)


def usual_terms(game: str) -> MatchTerms:
    return MatchTerms(game, frozenset(), usual_battles(game), None)


async def open_challenge(
    request: Request,
    tables: RunningTables,
    terms: MatchTerms,
    options: TableOptions,
    member: discord.abc.User | None = None,
) -> LiveTable[Match] | None:
    """To that member, or else to anyone. It gives no answer. None if Discord would not let it be posted."""
    key = TABLE_KEYS[terms.game]
    request.commands = tables.commands_of(key)
    await check_may_open(request, tables)
    if member is None:
        await challenges.check_not_waiting(request, tables, key, None)
        return await post(request, tables, terms, options, None)
    guest = await challenges.guest_for(request, tables, key, member, request.channel_id)
    return await post(request, tables, terms, options, guest)


async def check_may_open(request: Request, tables: RunningTables) -> None:
    await _check_may_post(request)
    tables.service.check_room_in(request.server_id)
    tables.service.check_room_for(request.user_id)


async def _check_may_post(request: Request) -> None:
    opening.check_listed(request, await opening.server_settings(request))
    opening.check_channel(request)
    await opening.check_not_being_erased(request)


async def post(
    request: Request, tables: RunningTables, terms: MatchTerms, options: TableOptions, guest: PlayerId | None
) -> LiveTable[Match] | None:
    key, match = TABLE_KEYS[terms.game], Match(terms, (await request.player()).id, guest)
    name = partial(game_name, match.game)
    try:
        return await placing.open_nearby(request, tables, key, options, match, ForRating(), name)
    except Refusal as refusal:
        if isinstance(refusal.reason, threads.ThreadReason):
            raise Refusal(BoardReason.NO_ROOM_FOR_BOARD, name=refusal_text(refusal)) from None
        raise


async def say_opened(
    request: Request, api: DiscordApi, terms: MatchTerms, live: LiveTable[Match] | None
) -> None:
    if live is None:
        await request.reply(say("boards.turned_away", command=TABLE_KEYS[terms.game]))
    elif (thread := live.record.channel_id) != request.channel_id:
        said = say("boards.done.in_thread", thread=thread)
        await request.reply(screen(said, *rows([opening.link_to(live.record)])))
        await threads.add_member(api.pacer, request, thread)
    else:
        watched = live.players[live.table.host].preferences.reminders
        await request.reply(say("boards.done.opened" if watched else "boards.done.opened_unwatched"))


async def has_gone(
    api: DiscordApi, server_id: ServerId, channel_id: ChannelId, member: UserId | None
) -> bool:
    return member is None or not (await api.access(server_id, channel_id, member)).sees_channel


def _turn_time(typed: str | None) -> int:
    with suppress(Refusal):
        if (seconds := USUAL_TURN if typed is None else read_turn_time(typed)) >= SHORTEST_TURN:
            return seconds
    raise Refusal(BoardReason.BAD_MOVE_TIME)
