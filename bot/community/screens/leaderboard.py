"""A page of a leaderboard."""

from bot.onion.screens.cards import kind_name
from bot.ui.controls import control
from bot.ui.height import first_within
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Choice, Menu, Screen, lines, rows, screen
from bot.ui.text import money, say, signed_money
from data.onion import careers
from data.records.calendar import RUNNING, Period
from data.records.leaderboards import Leaderboard, Page, Place
from data.records.ratings import PROVISIONAL_ROUNDS
from engine.boards.match_rules import TABLE_KEYS

TALLEST = 650
_AS_IT_STANDS = (Leaderboard.WEALTH, Leaderboard.RATING)


def leaderboard(board: Leaderboard, period: Period, page: Page, names: Names, *, public: bool) -> Screen:
    return first_within(TALLEST, (_page(board, period, page, one, public) for one in (names, names.brief())))


def _page(board: Leaderboard, period: Period, page: Page, names: Names, public: bool) -> Screen:
    def row(place: Place) -> str:
        key = "leaderboards.own_row" if place == page.own else "leaderboards.row"
        return say(key, rank=place.rank, name=names(place.player), score=_score(board, place))

    past = period not in RUNNING
    among = board in _AS_IT_STANDS and period is not Period.ALL
    absent = page.places and page.own is None and not public
    command = TABLE_KEYS.get(board, "cmo")
    empty = say("leaderboards.was_empty" if past else "leaderboards.empty", command=command)
    return screen(
        lines(
            say(
                "leaderboards.heading",
                board=say(f"leaderboards.board.{board}.name"),
                period=say(f"leaderboards.period.{period}"),
            ),
            say("leaderboards.no_past") if among and past else None,
        ),
        lines(*map(row, page.places)) or empty,
        row(page.own) if page.own and page.own not in page.places else None,
        lines(
            say("leaderboards.was_absent" if past else "leaderboards.absent") if absent else None,
            say(f"leaderboards.board.{board}.note", rounds=PROVISIONAL_ROUNDS),
            say("leaderboards.among") if among and not past else None,
            say("leaderboards.page", page=page.number + 1, pages=page.pages) if page.pages > 1 else None,
        ),
        Menu(
            say("leaderboards.menu.board"),
            control("board-by", period),
            tuple(
                Choice(say(f"leaderboards.board.{one}.name"), one, chosen=one is board) for one in Leaderboard
            ),
        ),
        Menu(
            say("leaderboards.menu.period"),
            control("board-for", board),
            tuple(Choice(say(f"leaderboards.period.{one}"), one, chosen=one is period) for one in Period),
        )
        if board.has_periods
        else None,
        *rows(
            Button(say(label), control("board", board, period, number), disabled=not 0 <= number < page.pages)
            for label, number in (
                ("leaderboards.previous", page.number - 1),
                ("leaderboards.next", page.number + 1),
            )
            if page.pages > 1
        ),
        accent=Accent.RESULT,
    )


def _score(board: Leaderboard, place: Place) -> str:
    match board:
        case Leaderboard.WEALTH:
            return money(place.score)
        case Leaderboard.WINNINGS:
            return signed_money(place.score)
        case Leaderboard.BEST_HAND:
            return say("cards.card.separator").join(map(kind_name, careers.groups_in(place.score)))
    return say("leaderboards.provisional", points=place.score) if place.provisional else str(place.score)
