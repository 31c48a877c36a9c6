"""A past week's places at the weekly deals, and the result that is posted."""

from collections.abc import Sequence
from functools import partial

from bot.community.screens.season import PLACES_IN_RESULT, TALLEST, stop_posts_button
from bot.ui.controls import Control, control
from bot.ui.copies import copy_post_button
from bot.ui.leaderboard import leaderboard, leaderboard_row, page_buttons
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Screen, lines, rows, screen
from bot.ui.text import listed, say, signed_money
from data.records.calendar import Period
from data.records.ranking import Page, Place
from data.records.weeks import ClosedWeek, sunday_of
from engine.values import PlayerId

WINNERS_NAMED = 2


def table(
    week: ClosedWeek,
    page: Page,
    names: Names,
    points: int | None,
    earlier: ClosedWeek | None,
    *,
    own_deals: bool = False,
) -> Screen:
    """`points` are what it earned the reader, and `own_deals` is whether their ten scores are still kept."""
    compare = Button(say("deals.button.compare"), control("deals-compare", str(week.monday), 0))
    before = earlier and Button(say("week.button.earlier"), control("week", str(earlier.monday), 0))
    return leaderboard(
        page,
        names,
        heading=lambda _: say("week.table", monday=week.monday, count=week.placed),
        score=partial(_score, week),
        empty=say("week.erased"),
        notes=[say("week.earned", count=points, month=sunday_of(week.monday)) if points else None],
        controls=[
            *rows(page_buttons(page.number, page.pages, partial(control, "week", str(week.monday)))),
            *rows(
                [
                    compare if own_deals else None,
                    before or menu_button(WayOn.HOME),
                    menu_button(WayOn.STANDINGS),
                ]
            ),
        ],
        tallest=TALLEST,
    )


def none() -> Screen:
    return screen(say("week.none"), *rows(map(menu_button, (WayOn.DEALS, WayOn.STANDINGS))))


def result(week: ClosedWeek, page: Page, names: Names) -> Screen:
    best = page.places[:PLACES_IN_RESULT]
    return screen(
        lines(say("week.heading", monday=week.monday), _winner(week, names)),
        lines(*(leaderboard_row(one, names, partial(_score, week)) for one in best)),
        say("week.next"),
        *rows(
            [
                Button(say("season.result.table"), result_control(week)),
                menu_button(WayOn.DEALS),
                stop_posts_button(),
                copy_post_button(Period.WEEK, str(week.monday)),
            ]
        ),
        accent=Accent.RESULT,
    )


def result_control(week: ClosedWeek) -> Control:
    """Its last argument sets it apart from every other message's, so that the result can be found again."""
    return control("week", str(week.monday), 0, week.placed)


def last_winner(week: ClosedWeek, winners: Sequence[PlayerId], names: Names) -> str:
    """`winners` are the first few."""
    named = [*map(names, winners)] or [say("common.erased")]
    if (more := week.winners - len(named)) > 0:
        return say("week.last.shared", monday=week.monday, names=listed(named, "unit"), count=more)
    return say("week.last.named", monday=week.monday, names=listed(named))


def _winner(week: ClosedWeek, names: Names) -> str:
    if week.winners > 1:
        return say("week.shared", winners=week.winners, placed=week.placed)
    return say("week.won", name=_name(week, names), count=week.placed)


def _name(week: ClosedWeek, names: Names) -> str:
    return names(week.winner) if week.winner else say("common.erased")


def _score(week: ClosedWeek, place: Place) -> str:
    return signed_money(place.score) if week.for_chips else say("week.rounds", count=place.score)
