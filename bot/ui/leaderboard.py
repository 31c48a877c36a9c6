"""The screen that every leaderboard shares."""

from collections.abc import Callable, Iterable, Sequence

from bot.ui.controls import Control
from bot.ui.height import first_within
from bot.ui.names import Names
from bot.ui.screens import Accent, Block, Button, Screen, lines, screen
from bot.ui.text import say
from data.records.ranking import Page, Place

Score = Callable[[Place], str]


def leaderboard(
    page: Page,
    names: Names,
    *,
    heading: Callable[[Names], str],
    score: Score,
    short_score: Score | None = None,
    empty: str,
    notes: Iterable[str | None],
    controls: Sequence[Block | None],
    tallest: int,
) -> Screen:
    """If it would be too tall, its names are cut short and it uses `short_score`."""
    of_pages = say("leaderboards.page", page=page.number + 1, pages=page.pages) if page.pages > 1 else None
    small_print = lines(*notes, of_pages)

    def shown(names: Names, score: Score) -> Screen:
        def row(place: Place) -> str:
            return leaderboard_row(place, names, score, own=place == page.own)

        return screen(
            heading(names),
            lines(*map(row, page.places)) or empty,
            row(page.own) if page.own and page.own not in page.places else None,
            small_print,
            *controls,
            accent=Accent.RESULT,
        )

    return first_within(tallest, map(shown, (names, names.brief()), (score, short_score or score)))


def leaderboard_row(place: Place, names: Names, score: Score, *, own: bool = False) -> str:
    key = "leaderboards.own_row" if own else "leaderboards.row"
    return say(key, rank=place.rank, name=names(place.player), score=score(place))


def page_buttons(number: int, pages: int, turn_to: Callable[[int], Control]) -> list[Button]:
    """Previous and Next, if there is more than one page."""
    return [
        Button(say(label), turn_to(other), disabled=not 0 <= other < pages)
        for label, other in (("leaderboards.previous", number - 1), ("leaderboards.next", number + 1))
        if pages > 1
    ]
