"""Find a game: what is open to a member, and the ways to open something."""

from functools import partial

import discord
from msgspec import Struct, structs

from bot.boards.handlers import challenges as board_challenges
from bot.discord_io import sight, threads
from bot.discord_io.pacer import Priority
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.finding import asking, openings
from bot.finding.calls import Calls
from bot.onion.handlers import challenges as card_challenges
from bot.onion.handlers import opening as card_tables
from bot.onion.terms import Terms
from bot.tables import opening, placing
from bot.tables.deadlines import DAILY_TURN, turn_time
from bot.tables.live import AnyTable
from bot.tables.running import RunningTables
from bot.ui.controls import Control, control, read_among, unknown_control
from bot.ui.height import first_within
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import Names
from bot.ui.refusals import ChallengeReason, refusal_text
from bot.ui.screens import Accent, Block, Button, Choice, MemberMenu, Menu, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from data.challenges import MannersReason
from data.servers import ServerSettings
from data.table_record import TableOptions
from engine.boards.games import BOARD_GAMES
from engine.boards.match_rules import TABLE_KEYS
from engine.refusal import Refusal
from engine.table.game import ONION

OPEN, PICK, CHALLENGE = "find-open", "find-pick", "find-challenge"
A_PAGE = 4
TALLEST = 700
OFFERED = (ONION, *BOARD_GAMES)


class Wanted(Struct, frozen=True):
    """A game on its usual terms."""

    game: str
    slow: bool

    @staticmethod
    def read(pressed: Control) -> "Wanted":
        wanted = Wanted(read_among(pressed.text(0), OFFERED), pressed.number(1) == DAILY_TURN)
        if pressed.number(1) != wanted.turn_seconds:
            raise unknown_control()
        return wanted

    @property
    def turn_seconds(self) -> int:
        live = TableOptions().turn_seconds if self.game == ONION else board_challenges.USUAL_TURN
        return DAILY_TURN if self.slow else live

    def control(self, verb: str) -> Control:
        return control(verb, self.game, self.turn_seconds)


class Outlook(Struct, frozen=True):
    """What would come of opening a game."""

    possible: bool
    note: str | None
    """Why not, or else where it would open if that is not here."""
    remedy: Button | None = None


class FindAGame:
    def __init__(self, tables: RunningTables, calls: Calls) -> None:
        self._tables = tables
        self._calls = calls

    @property
    def handlers(self) -> Handlers:
        return {
            WayOn.FIND: self._show,
            PICK: partial(_pick, self._tables),
            OPEN: self._open_to_anyone,
            CHALLENGE: self._challenge,
        }

    async def _show(self, request: Request, pressed: Control) -> None:
        found = await openings.openings(request.db, self._tables, placing.member_of(request))
        # The list may have grown shorter since the button was made.
        start = pressed.number(0) if pressed.args and 0 <= pressed.number(0) < len(found) else 0
        settings, called_to = await opening.server_settings(request), await asking.status(request)
        cards = [
            Button(say("finding.button.live"), Wanted(ONION, slow=False).control(OPEN)),
            Button(say("finding.button.slow"), Wanted(ONION, slow=True).control(OPEN)),
        ]
        any_game = [
            Button(say("finding.button.board"), Wanted(next(iter(BOARD_GAMES)), slow=True).control(PICK)),
            # In a DM, Discord would fill the menu of members with only the two who are there.
            None
            if request.in_dm
            else Button(say("finding.button.challenge"), Wanted(ONION, slow=True).control(PICK)),
        ]
        outlooks = [await _outlook(request, self._tables, settings, game) for game in OFFERED]
        for_cards = outlooks[0]
        if for_cards.possible:
            ways = [say("finding.start"), *rows([*cards, *any_game]), for_cards.note]
        else:
            others = any_game if any(one.possible for one in outlooks) else []
            ways = [for_cards.note, *rows([for_cards.remedy, *others])]
        below = [
            *ways,
            f"-# {called_to}" if settings.calls else None,
            *rows([asking.calls_button() if settings.calls else None, menu_button(WayOn.HOME)]),
        ]

        def page(most: int) -> Screen:
            shown = found[start : start + most]
            more = Button(say("finding.button.more"), control(WayOn.FIND, start + most))
            return screen(
                say("finding.heading"),
                lines(*(f"- {one.line}" for one in shown)) or say("finding.nothing_open"),
                *rows([*(one.button.as_main() for one in shown), more if shown != found else None]),
                *below,
                accent=Accent.FELT,
            )

        await request.turn_to(first_within(TALLEST, map(page, range(A_PAGE, 0, -1))))

    async def _open_to_anyone(self, request: Request, pressed: Control) -> None:
        await self._open(request, Wanted.read(pressed), None)

    async def _challenge(self, request: Request, pressed: Control) -> None:
        wanted, guild = Wanted.read(pressed), placing.member_of(request).guild
        chosen = "".join(request.values)
        if not (chosen.isascii() and chosen.isdigit()):
            raise unknown_control()
        await self._tables.api.pacer.turn(Priority.PROMPT)
        try:
            guest = await guild.fetch_member(int(chosen))
        except discord.NotFound:
            raise Refusal(ChallengeReason.CHALLENGED_OUTSIDER) from None
        try:
            await self._open(request, wanted, guest)
        except Refusal as refusal:
            if not isinstance(refusal.reason, MannersReason | ChallengeReason):
                raise
            anyone = Button(say("finding.button.anyone"), wanted.control(OPEN), Tone.MAIN)
            await request.turn_to(screen(request.explain(refusal), *openings.ways_on(anyone)))

    async def _open(self, request: Request, wanted: Wanted, guest: discord.Member | None) -> None:
        if channel := placing.other_channel(request, await opening.server_settings(request)):
            request.aim_at(channel)
        waiting = None if guest else await self._own_challenge(request, wanted)
        live = waiting or await self._table_for(request, wanted, guest)
        # The call goes below the table, and only to a table that could be posted.
        if live is None or await self._tables.of(live).updates.turned_away:
            await request.turn_to(screen(say("notices.turned_away"), *openings.ways_on()))
            return
        called = None if guest else await self._calls.call(request, live)
        blanks = {"game": self._tables.name_of(live.record), "channel": live.record.channel_id}
        await request.turn_to(
            screen(
                say("finding.new.one_at_a_time") if waiting else None,
                say("finding.new.challenged", name=Names(live.players)(live.table.guest), **blanks)
                if guest
                else say("finding.new.opened", **blanks),
                openings.terms(self._tables, live),
                called,
                *rows([opening.link_to(live.record), *map(menu_button, (WayOn.PLAY_NOW, WayOn.HOME))]),
                accent=Accent.FELT,
            )
        )
        if live.record.channel_id != request.channel_id:
            await threads.add_member(self._tables.api.pacer, request, live.record.channel_id)

    async def _own_challenge(self, request: Request, wanted: Wanted) -> AnyTable | None:
        """Their open one at that board game, since they may have only one."""
        for live in self._tables.service.seats_of(request.user_id):
            record = live.record
            same = record.game == TABLE_KEYS.get(wanted.game) and request.is_in(record.server_id)
            if same and openings.is_open_lobby(live):
                pacer = self._tables.api.pacer
                return (
                    live
                    if await sight.caller_sees(pacer, request, record.server_id, record.channel_id)
                    else None
                )
        return None

    async def _table_for(
        self, request: Request, wanted: Wanted, guest: discord.Member | None
    ) -> AnyTable | None:
        if wanted.game != ONION:
            terms, options = board_challenges.usual_terms(wanted.game), TableOptions(wanted.turn_seconds)
            return await board_challenges.open_challenge(request, self._tables, terms, options, guest)
        if guest:
            return await card_challenges.open_usual(request, self._tables, guest, slow=wanted.slow)
        return await card_tables.open_usual(request, self._tables, slow=wanted.slow)


async def _pick(tables: RunningTables, request: Request, pressed: Control) -> None:
    """The game, the pace, and then whom to play. A choice in the menu of games comes back here."""
    request.require_server()
    wanted = Wanted.read(pressed)
    if request.values:
        wanted = structs.replace(wanted, game=read_among(request.values[0], OFFERED))

    def pace(label: str, *, slow: bool) -> Button:
        label = say("lobby.chosen", label=label) if slow == wanted.slow else label
        return Button(label, Wanted(wanted.game, slow).control(PICK))

    games = tuple(Choice(asking.name_of(game), game, chosen=game == wanted.game) for game in OFFERED)
    terms = say("finding.new.terms", game=asking.name_of(wanted.game), time=turn_time(wanted.turn_seconds))
    outlook = await _outlook(request, tables, await opening.server_settings(request), wanted.game)
    ways: list[Block | None] = [
        say("finding.new.whom_in_dm" if request.in_dm else "finding.new.whom"),
        None if request.in_dm else MemberMenu(say("finding.new.member"), wanted.control(CHALLENGE), ()),
        *rows([Button(say("finding.button.anyone"), wanted.control(OPEN), Tone.MAIN)]),
    ]
    await request.turn_to(
        screen(
            lines(say("finding.new.heading"), terms),
            Menu(say("finding.new.game"), control(PICK, wanted.game, wanted.turn_seconds, "game"), games),
            *rows([pace(say("finding.new.live"), slow=False), pace(say("finding.new.slow"), slow=True)]),
            *(ways if outlook.possible else ()),
            outlook.note,
            *openings.ways_on(outlook.remedy),
            accent=Accent.FELT,
        )
    )


async def _outlook(request: Request, tables: RunningTables, settings: ServerSettings, game: str) -> Outlook:
    try:
        channel = placing.check_has_place(request, tables, settings, TABLE_KEYS.get(game, game))
        if game == ONION:
            await openings.check_could_pay(request, Terms.usual(settings, slow=False).rules)
    except Refusal as refusal:
        return Outlook(False, refusal_text(refusal), openings.remedy(refusal))
    return Outlook(True, say("finding.new.opens_in", channel=channel.id) if channel else None)
