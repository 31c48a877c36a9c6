"""Before the first deal, and after the tenth."""

from collections.abc import Sequence

from bot.deals.wording import DealsVerb, for_week, one_deal, total
from bot.onion.screens.scorecard import scorecard
from bot.ui.controls import control
from bot.ui.height import PHONE, first_within
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import Names
from bot.ui.refusals import refusal_text
from bot.ui.screens import Accent, Button, Image, Screen, Tone, countdown, lines, rows, screen
from bot.ui.text import say
from data.deals.entries import Entry
from data.deals.mode import DealsProgress
from data.deals.standing import Standing
from engine.refusal import Refusal
from engine.weekly import DEALS

LEADERS = 5
MOST_BESIDE = 3
"""How many others a page of the comparison has room for, if their names are short."""


def opening(standing: Standing) -> Screen:
    assert standing.week is not None
    begin = Button(say("deals.button.begin"), control(DealsVerb.BEGIN), Tone.MAIN)
    return screen(
        lines(say("deals.opening.heading"), say("deals.opening.what")),
        say("deals.opening.for_chips" if standing.week.gambling else "deals.opening.for_rounds"),
        lines(say("deals.opening.one_go", when=countdown(standing.ends)), say("deals.opening.small_print")),
        *rows([begin, menu_button(WayOn.LEARN), menu_button(WayOn.HOME)]),
        accent=Accent.FELT,
    )


def barred(standing: Standing) -> Screen:
    assert standing.barred is not None
    return screen(
        lines(say("deals.opening.heading"), refusal_text(Refusal(standing.barred))),
        say("deals.next_week", when=countdown(standing.ends)),
        *rows(map(menu_button, (WayOn.PLAY_NOW, WayOn.TODAYS_HAND, WayOn.HOME))),
    )


def result(mine: DealsProgress, leaders: Sequence[Entry], names: Names, ends: int | None) -> Screen:
    """`ends` is None once the week is over."""
    assert mine.place is not None
    monday, (place, placed) = mine.entry.monday, mine.place
    picture = _picture(mine, names, say("deals.result.place", place=place, placed=placed))
    totals = [one.total for one in leaders]
    places = [(totals.index(one.total) + 1, one) for one in leaders]
    if mine.entry.player not in (one.player for one in leaders):
        places.append((place, mine.entry))

    def made(names: Names) -> Screen:
        return screen(
            lines(
                say("deals.result.heading" if ends else "deals.result.final", place=place, placed=placed),
                None if picture else say("deals.result.before_quill"),
            ),
            picture,
            lines(*(_placed(at, one, mine, names) for at, one in places))
            if placed > 1 or not picture
            else None,
            say("deals.result.ends", when=countdown(ends)) if ends else None,
            *rows(
                [
                    Button(say("deals.button.compare"), for_week(DealsVerb.COMPARE, monday, 0), Tone.MAIN),
                    None
                    if mine.entry.shared
                    else Button(say("deals.button.share"), for_week(DealsVerb.SHARE, monday)),
                    menu_button(WayOn.STANDINGS),
                    menu_button(WayOn.HOME),
                ]
            ),
            accent=Accent.RESULT,
        )

    return first_within(PHONE, map(made, (names, names.brief())))


def _placed(place: int, entry: Entry, mine: DealsProgress, names: Names) -> str:
    key = "deals.result.own_line" if entry.player == mine.entry.player else "deals.result.line"
    return say(key, place=place, name=names(entry.player), total=total(entry.total, mine.for_chips))


def _picture(mine: DealsProgress, names: Names, place: str = "") -> Image | None:
    if len(mine.quill) < DEALS:
        return None
    entry, quills = mine.entry, sum(mine.quill)
    return scorecard(
        say("deals.week", monday=entry.monday),
        names.plain(entry.player),
        total(entry.total, mine.for_chips),
        total(quills, mine.for_chips),
        entry.total - quills,
        place,
    )


def comparison(
    mine: DealsProgress, others: Sequence[tuple[int, Entry]], names: Names, *, first: bool
) -> Screen:
    """Each of `others` comes with where a page that begins with them would start."""
    monday, brief = mine.entry.monday, names.brief()

    def made(count: int) -> Screen:
        beside, rest = [entry for _, entry in others[:count]], others[count:]
        more = Button(
            say("deals.button.others"), for_week(DealsVerb.COMPARE, monday, rest[0][0] if rest else 0)
        )
        back = Button(say("deals.button.result"), for_week(DealsVerb.RESULT, monday))
        return screen(
            lines(say("deals.compare.heading"), None if others or not first else say("deals.compare.alone")),
            lines(*(_deal(number, mine, beside, brief) for number in range(DEALS))),
            *rows([more.as_main() if rest or not first else None, back, menu_button(WayOn.HOME)]),
            accent=Accent.RESULT,
        )

    return first_within(PHONE, map(made, range(MOST_BESIDE, 0, -1)))


def _deal(number: int, mine: DealsProgress, others: Sequence[Entry], names: Names) -> str:
    def scored(name: str, scores: Sequence[int]) -> str:
        return say("deals.compare.other", name=name, score=one_deal(scores[number], mine.for_chips))

    quills = [scored(say("computers.name.quill"), mine.quill)] if number < len(mine.quill) else []
    yours = say("deals.compare.you", score=one_deal(mine.entry.scores[number], mine.for_chips))
    theirs = " · ".join(scored(names(one.player), one.scores) for one in others)
    return lines(
        say("deals.compare.deal", number=number + 1, scores=" · ".join([yours, *quills])),
        f"-# {theirs}" if theirs else None,
    )


def shared(mine: DealsProgress, names: Names, *, words: bool) -> Screen:
    """Public. It leaves out their place, which would tell of others' scores."""
    quills = say("deals.share.quills", total=total(sum(mine.quill), mine.for_chips))
    return screen(
        lines(
            say("deals.share.public", name=names(mine.entry.player), result=shareable(mine)),
            quills if words and len(mine.quill) == DEALS else None,
        ),
        None if words else _picture(mine, names),
        *rows([menu_button(WayOn.DEALS, Tone.MAIN)]),
        accent=Accent.RESULT,
    )


def shareable(mine: DealsProgress) -> str:
    return say("deals.share.result", monday=mine.entry.monday, total=total(mine.entry.total, mine.for_chips))
