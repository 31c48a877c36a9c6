"""A season's table, how points are earned, past champions, and the result that is posted."""

from collections.abc import Sequence
from functools import partial

from bot.community.screens.leaderboard import other_boards
from bot.ui import menu
from bot.ui.controls import Control, control
from bot.ui.copies import copy_post_button
from bot.ui.height import first_within
from bot.ui.leaderboard import leaderboard, leaderboard_row, page_buttons
from bot.ui.names import Names
from bot.ui.screens import Accent, Block, Button, Choice, Menu, Screen, lines, rows, screen
from bot.ui.text import say
from bot.ui.zones import zone_name
from data.privacy.retention import SEASON_YEARS
from data.records.calendar import Period
from data.records.play_days import MOST_IN_A_WEEK
from data.records.ranking import PAGE_SIZE, Page, Place, nearest_page
from data.records.seasons import Season, Sources, first_of
from engine.tournament.stages import FEWEST_FOR_POINTS
from engine.values import PlayerId

TALLEST = 650
PLACES_IN_RESULT = 5


def table(
    season: Season, page: Page, names: Names, ends: int | None, *, public: bool, day_due: bool = True
) -> Screen:
    """`ends` is None for a season that is over. `day_due` is whether the reader can earn today's point."""

    def heading(names: Names) -> str:
        return lines(
            say("season.heading", month=first_of(season.month)),
            _running(season, ends) if ends else _champion(season, names),
        )

    note: str | None
    if ends:
        note = next_points(day_due) if page.own or not day_due else say("season.absent")
    else:
        note = say("season.was_absent") if page.places and page.own is None else None
    return leaderboard(
        page,
        names,
        heading=heading,
        score=_points_and_wins,
        short_score=lambda place: str(place.score),
        empty=say("season.expired", years=SEASON_YEARS),
        notes=[None if public else note],
        controls=[
            *rows(page_buttons(page.number, page.pages, partial(control, "season", season.month))),
            *_onward(_about() if ends else _current(), _champions()),
        ],
        tallest=TALLEST,
    )


def empty(month: str, ends: int | None, last: Season | None, names: Names) -> Screen:
    return screen(
        say("season.heading", month=first_of(month)),
        say("season.empty", at=ends) if ends else say("season.was_empty"),
        _how() if ends else None,
        last_champion(last, names) if last else None,
        *_onward(_about() if ends else _current(), _champions() if last else None),
        accent=Accent.RESULT,
    )


def last_champion(season: Season, names: Names) -> str:
    return say("season.last_champion", month=first_of(season.month), name=names(season.leader))


def next_points(day_due: bool) -> str:
    return say("season.next.today" if day_due else "season.next.later")


def about(zone: str, own: Sources | None) -> Screen:
    return screen(
        say("season.about_heading"),
        say("season.about", zone=zone_name(zone)),
        _how(),
        say("season.own", tournaments=own.tournaments, weeks=own.weeks, days=own.days) if own else None,
        say("season.ties"),
        *rows([_current(), *map(menu.menu_button, (menu.WayOn.TODAYS_HAND, menu.WayOn.DEALS))]),
    )


def champions(past: Sequence[Season], number: int, names: Names, reader: PlayerId | None) -> Screen:
    number, pages = nearest_page(number, len(past))
    listed = past[number * PAGE_SIZE :][:PAGE_SIZE]
    choices = tuple(
        Choice(say("season.champions.choice", month=first_of(one.month)), one.month) for one in listed
    )

    def row(season: Season, names: Names) -> str:
        key = "season.champions.own_row" if season.leader == reader else "season.champions.row"
        return say(key, month=first_of(season.month), name=names(season.leader), points=season.points)

    def shown(names: Names) -> Screen:
        return screen(
            say("season.champions.heading"),
            lines(*(row(one, names) for one in listed)) or say("season.champions.empty"),
            Menu(say("season.champions.menu"), control("season-of"), choices) if choices else None,
            *rows(page_buttons(number, pages, partial(control, "champions"))),
            *rows([_current()]),
            accent=Accent.RESULT,
        )

    return first_within(TALLEST, map(shown, (names, names.brief())))


def result(season: Season, page: Page, names: Names) -> Screen:
    return screen(
        say("season.result.heading", month=first_of(season.month)),
        _champion(season, names),
        lines(*(leaderboard_row(one, names, _points_and_wins) for one in page.places[:PLACES_IN_RESULT])),
        say("season.result.next"),
        *rows(
            [
                Button(say("season.result.table"), result_control(season)),
                stop_posts_button(),
                copy_post_button(Period.MONTH, season.month),
            ]
        ),
        accent=Accent.RESULT,
    )


def result_control(season: Season) -> Control:
    """Its last argument sets it apart from every other message's, so that the result can be found again."""
    return control("season", season.month, 0, season.tournaments)


def stop_posts_button() -> Button:
    return Button(say("season.posts.stop"), control("post-results", 0))


def posts_changed(on: bool) -> Screen:
    undo = stop_posts_button() if on else Button(say("season.posts.start"), control("post-results", 1))
    return screen(
        say("season.posts.on" if on else "season.posts.off"), *rows([undo, menu.menu_button(menu.WayOn.HOME)])
    )


def _how() -> str:
    return say("season.how", people=FEWEST_FOR_POINTS, days=MOST_IN_A_WEEK)


def _running(season: Season, ends: int) -> str:
    if season.only_tournaments:
        return say("season.running", count=season.tournaments, at=ends)
    return say("season.ends", at=ends)


def _points_and_wins(place: Place) -> str:
    return (
        say("season.with_wins", points=place.score, wins=place.detail) if place.detail else str(place.score)
    )


def _champion(season: Season, names: Names) -> str:
    if not season.only_tournaments:
        return say("season.won", name=names(season.leader), count=season.points)
    points = say("season.points", count=season.points)
    return say("season.over", name=names(season.leader), points=points, count=season.tournaments)


def _onward(*buttons: Button | None) -> list[Block]:
    daily_hand = Button(say("leaderboards.daily_hand"), control("puzzle-board"))
    last_week = Button(say("week.button.last"), control("week-last"))
    return [other_boards(), *rows([*buttons, last_week, daily_hand, menu.menu_button(menu.WayOn.HOME)])]


def _about() -> Button:
    return Button(say("season.button.about"), control("season-about"))


def _current() -> Button:
    return Button(say("season.button.current"), control("season-now"))


def _champions() -> Button:
    return Button(say("season.button.champions"), control("champions", 0))
