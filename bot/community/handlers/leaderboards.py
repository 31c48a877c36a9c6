"""`/cmo leaderboard`."""

from bot.community.handlers.people import names_of, reader
from bot.community.screens.leaderboard import leaderboard
from bot.discord_io.long_reads import long_read
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.ui.controls import Control, read_named
from data.records import leaderboards
from data.records.leaderboards import Leaderboard
from data.records.periods import Period


async def show(
    request: Request, board: Leaderboard, period: Period, number: int = 0, public: bool = False
) -> None:
    me = await reader(request)
    me, period = None if public else me, period if board.has_periods else Period.ALL
    async with long_read(request) as session:
        page = await leaderboards.page(session, request.server_id, board, period, number, me, now())
        names = await names_of(session, (me, *(place.player for place in page.places)))
    await request.turn_to(leaderboard(board, period, page, names, public=public), public=public)


async def turn_page(request: Request, pressed: Control) -> None:
    await show(request, pressed.named(0, Leaderboard), pressed.named(1, Period), pressed.number(2))


async def choose_board(request: Request, pressed: Control) -> None:
    await show(request, read_named("".join(request.values), Leaderboard), pressed.named(0, Period))


async def choose_period(request: Request, pressed: Control) -> None:
    await show(request, pressed.named(0, Leaderboard), read_named("".join(request.values), Period))


HANDLERS: Handlers = {"board": turn_page, "board-by": choose_board, "board-for": choose_period}
