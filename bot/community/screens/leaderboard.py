"""A page of `/cmo leaderboard`."""

from functools import partial

from bot.onion.screens.cards import kind_name
from bot.ui import menu
from bot.ui.controls import control
from bot.ui.leaderboard import leaderboard, page_buttons
from bot.ui.names import Names
from bot.ui.screens import Choice, Menu, Screen, lines, rows
from bot.ui.text import listed, money, say, signed_money
from data.onion import careers
from data.records.calendar import RUNNING, Period
from data.records.leaderboards import Leaderboard
from data.records.ranking import Page, Place
from data.records.ratings import PROVISIONAL_ROUNDS
from engine.boards.match_rules import TABLE_KEYS

TALLEST = 650
_AS_IT_STANDS = (Leaderboard.WEALTH, Leaderboard.RATING)


def leaderboard_screen(by: Leaderboard, period: Period, page: Page, names: Names, *, public: bool) -> Screen:
    past = period not in RUNNING
    among = by in _AS_IT_STANDS and period is not Period.ALL
    absent = page.places and page.own is None and not public
    heading = lines(
        say("leaderboards.heading", by=_name(by), period=say(f"leaderboards.period.{period}")),
        say("leaderboards.no_past") if among and past else None,
    )
    others = tuple(Choice(_name(one), one, chosen=one is by) for one in Leaderboard)
    periods = tuple(Choice(say(f"leaderboards.period.{one}"), one, chosen=one is period) for one in Period)
    paging = page_buttons(page.number, page.pages, partial(control, "board", by, period))
    return leaderboard(
        page,
        names,
        heading=lambda _: heading,
        score=partial(_score, by),
        empty=say(
            "leaderboards.was_empty" if past else "leaderboards.empty", command=TABLE_KEYS.get(by, "cmo")
        ),
        notes=[
            say("leaderboards.was_absent" if past else "leaderboards.absent") if absent else None,
            say(f"leaderboards.by.{by}.note", rounds=PROVISIONAL_ROUNDS),
            say("leaderboards.among") if among and not past else None,
        ],
        controls=[
            Menu(say("leaderboards.menu.by"), control("board-by", period), others),
            Menu(say("leaderboards.menu.period"), control("board-for", by), periods)
            if by.has_periods
            else None,
            *rows([*paging, menu.menu_button(menu.WayOn.STANDINGS), menu.menu_button(menu.WayOn.HOME)]),
        ],
        tallest=TALLEST,
    )


def other_boards() -> Menu:
    """From the season to every other leaderboard, Winnings first."""
    boards = sorted(Leaderboard, key=lambda one: one is not Leaderboard.WINNINGS)
    choices = tuple(Choice(_name(one), one) for one in boards)
    return Menu(say("leaderboards.menu.others"), control("board-by", Period.ALL), choices)


def _name(by: Leaderboard) -> str:
    return say(f"leaderboards.by.{by}.name")


def _score(by: Leaderboard, place: Place) -> str:
    match by:
        case Leaderboard.WEALTH:
            return money(place.score)
        case Leaderboard.WINNINGS:
            return signed_money(place.score)
        case Leaderboard.BEST_HAND:
            return listed(map(kind_name, careers.groups_in(place.score)), "unit")
    is_provisional = place.detail
    return say("leaderboards.provisional", points=place.score) if is_provisional else str(place.score)
