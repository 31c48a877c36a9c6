"""Opening the weekly deals, and looking back at them. They are played with the card game's own handlers."""

from random import Random

from bot.deals import screens
from bot.deals.wording import DealsVerb, week_in
from bot.discord_io.long_reads import long_read
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.scheduler import Job
from bot.tables.opening import check_not_being_erased, open_private
from bot.tables.private import NewGame
from bot.tables.running import RunningTables
from bot.ui.controls import Control
from bot.ui.menu import WayOn
from bot.ui.names import Names
from bot.ui.text import in_language, say
from data import players
from data.database import Session
from data.deals import entries, standing, weeks
from data.deals.entries import DealsReason, Entry
from data.deals.mode import WeeklyDeals, progress
from data.deals.standing import Standing
from data.table_record import Private, TableOptions, TableRecord
from engine import weekly
from engine.game import Status
from engine.refusal import Refusal
from engine.table.game import ONION
from engine.table.state import Table

SEED_BITS = 63
"""All that SQLite's integers hold."""


class Deals:
    def __init__(self, tables: RunningTables, quill: Job, rng: Random) -> None:
        self._tables = tables
        self._quill = quill
        self._rng = rng

    @property
    def handlers(self) -> Handlers:
        return {
            WayOn.DEALS: self._open,
            DealsVerb.BEGIN: self._play,
            DealsVerb.RESULT: _result,
            DealsVerb.COMPARE: _compare,
            DealsVerb.SHARE: _share,
        }

    async def _open(self, request: Request, pressed: Control) -> None:
        found = await standing_of(request)
        if found.barred:
            await request.turn_to(screens.barred(found))
        elif found.progress is None:
            # Dealt now, so that Quill has a start on them.
            await request.turn_to(screens.opening(await self._dealt(request, found)))
        elif found.progress.place:
            await _show_result(request, found.progress.entry)
        else:
            await self._play(request, pressed)

    async def _dealt(self, request: Request, found: Standing) -> Standing:
        week = found.week
        if week and (week.begun or week.gambling == found.chips_allowed):
            return found
        new = weekly.contest(self._rng.getrandbits(SEED_BITS), gambling=found.chips_allowed)
        async with request.db.write() as session:
            await weeks.keep(session, request.server_id, found.monday, new)
            found = await standing.of(session, request.server_id, request.user_id, request.received_at)
        self._quill.wake()
        return found

    async def _play(self, request: Request, _: Control) -> None:
        await self._dealt(request, await standing_of(request))
        await check_not_being_erased(request)
        async with request.db.write() as session:
            entry, contest = await standing.sit_down(
                session, request.server_id, request.user_id, request.name, request.received_at
            )
        if entry.finished:
            await _show_result(request, entry)
            return
        mode = WeeklyDeals(entry.monday)

        def gives_way(old: TableRecord[Table]) -> bool:
            return old.mode != mode or old.table.status is Status.LOBBY

        new = NewGame(
            ONION,
            mode,
            lambda owner: contest.table(owner, entry.scores),
            TableOptions(hints=False),
            Private(request.server_id),
        )
        if old := await open_private(request, self._tables, new, gives_way):
            await self._tables.show_private(request, old)


async def standing_of(request: Request) -> Standing:
    """As of the request's arrival, so that all of it is about one week."""
    async with request.db.read() as session:
        return await standing.of(session, request.server_id, request.user_id, request.received_at)


async def _finished(request: Request, session: Session, pressed: Control) -> Entry:
    """The caller's own go at the week that the control names. Nothing of others' is shown before its end."""
    player = await players.find(session, request.server_id, request.user_id)
    entry = player and await entries.find(session, player.id, week_in(pressed))
    if not (entry and entry.finished):
        raise Refusal(DealsReason.DEALS_NOT_FINISHED)
    return entry


async def _result(request: Request, pressed: Control) -> None:
    async with request.db.read() as session:
        entry = await _finished(request, session, pressed)
    await _show_result(request, entry)


async def _show_result(request: Request, entry: Entry) -> None:
    async with long_read(request) as session:
        mine = await progress(session, entry)
        leaders = await entries.finishers(session, entry.server_id, entry.monday, screens.LEADERS)
        people = await players.by_ids(session, {one.player for one in (entry, *leaders)})
        monday, ends = await weeks.this_week(session, entry.server_id, now())
    await request.turn_to(
        screens.result(mine, leaders, Names(people), ends if monday == entry.monday else None)
    )


async def _compare(request: Request, pressed: Control) -> None:
    start = max(pressed.number(1), 0)
    async with long_read(request) as session:
        entry = await _finished(request, session, pressed)
        mine = await progress(session, entry)
        # One of them may be the caller, and one more shows whether there is another page.
        found = await entries.finishers(
            session, entry.server_id, entry.monday, screens.MOST_BESIDE + 2, start
        )
        others = [(at, one) for at, one in enumerate(found, start) if one.player != entry.player]
        people = await players.by_ids(session, [one.player for _, one in others])
    await request.turn_to(screens.comparison(mine, others, Names(people), first=not start))


async def _share(request: Request, pressed: Control) -> None:
    """In the channel once, if they may post there themselves, and otherwise as text to copy."""
    async with request.db.write() as session:
        entry = await _finished(request, session, pressed)
        mine = await progress(session, entry)
        await players.rename(session, entry.player, request.name)
        people = await players.by_ids(session, [entry.player])
        first = request.may_post and await entries.note_shared(session, entry)
    if first:
        with in_language(await request.language_for(public=True)):
            shown = screens.shared(mine, Names(people), words=await request.wants_words())
        await request.reply(shown, public=True)
    else:
        key = "puzzle.share.again" if request.may_post else "puzzle.share.not_here"
        await request.reply(say(key, result=screens.shareable(mine)))
