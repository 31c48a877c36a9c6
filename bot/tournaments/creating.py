"""`/cmo tournament create`."""

from dataclasses import replace
from enum import StrEnum, auto

from bot.discord_io import threads
from bot.discord_io.request import Request
from bot.now import now
from bot.tables import opening
from bot.tournaments.screens.common import when
from bot.tournaments.service import Tournaments
from bot.tournaments.start_time import StartReason, read_start, without_every
from bot.ui.names import one_line
from bot.ui.screens import lines
from bot.ui.text import say
from data.tournaments import steps
from data.tournaments.model import Plan
from engine.refusal import Refusal
from engine.rules import MAX_PLAYERS, PRESETS
from engine.tournament import stages

LONGEST_NAME = 40
USUAL_PRESET = "brisk"


class CreateReason(StrEnum):
    MAY_NOT_ORGANISE = auto()
    BAD_TOURNAMENT_NAME = auto()


async def create(
    request: Request,
    tournaments: Tournaments,
    name: str,
    start: str | None,
    weekly: bool,
    preset: str,
    rounds: int,
) -> None:
    request.require_server()
    settings = await opening.server_settings(request)
    if not (
        settings.open_tournaments or request.is_moderator or request.interaction.permissions.manage_events
    ):
        raise Refusal(CreateReason.MAY_NOT_ORGANISE)
    opening.check_listed(request, settings)
    opening.check_channel(request)
    await opening.check_not_being_erased(request)
    if not 0 < len(name := one_line(name)) <= LONGEST_NAME:
        raise Refusal(CreateReason.BAD_TOURNAMENT_NAME, count=LONGEST_NAME)
    if start and (repeated := without_every(start)):
        start, weekly = repeated, True
    if weekly and start is None:
        raise Refusal(StartReason.WEEKLY_NEEDS_A_START)
    starts = None if start is None else await read_start(start, settings.zone, now())
    rules = PRESETS[preset]
    rules = replace(rules, capped_bids=True, gambling=rules.gambling and not settings.non_gambling_only)
    one_table = _why_only_one_table(request)
    capacity = MAX_PLAYERS if one_table else stages.MOST_ENTRANTS
    organiser = (await request.player()).id
    plan = Plan(request.server_id, request.channel_id, organiser, name, rules, rounds, capacity)
    async with request.db.write() as session:
        made = await steps.create(session, plan, starts, weekly=weekly, now=now())
    tournaments.wake(made)
    await request.reply(
        lines(
            say("tournaments.created.at", when=when(starts.timestamp()), zone=settings.zone)
            if starts
            else say("tournaments.created.waiting"),
            one_table,
            None
            if request.interaction.app_permissions.attach_files
            else say("tournaments.created.no_picture"),
        )
    )


def _why_only_one_table(request: Request) -> str:
    try:
        threads.parent_for(request)
    except Refusal as refusal:
        key = "tournaments.created.lacking" if refusal.name else "tournaments.created.no_threads"
        return say(key, permissions=refusal.name, count=MAX_PLAYERS)
    return ""
