"""`/cmo leaderboard`."""

from bot.call import Call, now
from bot.controls import Control, read_named
from bot.handlers.community.people import names_of, reader
from bot.screens.community.board import leaderboard
from bot.serving import Handlers
from data.records import boards
from data.records.boards import Board
from data.records.periods import Period


async def show(call: Call, board: Board, period: Period, number: int = 0, public: bool = False) -> None:
    me = await reader(call)
    async with call.bot.db.read() as session:
        page = await boards.page(session, call.server_id, board, period, number, me, now())
        names = await names_of(session, (me, *(place.player for place in page.places)))
    await call.turn_to(leaderboard(board, period, page, names), public=public)


async def turn_page(call: Call, pressed: Control) -> None:
    await show(call, pressed.named(0, Board), pressed.named(1, Period), pressed.number(2))


async def choose_board(call: Call, pressed: Control) -> None:
    await show(call, read_named("".join(call.values), Board), pressed.named(0, Period))


async def choose_period(call: Call, pressed: Control) -> None:
    await show(call, pressed.named(0, Board), read_named("".join(call.values), Period))


HANDLERS: Handlers = {"board": turn_page, "board-by": choose_board, "board-for": choose_period}
