"""Me, and the records that `/cmo stats` opens."""

import discord
from msgspec import structs

from bot.community.handlers.people import named, names_of, reader
from bot.community.screens import profile
from bot.community.screens.stats import RECORDS, stats
from bot.discord_io.long_reads import long_read
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.ui.controls import Control, control, unknown_control
from bot.ui.menu import WayOn, leading_on
from bot.ui.names import inert, plain
from bot.ui.screens import screen
from bot.ui.text import in_language, say
from data import ladder, players
from data.database import Session
from data.deals import standing
from data.economy import allowances, in_play, statements, wealth
from data.ids import ServerId
from data.onion import careers
from data.puzzles import records
from data.records import calendar, play_days, ratings, seasons
from data.records.ranking import Place
from engine.boards.games import BOARD_GAMES
from engine.values import PlayerId

ENTRIES_CHARTED = 400


async def show(request: Request, _: Control) -> None:
    me, found = await reader(request), profile.Profile()
    if me is not None:
        async with long_read(request) as session:
            found = await _profile(session, request.server_id, me)
    async with request.db.read() as session:
        week = await standing.of(session, request.server_id, request.user_id, now())
        climb = await ladder.of(session, request.user_id)
        found = structs.replace(found, deals=week.progress, deals_barred=bool(week.barred), ladder=climb)
    await request.turn_to(profile.profile(inert(plain(request.name)), found))


async def _profile(session: Session, server_id: ServerId, me: PlayerId) -> profile.Profile:
    return profile.Profile(
        wallet=await statements.statement(session, server_id, me, 0),
        daily_due=await allowances.is_daily_due(session, server_id, me, now()),
        career=await careers.of(session, server_id, me),
        boards=await ratings.by_game(session, server_id, BOARD_GAMES, me),
        daily_hands=await records.of(session, server_id, me, now()),
        season=await _season_place(session, server_id, me),
        day_due=await play_days.is_due(session, me, (await calendar.today(session, server_id, now())).date),
    )


async def _season_place(session: Session, server_id: ServerId, me: PlayerId) -> Place | None:
    month = seasons.month_of((await calendar.today(session, server_id, now())).date)
    season = await seasons.find(session, server_id, month)
    return (await seasons.page(session, server_id, season, 0, me)).own if season else None


async def show_stats(request: Request, member: discord.abc.User | None = None, public: bool = False) -> None:
    own = member is None or member.id == request.user_id
    request.control = control(RECORDS) if own else None
    me = await reader(request)
    player = me if member is None else await named(request, member)
    if player is None:
        stranger = screen(say("stats.stranger.you" if own else "stats.stranger.they"))
        await request.turn_to(leading_on(stranger, WayOn.FIND, WayOn.ME))
        return
    await _show_stats_of(request, player, public=public)


async def _turn_page(request: Request, pressed: Control) -> None:
    if not pressed.args:
        await show_stats(request)
        return
    player = PlayerId(pressed.number(0))
    async with request.db.read() as session:
        if not await players.belongs_to(session, request.server_id, player):
            raise unknown_control()
    await _show_stats_of(request, player, rest=bool(pressed.number(1)))


async def _show_stats_of(
    request: Request, player: PlayerId, *, public: bool = False, rest: bool = False
) -> None:
    async with long_read(request) as session:
        career = await careers.of(session, request.server_id, player)
        rated = await ratings.by_game(session, request.server_id, BOARD_GAMES, player)
        course = await wealth.course(session, request.server_id, player, ENTRIES_CHARTED, now())
        held = await in_play.total(session, request.server_id, player)
        names = await names_of(session, [player])
    with in_language(await request.language_for(public=public)):
        words = await request.wants_words()
        shown = stats(player, names(player), career, rated, course, held, words, public=public, rest=rest)
    await request.turn_to(shown, public=public)


HANDLERS: Handlers = {WayOn.ME: show, RECORDS: _turn_page}
