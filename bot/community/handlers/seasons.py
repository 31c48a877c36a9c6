"""`/cmo season`, which is also the first page of Standings."""

from dataclasses import replace

from bot.community.handlers.people import moderator_order, names_of, reader
from bot.community.screens import season as screens
from bot.community.screens.week import WINNERS_NAMED, last_winner
from bot.discord_io.long_reads import long_read
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.ui.controls import Control, control, unknown_control
from bot.ui.menu import WayOn
from bot.ui.text import in_language
from data import resets, servers
from data.moderation import actions
from data.records import calendar, play_days, seasons, weeks
from data.records.calendar import midnight
from data.records.seasons import first_of, month_after, month_of


async def show(request: Request, month: str | None = None, number: int = 0, public: bool = False) -> None:
    me = await reader(request)
    me, server_id = None if public else me, request.server_id
    with in_language(await request.language_for(public=public)):
        async with long_read(request) as session:
            today = await calendar.today(session, server_id, now())
            this_month, ends = month_of(today.date), None
            month = min(month or this_month, this_month)
            if month == this_month:
                zone = (await servers.settings(session, server_id)).zone
                ends = max(today.ends, midnight(month_after(month), zone))
            if season := await seasons.find(session, server_id, month):
                page = await seasons.page(session, server_id, season, number, me)
                names = await names_of(session, {season.leader, *page.players})
                day_due = me is None or await play_days.is_due(session, me, today.date)
                shown = screens.table(season, page, names, ends, public=public, day_due=day_due)
            else:
                last = await seasons.last_before(session, server_id, this_month)
                shown = screens.empty(
                    month, ends, last, await names_of(session, [last.leader] if last else [])
                )
    await request.turn_to(shown, public=public)


async def show_typed(request: Request, public: bool) -> None:
    request.control = control(WayOn.STANDINGS)
    await show(request, public=public)


async def last_results(request: Request) -> list[str]:
    """The last week's and the last season's, as lines for Home."""
    async with request.db.read() as session:
        today = await calendar.today(session, request.server_id, now())
        week = await weeks.last_before(session, request.server_id)
        season = await seasons.last_before(session, request.server_id, month_of(today.date))
        winners = await weeks.first_placed(session, request.server_id, week, WINNERS_NAMED) if week else []
        names = await names_of(session, [*winners, season.leader if season else None])
    return [
        *([last_winner(week, winners, names.brief())] if week else ()),
        *([screens.last_champion(season, names.brief())] if season else ()),
    ]


async def show_current(request: Request, _: Control) -> None:
    await show(request)


async def turn_page(request: Request, pressed: Control) -> None:
    await show(request, _read_month(pressed.text(0)), pressed.number(1))


async def choose(request: Request, _: Control) -> None:
    await show(request, _read_month("".join(request.values)))


async def show_champions(request: Request, pressed: Control) -> None:
    me = await reader(request)
    async with long_read(request) as session:
        today = await calendar.today(session, request.server_id, now())
        past = await seasons.before(session, request.server_id, month_of(today.date))
        names = await names_of(session, (season.leader for season in past))
    await request.turn_to(screens.champions(past, pressed.number(0), names, me))


async def explain(request: Request, _: Control) -> None:
    me = await reader(request)
    async with request.db.read() as session:
        zone = (await servers.settings(session, request.server_id)).zone
        month = month_of((await calendar.today(session, request.server_id, now())).date)
        await resets.check_none(session, request.server_id)
        own = await seasons.sources(session, request.server_id, month, me) if me else None
    await request.turn_to(screens.about(zone, own))


async def set_posting(request: Request, pressed: Control) -> None:
    order, on = await moderator_order(request), bool(pressed.number(0))
    async with request.db.write() as session:
        old = await servers.settings(session, request.server_id)
        await actions.change_settings(session, order, replace(old, results=on))
    await request.turn_to(screens.posts_changed(on))


def _read_month(text: str) -> str:
    try:
        return month_of(first_of(text))
    except ValueError:
        raise unknown_control() from None


HANDLERS: Handlers = {
    WayOn.STANDINGS: show_current,
    "season": turn_page,
    "season-now": show_current,
    "season-of": choose,
    "season-about": explain,
    "champions": show_champions,
    "post-results": set_posting,
}
