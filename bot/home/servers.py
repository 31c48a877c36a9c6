"""In a DM, what needs a server asks which. The answer travels in the ids of all the controls that follow.

Discord does not say which servers someone is in. So those offered are the ones that they have played in, and
only the one that they choose is asked whether they are still a member.
"""

from contextlib import suppress
from enum import StrEnum, auto
from math import ceil

import discord

from bot.discord_io import errors
from bot.discord_io.api import DiscordApi
from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.pacer import Priority
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers, Router
from bot.ui.controls import IN_SERVER, Control, in_server, read_server, unknown_control
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import one_line
from bot.ui.screens import BUTTONS_IN_A_ROW, Button, Screen, Tone, lines, more_menu, rows, screen
from bot.ui.text import say
from data import home
from data.ids import ServerId, UserId
from engine.refusal import Refusal

WHICH = "which-server"
PAGE = 25
"""All that a menu holds."""
FEW_SERVERS = 3
"""A bot that is in no more asks each about someone who has played nowhere."""
LONGEST_NAME = 30
_ABSENCES_REMEMBERED = 10_000


class ServerReason(StrEnum):
    SERVER_UNANSWERING = auto()


class Servers:
    def __init__(self, api: DiscordApi, router: Router) -> None:
        self._api = api
        self._router = router
        self._absent: dict[tuple[ServerId, UserId], None] = {}
        """Whom Discord has said are not members, longest ago first."""

    @property
    def handlers(self) -> Handlers:
        return {IN_SERVER: self._chosen, WHICH: self._turn_page}

    def guild(self, request: Request, server_id: ServerId) -> discord.Guild | None:
        """None if the bot has left it, or the caller is known to have."""
        return None if (server_id, request.user_id) in self._absent else self._api.guild(server_id)

    async def settle(self, request: Request) -> None:
        """For a page that does without a server, but has more to show if there is only one to mean."""
        if not request.in_dm:
            self._absent.pop((request.server_id, request.user_id), None)
        elif len(guilds := await self._played_in(request)) == 1:
            with suppress(Refusal):
                request.member = await self._member(request, guilds[0])

    async def ask(self, request: Request, wanted: Control, page: int = 0, why: str | None = None) -> None:
        """Ask which server `wanted` is for, unless only one can be meant."""
        guilds = await self._played_in(request) or await self._joined(request)
        if len(guilds) == 1 and why is None:
            await self._act_in(request, ServerId(guilds[0].id), wanted)
        else:
            await request.turn_to(_question(guilds, wanted, page, why) if guilds else _no_server(why))

    async def _turn_page(self, request: Request, pressed: Control) -> None:
        await self.ask(request, pressed.carried(1), pressed.number(0))

    async def _chosen(self, request: Request, pressed: Control) -> None:
        await self._act_in(request, read_server(pressed.text(0)), pressed.carried(1))

    async def _act_in(self, request: Request, server_id: ServerId, wanted: Control) -> None:
        # A private game's controls name its server wherever it is played.
        if request.server_or_none not in (None, server_id):
            raise unknown_control()
        if request.member is None and (guild := self._api.guild(server_id)):
            request.member = await self._member(request, guild)
        if request.member:
            await self._router.dispatch(request, wanted)
        else:
            await self.ask(request, wanted, why=say("home.server.left"))

    async def _played_in(self, request: Request) -> list[discord.Guild]:
        async with request.db.read() as session:
            known = await home.servers_of(session, request.user_id)
        guilds = filter(None, (self.guild(request, server_id) for server_id in known))
        return sorted(guilds, key=lambda guild: (server_name(guild).casefold(), guild.id))

    async def _joined(self, request: Request) -> list[discord.Guild]:
        everywhere = self._api.servers
        if len(everywhere) > FEW_SERVERS:
            return []
        guilds = filter(None, (self.guild(request, server_id) for server_id in everywhere))
        return [guild for guild in guilds if await self._member(request, guild)]

    async def _member(self, request: Request, guild: discord.Guild) -> discord.Member | None:
        """With their roles as they are now. None if they are not in it."""
        await self._api.pacer.turn(Priority.PROMPT)
        key = ServerId(guild.id), request.user_id
        try:
            member = await guild.fetch_member(request.user_id)
        except DISCORD_FAILURES as error:
            if not errors.has_code(error, errors.MEMBER_GONE):
                raise Refusal(ServerReason.SERVER_UNANSWERING) from None
            self._absent[key] = None
            if len(self._absent) > _ABSENCES_REMEMBERED:
                del self._absent[next(iter(self._absent))]
            return None
        self._absent.pop(key, None)
        return member


def server_name(guild: discord.Guild) -> str:
    """One short line, not yet safe to put in a message. A server that is down may have no name."""
    name = one_line(guild.name or "") or say("home.server.nameless")
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def _question(guilds: list[discord.Guild], wanted: Control, page: int, why: str | None) -> Screen:
    last = ceil(len(guilds) / PAGE) - 1
    page = min(max(page, 0), last)
    offered = [
        Button(server_name(guild), in_server(wanted, ServerId(guild.id)), Tone.MAIN)
        for guild in guilds[page * PAGE :][:PAGE]
    ]
    few = len(guilds) <= BUTTONS_IN_A_ROW
    return screen(
        lines(why, say("home.server.which"), say("home.server.missing")),
        *(rows(offered) if few else [more_menu(say("home.server.choose"), page, offered)]),
        *rows(
            [
                Button(say("home.previous"), wanted.inside(WHICH, page - 1)) if page else None,
                Button(say("home.next"), wanted.inside(WHICH, page + 1)) if page < last else None,
                menu_button(WayOn.HOME),
            ]
        ),
    )


def _no_server(why: str | None) -> Screen:
    ways_on = WayOn.PLAY_NOW, WayOn.PREFERENCES, WayOn.PRIVACY, WayOn.HOME
    return screen(lines(why, say("home.server.none")), *rows(map(menu_button, ways_on)))
