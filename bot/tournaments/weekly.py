"""A weekly night's regulars and their reminder, and the nights that have paused."""

import logging
from functools import partial

from bot.delivery.posts import Post, is_there, post_once
from bot.discord_io import errors, languages, sight
from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.request import Request
from bot.now import now
from bot.tables import opening
from bot.tables.deadlines import after, is_quiet
from bot.tournaments import admission
from bot.tournaments.entrants import RETRY_AFTER_REFUSAL
from bot.tournaments.parts import RECHECK_SECONDS, TournamentParts, a_few_at_a_time
from bot.tournaments.screens import notices
from bot.tournaments.screens.common import Act, button, copy_control, stop_reminding, title
from bot.ui.controls import Control, read_server
from bot.ui.copies import for_mentioned, languages_of
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Button, Tone, rows, screen
from bot.ui.text import say
from data import players
from data.ids import ChannelId
from data.players import Player
from data.tournaments import regulars, steps, store
from data.tournaments.model import SIGNING_UP, Tournament, TournamentId
from engine.values import PlayerId

log = logging.getLogger(__name__)

LEAST_NOTICE = 60
"""Any later, a reminder would leave no time to sign up."""


async def paused_nights(request: Request, parts: TournamentParts) -> list[tuple[str, Button]]:
    """For Home: a line and a button for each weekly night that the caller organises, and could resume."""
    async with request.db.read() as session:
        paused = await store.resumable_by(session, request.server_id, request.user_id)
    return [
        (say("weekly.listed_paused", name=title(one)), button(one, Act.RESUME, Tone.MAIN))
        for one in paused
        if await sight.caller_sees(parts.api.pacer, request, one.plan.server_id, one.plan.channel_id)
        and await admission.is_allowed(parts, one.plan)
    ]


async def ask_for_reminders(request: Request, tournament: Tournament) -> None:
    await opening.check_not_being_erased(request)
    me = (await request.player()).id
    async with request.db.write() as session:
        await regulars.add(session, (await steps.unfinished(session, tournament.id)).tournament, me, now())
    said = say("weekly.will_remind", name=title(tournament), channel=tournament.plan.channel_id)
    stop = Button(say("weekly.stop"), stop_reminding(tournament))
    await request.reply(screen(said, *rows([stop, menu_button(WayOn.HOME)])))


async def stop_reminders(request: Request, pressed: Control) -> None:
    server_id, channel_id = request.server_id, ChannelId(read_server(pressed.text(0)))
    async with request.db.write() as session:
        await regulars.remove(session, server_id, channel_id, request.user_id)
    await request.turn_to(screen(say("weekly.stopped"), *rows([menu_button(WayOn.HOME)])))


async def remind(parts: TournamentParts, tournament_id: TournamentId) -> float | None:
    """Mentions the regulars who are due their one reminder. Returns when to look again."""
    async with parts.db.read() as session:
        tournament = await store.find(session, tournament_id)
        if not (tournament and tournament.weekly and tournament.starts_at) or tournament.phase != SIGNING_UP:
            return None
        if now() < (due := tournament.starts_at - regulars.NOTICE):
            return due
        tried = await regulars.unreminded(session, tournament_id)
        people = await players.by_ids(session, tried)
    if not people or now() > tournament.starts_at - LEAST_NOTICE:
        return None
    if not parts.outages.can_hear(tournament.plan.server_id):
        return now() + RECHECK_SECONDS
    if not await admission.is_allowed(parts, tournament.plan):
        return None
    # A try that may have arrived is settled first, for the same people and under the same name.
    tried_at = min(filter(None, tried.values()), default=None)
    try:
        if tried_at and await is_there(parts.api, parts.db, _post(tournament, tried_at)):
            await _note(parts, tournament, [one for one in tried if tried[one] == tried_at], None)
            return now()
        awake = [one for one in people.values() if not is_quiet(now(), one.preferences.quiet)]
        if due_now := [one for one in awake if tried[one.id] == tried_at]:
            settled = await _mention(parts, tournament, due_now, tried_at or int(now()))
            return now() + (0 if settled else RETRY_AFTER_REFUSAL)
    except DISCORD_FAILURES as error:
        log.warning("Tournament %d: a reminder was not delivered: %s", tournament_id, errors.describe(error))
        return now() + (RECHECK_SECONDS if errors.is_outage(error) else RETRY_AFTER_REFUSAL)
    if tried_at:
        # It never arrived, and its people have fallen quiet since. They go without, and hold up no one else.
        await _note(parts, tournament, [one for one in tried if tried[one] == tried_at], None)
        return now()
    return min(after(now(), 1, one.preferences.quiet) for one in people.values())


async def _mention(parts: TournamentParts, tournament: Tournament, due: list[Player], tried_at: int) -> bool:
    """False if some must wait, because Discord could not say whether they see the channel."""
    api, plan = parts.api, tournament.plan
    progress, guild = await parts.progress(tournament.id), api.guild(plan.server_id)
    # An entrant has a reminder of their own, just before the start.
    entrants = progress.places if progress and tournament.reminded is not None else {}

    async def wanted(one: Player) -> bool | None:
        if one.discord_id is None or (one.id in entrants and one.preferences.reminders):
            return False
        return await sight.user_can_see(api.pacer, guild, one.discord_id, plan.channel_id)

    answers = list(zip(due, await a_few_at_a_time(wanted, due), strict=True))
    settled = [one.id for one, answer in answers if answer is not None]
    if users := [one.discord_id for one, answer in answers if answer and one.discord_id]:
        await _note(parts, tournament, settled, tried_at)
        post, language = _post(tournament, tried_at), await languages.of_server(parts.db, plan.server_id)
        make = partial(notices.weekly_reminder, tournament, users, tried_at)
        copy = copy_control(tournament, with_stop=True)
        await post_once(api, post, language, partial(for_mentioned, make, languages_of(due), copy))
    await _note(parts, tournament, settled, None)
    return len(settled) == len(due)


def _post(tournament: Tournament, tried_at: int) -> Post:
    plan = tournament.plan
    return Post(plan.server_id, plan.channel_id, stop_reminding(tournament, tried_at), tried_at, tried_at)


async def _note(
    parts: TournamentParts, tournament: Tournament, people: list[PlayerId], tried_at: int | None
) -> None:
    async with parts.db.write() as session:
        await regulars.note(session, tournament.id, people, tried_at=tried_at)
