"""What anyone may look at: the boards, and the answer to a hand that has closed."""

from datetime import date

from bot.discord_io.long_reads import long_read
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.learning.puzzle import results, wording
from bot.now import now
from bot.ui.controls import Control, control
from bot.ui.height import first_within
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Screen, lines, rows, screen
from bot.ui.text import say
from data import players
from data.database import Session
from data.ids import ServerId
from data.puzzles import attempts, hands, records
from data.puzzles.records import Page, PuzzleRanking, Record
from data.records import calendar

SOLVERS_NAMED = 5


async def show_board(request: Request, board: PuzzleRanking = PuzzleRanking.TODAY, number: int = 0) -> None:
    request.require_server()
    async with long_read(request) as session:
        known = await players.find(session, request.server_id, request.user_id)
        me = known.id if known else None
        page = await records.page(session, request.server_id, board, number, me, now())
        listed = [*page.records, *([page.own] if page.own else [])]
        names = Names(await players.by_ids(session, {record.player for record in listed}))
    await request.turn_to(board_screen(board, page, names))


def board_screen(board: PuzzleRanking, page: Page, names: Names) -> Screen:
    return first_within(wording.TALLEST, (_board(board, page, one) for one in (names, names.brief())))


def _board(board: PuzzleRanking, page: Page, names: Names) -> Screen:
    def row(record: Record) -> str:
        score = say(
            f"puzzle.board.{board}.score",
            mark=wording.stars(record.last_stars),
            time=wording.duration(record.last_seconds),
            count=record.streak,
            stars=record.stars,
            solved=record.solved,
        )
        key = "leaderboards.own_row" if record == page.own else "leaderboards.row"
        return say(key, rank=record.rank, name=names(record.player), score=score)

    def to(label: str, other: PuzzleRanking, number: int) -> Button:
        return Button(label, control("puzzle-board", other, number))

    return screen(
        say("puzzle.board.heading", board=say(f"puzzle.board.{board}.name")),
        lines(*map(row, page.records)) or say("puzzle.board.empty"),
        row(page.own) if page.own and page.own not in page.records else None,
        lines(
            say(f"puzzle.board.{board}.note"),
            say("leaderboards.page", page=page.number + 1, pages=page.pages) if page.pages > 1 else None,
        ),
        *rows(
            [
                to(say("leaderboards.previous"), board, page.number - 1) if page.number else None,
                to(say("leaderboards.next"), board, page.number + 1)
                if page.number + 1 < page.pages
                else None,
                *(
                    to(say(f"puzzle.board.{other}.name"), other, 0)
                    for other in PuzzleRanking
                    if other is not board
                ),
            ]
        ),
        *rows([wording.play_button(), results.answer_button()]),
        accent=Accent.RESULT,
    )


async def last_answer(session: Session, server_id: ServerId, today: date) -> results.Answer | None:
    found = await hands.last_before(session, server_id, today)
    if found is None:
        return None
    day, puzzle = found
    turnout = await attempts.turnout(session, server_id, day, SOLVERS_NAMED)
    return results.Answer(day, puzzle, turnout, Names(await players.by_ids(session, turnout.quickest)))


async def show_answer(request: Request, *, words: bool = False) -> None:
    request.require_server()
    async with long_read(request) as session:
        await players.find(session, request.server_id, request.user_id)
        today = (await calendar.today(session, request.server_id, now())).date
        last = await last_answer(session, request.server_id, today)
    await request.turn_to(results.answer(today, last, words=words or await request.wants_words()))


async def _press_board(request: Request, pressed: Control) -> None:
    if pressed.args:
        await show_board(request, pressed.named(0, PuzzleRanking), pressed.number(1))
    else:
        await show_board(request)


async def _press_answer(request: Request, pressed: Control) -> None:
    await show_answer(request, words=bool(pressed.args))


HANDLERS: Handlers = {"puzzle-board": _press_board, "puzzle-answer": _press_answer}
