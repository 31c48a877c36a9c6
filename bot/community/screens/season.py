"""A season's table, how points are earned, past champions, and the result that is posted."""

from collections.abc import Callable, Sequence

from bot.ui.controls import Control, control
from bot.ui.height import first_within
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Buttons, Choice, Menu, Screen, lines, rows, screen
from bot.ui.text import say
from bot.ui.zones import zone_name
from data.privacy.retention import SEASON_YEARS
from data.records.leaderboards import PAGE_SIZE
from data.records.season_boards import Page, Place, Season
from data.records.seasons import first_of
from engine.tournament.stages import FEWEST_FOR_POINTS
from engine.values import PlayerId

TALLEST = 600
PLACES_IN_RESULT = 5


def table(season: Season, page: Page, names: Names, ends: int | None, *, public: bool) -> Screen:
    """`ends` is None for a season that is over."""

    def shown(names: Names, *, wins: bool) -> Screen:
        absent = page.places and page.own is None and not public
        apart = page.own if page.own not in page.places else None
        return screen(
            lines(
                say("season.heading", month=first_of(season.month)),
                say("season.running", tournaments=_tournaments(season), at=ends)
                if ends
                else _champion(season, names),
            ),
            lines(*(_row(one, names, own=one == page.own, wins=wins) for one in page.places)),
            _row(apart, names, own=True, wins=wins) if apart else None,
            lines(
                None if page.places else say("season.expired", years=SEASON_YEARS),
                say("season.absent" if ends else "season.was_absent") if absent else None,
                say("leaderboards.page", page=page.number + 1, pages=page.pages) if page.pages > 1 else None,
            ),
            *_paging(page.number, page.pages, lambda number: control("season", season.month, number)),
            *rows([_about() if ends else _current(), _champions()]),
            accent=Accent.RESULT,
        )

    return first_within(TALLEST, (shown(names, wins=True), shown(names.brief(), wins=False)))


def empty(month: str, ends: int | None, last: Season | None, names: Names) -> Screen:
    return screen(
        say("season.heading", month=first_of(month)),
        say("season.empty", at=ends) if ends else say("season.was_empty"),
        say("season.how", people=FEWEST_FOR_POINTS) if ends else None,
        say("season.last_champion", month=first_of(last.month), name=names(last.leader)) if last else None,
        *rows([_about() if ends else _current(), _champions() if last else None]),
        accent=Accent.RESULT,
    )


def about(zone: str) -> Screen:
    return screen(
        say("season.about_heading"),
        say("season.about", zone=zone_name(zone)),
        say("season.how", people=FEWEST_FOR_POINTS),
        say("season.ties"),
        *rows([_current()]),
    )


def champions(past: Sequence[Season], number: int, names: Names, reader: PlayerId | None) -> Screen:
    pages = max(len(past) - 1, 0) // PAGE_SIZE + 1
    number = min(max(number, 0), pages - 1)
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
            *_paging(number, pages, lambda number: control("champions", number)),
            *rows([_current()]),
            accent=Accent.RESULT,
        )

    return first_within(TALLEST, map(shown, (names, names.brief())))


def result(season: Season, page: Page, names: Names) -> Screen:
    return screen(
        say("season.result.heading", month=first_of(season.month)),
        _champion(season, names),
        lines(*(_row(one, names, own=False, wins=True) for one in page.places[:PLACES_IN_RESULT])),
        say("season.result.next"),
        *rows([Button(say("season.result.table"), result_control(season))]),
        accent=Accent.RESULT,
    )


def result_control(season: Season) -> Control:
    """Its last argument sets it apart from every other message's, so that the result can be found again."""
    return control("season", season.month, 0, season.tournaments)


def _row(place: Place, names: Names, *, own: bool, wins: bool) -> str:
    score = (
        say("season.with_wins", points=place.points, wins=place.wins) if wins and place.wins else place.points
    )
    return say(
        "leaderboards.own_row" if own else "leaderboards.row",
        rank=place.rank,
        name=names(place.player),
        score=score,
    )


def _champion(season: Season, names: Names) -> str:
    points = say("season.points", count=season.points)
    return say("season.over", name=names(season.leader), points=points, tournaments=_tournaments(season))


def _tournaments(season: Season) -> str:
    return say("season.tournaments", count=season.tournaments)


def _paging(number: int, pages: int, turn_to: Callable[[int], Control]) -> Sequence[Buttons]:
    return rows(
        Button(say(label), turn_to(other), disabled=not 0 <= other < pages)
        for label, other in (("leaderboards.previous", number - 1), ("leaderboards.next", number + 1))
        if pages > 1
    )


def _about() -> Button:
    return Button(say("season.button.about"), control("season-about"))


def _current() -> Button:
    return Button(say("season.button.current"), control("season-now"))


def _champions() -> Button:
    return Button(say("season.button.champions"), control("champions", 0))
