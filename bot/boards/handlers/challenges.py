"""Making a challenge, taking one up, and a rematch."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord

from bot.boards.controls import Verb
from bot.boards.handlers import alone
from bot.boards.handlers.requests import AtBoard, BoardReason, in_board_words, open_to, worded
from bot.boards.screens.challenge import summons
from bot.boards.screens.scene import Scene
from bot.boards.words import game_name
from bot.discord_io import threads
from bot.discord_io.api import DiscordApi
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables import opening
from bot.tables.live import LiveTable
from bot.tables.requests import TableControl, handle_at
from bot.tables.running import RunningTables
from bot.tables.turn_time import read_turn_time
from bot.ui.controls import Control, unknown_control
from bot.ui.refusals import BotReason, refusal_text
from bot.ui.screens import rows, screen
from bot.ui.text import say
from data import players
from data import tables as stored
from data.ids import NO_SERVER, ServerId, TableId, UserId
from data.table_record import TableOptions, TableRecord
from engine.boards import match_play
from engine.boards.games import BOARD_GAMES
from engine.boards.match import Match, MatchTerms, usual_battles
from engine.boards.match_rules import TABLE_KEYS
from engine.boards.model import Side
from engine.computer.characters import CHARACTERS, Strength
from engine.game import Status
from engine.refusal import Refusal
from engine.values import PlayerId

USUAL_TURN = 5 * 60
SHORTEST_TURN = 60


@dataclass(frozen=True)
class Wish:
    """The options of `start`, as they were given."""

    game: str
    house: tuple[str, ...]
    side: str | None
    battles: int | None
    turn: str | None

    def terms(self) -> MatchTerms:
        side = None if self.side is None else Side(BOARD_GAMES[self.game].sides.index(self.side))
        return MatchTerms(self.game, frozenset(self.house), self.battles or usual_battles(self.game), side)


class Challenges:
    def __init__(self, tables: RunningTables, api: DiscordApi) -> None:
        self._tables = tables
        self._service = tables.service
        self._api = api
        self._rematching: defaultdict[ServerId, asyncio.Lock] = defaultdict(asyncio.Lock)

    @property
    def controls(self) -> Mapping[Verb, TableControl[Match]]:
        return {Verb.ACCEPT: self._accept, Verb.ALONE: self._play_alone}

    @property
    def handlers(self) -> Handlers:
        return {"b-rematch": self._rematch}

    async def start(
        self, request: Request, wish: Wish, member: discord.abc.User | None, strength: Strength | None
    ) -> None:
        with in_board_words(TABLE_KEYS[wish.game]):
            await self._start(request, wish, member, strength)

    async def _start(
        self, request: Request, wish: Wish, member: discord.abc.User | None, strength: Strength | None
    ) -> None:
        """To name the bot, or to name no one in a DM, is to ask for the computer."""
        terms, turn = wish.terms(), wish.turn
        the_bot = member is not None and member == request.interaction.client.user
        if member and strength and not the_bot:
            raise Refusal(BoardReason.MEMBER_AND_COMPUTER)
        if strength or the_bot or (member is None and request.server_id == NO_SERVER):
            if turn:
                raise Refusal(BoardReason.COMPUTER_HAS_NO_CLOCK)
            await alone.play(request, self._tables, terms, strength or Strength.STEADY)
            return
        if request.server_id == NO_SERVER:
            raise Refusal(BoardReason.CHALLENGE_IN_DM)
        options = TableOptions(_turn_time(turn), wallets=False)
        self._check_not_waiting(request, terms.game, UserId(member.id) if member else None)
        await self._check_may_open(request)
        await self._open(request, terms, options, await _challenged(request, member) if member else None)

    def _check_not_waiting(self, request: Request, game: str, other: UserId | None) -> None:
        for live in open_to(request, self._tables):
            match, place = live.table, f"<#{live.record.channel_id}>"
            if match.status is Status.LOBBY and match.terms.game == game:
                between = [one and live.players[one].discord_id for one in (match.host, match.guest)]
                if between == [request.user_id, other]:
                    raise Refusal(BoardReason.CHALLENGE_WAITING, name=place)
                if between == [other, request.user_id]:
                    raise Refusal(BoardReason.CHALLENGED_FIRST, name=place)

    async def _check_may_open(self, request: Request) -> None:
        opening.check_listed(request, await opening.server_settings(request))
        await opening.check_not_being_erased(request)
        self._service.check_room_in(request.server_id)
        self._service.check_room_for(request.user_id)

    async def _open(
        self, request: Request, terms: MatchTerms, options: TableOptions, guest: PlayerId | None
    ) -> None:
        key, match = TABLE_KEYS[terms.game], Match(terms, (await request.player()).id, guest)
        if not self._service.is_vacant(request.channel_id, key):
            await self._open_in_thread(request, options, match)
            return
        try:
            live = await opening.open_table(request, self._tables, key, options, match)
        except Refusal as refusal:
            if refusal.reason is not BotReason.CHANNEL_TAKEN:
                raise
            await self._open_in_thread(request, options, match)
            return
        if live:
            self._summon(live)
        await request.reply(say("boards.done.opened" if live else "boards.turned_away", command=key))

    async def _open_in_thread(self, request: Request, options: TableOptions, match: Match) -> None:
        try:
            parent = threads.parent_for(request)
        except Refusal as refusal:
            raise Refusal(BoardReason.NO_ROOM_FOR_BOARD, name=refusal_text(refusal)) from None
        key, name = TABLE_KEYS[match.terms.game], game_name(match.game)
        live = await opening.open_in_thread(self._service, self._api.pacer, parent, name, key, options, match)
        self._summon(live)
        thread = live.record.channel_id
        await request.reply(
            screen(say("boards.done.in_thread", thread=thread), *rows([opening.link_to(live)]))
        )
        await threads.add_member(self._api.pacer, request, thread)

    def _summon(self, live: LiveTable[Match]) -> None:
        guest = None if live.table.guest is None else live.players[live.table.guest]
        if guest and guest.discord_id and guest.preferences.reminders:
            # It may have been withdrawn already.
            with suppress(Refusal):
                updates = self._tables.of(live).updates
                updates.messages.channel.add_notice(
                    "summons", summons(Scene.of(updates.facts), guest.discord_id)
                )
                updates.wake()

    async def _accept(self, at: AtBoard, _: Control | None = None) -> None:
        await opening.check_not_being_erased(at.request)

        def step(match: Match) -> Match:
            after = match_play.accept(match, at.player.id, self._service.rng)
            self._service.check_room_for(at.request.user_id)
            return after

        await at.change(step)
        await at.choose(None)

    async def _play_alone(self, at: AtBoard, _: Control) -> None:
        """The challenge stands, since a private game takes nothing from it."""
        await alone.play(at.request, self._tables, at.live.table.terms, Strength.STEADY)

    async def _rematch(self, request: Request, pressed: Control) -> None:
        async with request.db.read() as session:
            old = await stored.find(session, TableId(pressed.number(0)))
            if not isinstance(old, TableRecord):
                raise Refusal(BoardReason.BATTLE_NOT_KEPT)
            if not isinstance(old.table, Match) or not old.table.number:
                raise unknown_control()
            people = await players.by_ids(session, old.table.players)
        me = next((one.id for one in people.values() if one.discord_id == request.user_id), None)
        with in_board_words(old.game):
            if me is None:
                raise Refusal(BoardReason.NOT_YOUR_REMATCH)
            other = old.table.opponent(me)
            # Each takes the side that they did not begin with.
            terms = replace(old.table.terms, side=old.table.side_in(1, other))
            if old.options.private:
                await alone.play(request, self._tables, terms, CHARACTERS[other].strength)
            elif old.server_id != request.server_id:
                raise unknown_control()
            elif await self._has_gone(request, people[other].discord_id):
                raise Refusal(BoardReason.OPPONENT_GONE)
            else:
                await self._rematch_between(request, old, terms, me, other)

    async def _has_gone(self, request: Request, member: UserId | None) -> bool:
        return member is None or await self._api.is_shut_out(request.server_id, request.channel_id, member)

    async def _rematch_between(
        self, request: Request, old: TableRecord[Match], terms: MatchTerms, me: PlayerId, other: PlayerId
    ) -> None:
        """The second of them to ask accepts the first's challenge, and asking twice opens nothing more."""
        async with self._rematching[request.server_id]:
            live = next((one for one in self._service.all() if _follows(one.record, old)), None)
            if live is None:
                await self._check_may_open(request)
                await self._open(request, terms, old.options, other)
                return
        match, theirs = live.table, replace(terms, side=old.table.side_in(1, me))
        as_asked = (match.host, match.terms, live.record.options) == (other, theirs, old.options)
        if as_asked and match.status is Status.LOBBY and live.record.channel_id == request.channel_id:
            await handle_at(request, self._tables, live, partial(worded, old.game, self._accept))
        else:
            await request.reply(say("boards.done.already", channel=live.record.channel_id))


def _follows(record: TableRecord[Any], old: TableRecord[Match]) -> bool:
    """Whether it is a later game between the same two, and still open."""
    later = record.id > old.id and record.game == old.game and not record.table.closing
    return later and {record.table.host, record.table.guest} == set(old.table.players)


async def _challenged(request: Request, member: discord.abc.User) -> PlayerId:
    if member.id == request.user_id:
        raise Refusal(BoardReason.CHALLENGED_SELF)
    if member.bot:
        raise Refusal(BoardReason.CHALLENGED_BOT)
    if not isinstance(member, discord.Member):
        raise Refusal(BoardReason.CHALLENGED_OUTSIDER)
    async with request.db.write() as session:
        return (await players.register(session, request.server_id, UserId(member.id), member.display_name)).id


def _turn_time(typed: str | None) -> int:
    with suppress(Refusal):
        if (seconds := USUAL_TURN if typed is None else read_turn_time(typed)) >= SHORTEST_TURN:
            return seconds
    raise Refusal(BoardReason.BAD_MOVE_TIME)
