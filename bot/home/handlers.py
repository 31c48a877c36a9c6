"""`/cmo home`: it asks each feature what it has to say to the caller."""

from bot.community.handlers.seasons import last_results
from bot.deals.handlers import standing_of
from bot.deals.wording import home_line
from bot.discord_io.request import Request
from bot.finding.asking import ended_request
from bot.finding.openings import openings
from bot.home.lately import lately
from bot.home.my_games import MyGames
from bot.home.screen import HomeScene, Line, home_screen
from bot.home.servers import Servers
from bot.tables.running import RunningTables
from bot.tournaments.parts import TournamentParts
from bot.tournaments.weekly import paused_nights
from bot.ui.controls import Control
from data.servers import settings


class Home:
    def __init__(
        self, servers: Servers, games: MyGames, tables: RunningTables, tournaments: TournamentParts
    ) -> None:
        self._servers = servers
        self._games = games
        self._tables = tables
        self._tournaments = tournaments

    async def show(self, request: Request, _: Control) -> None:
        await self._servers.settle(request)
        scene = HomeScene(
            games=await self._games.entries(request),
            joinable=await self._joinable(request),
            notices=await self._notices(request),
            deals=home_line(await standing_of(request)) if request.member else None,
            results=await last_results(request) if request.member else (),
            offer_set_up=await _needs_setting_up(request),
        )
        await request.turn_to(home_screen(scene))

    async def _joinable(self, request: Request) -> list[Line]:
        """A challenge that names them is among their own games."""
        found = await openings(request.db, self._tables, request.member) if request.member else []
        return [(one.line, one.button) for one in found if not one.for_them]

    async def _notices(self, request: Request) -> list[Line]:
        ended = await ended_request(request.db, request.user_id, request.server_or_none)
        notices: list[Line] = [ended] if ended else []
        if request.member:
            if news := await lately(request, self._tables):
                notices.append((news, None))
            notices += await paused_nights(request, self._tournaments)
        return notices


async def _needs_setting_up(request: Request) -> bool:
    if not request.is_moderator:
        return False
    async with request.db.read() as session:
        return (await settings(session, request.server_id)).home_channel is None
