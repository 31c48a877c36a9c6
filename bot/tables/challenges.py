"""What challenges share in every game: who may be challenged, the notice, and refusing them all.

How often someone may ask is in `data.challenges`, which every new table must pass whatever is asked here.
"""

from functools import partial
from typing import Any

import discord

from bot.discord_io import sight
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.tables.live import AnyTable
from bot.tables.own_games import at_tables
from bot.tables.running import RunningTables
from bot.tables.service import TableService
from bot.ui.controls import Control, control
from bot.ui.copies import Stop
from bot.ui.menu import WayOn, menu_button
from bot.ui.refusals import ChallengeReason
from bot.ui.screens import Button, Screen, rows, screen
from bot.ui.text import say
from data import challenges, players
from data.ids import ChannelId, UserId
from engine.game import Status
from engine.refusal import Refusal
from engine.values import PlayerId


async def guest_for(
    request: Request, tables: RunningTables, game: str, member: discord.abc.User, channel_id: ChannelId
) -> PlayerId:
    """The member's player, if the caller may challenge them in that channel. Ask before making a thread."""
    if member.id == request.user_id:
        raise Refusal(ChallengeReason.CHALLENGED_SELF)
    if member.bot:
        raise Refusal(ChallengeReason.CHALLENGED_BOT)
    if not isinstance(member, discord.Member):
        raise Refusal(ChallengeReason.CHALLENGED_OUTSIDER)
    await check_not_waiting(request, tables, game, UserId(member.id))
    if await sight.can_see(tables.api.pacer, member, channel_id) is False:
        raise Refusal(ChallengeReason.CHALLENGED_UNSEEING)
    await check_may_ask(request, UserId(member.id))
    async with request.db.write() as session:
        return (await players.register(session, request.server_id, UserId(member.id), member.display_name)).id


async def check_may_ask(request: Request, guest: UserId) -> None:
    async with request.db.read() as session:
        await challenges.check_may_ask(session, request.user_id, guest, now())


async def check_not_waiting(request: Request, tables: RunningTables, game: str, other: UserId | None) -> None:
    """Refuses if the two have a challenge at that game already. With no `other`, it is an open one."""
    for own in at_tables(tables, request.user_id, request.server_id, game):
        record = own.record
        pair = (record.table.host, challenges.challenged(record))
        between = [one and own.people[one].discord_id for one in pair]
        if record.table.status is not Status.LOBBY or set(between) != {request.user_id, other}:
            continue
        if await sight.caller_sees(tables.api.pacer, request, record.server_id, record.channel_id):
            theirs = between[0] == other
            reason = ChallengeReason.CHALLENGED_FIRST if theirs else ChallengeReason.CHALLENGE_WAITING
            raise Refusal(reason, name=f"<#{record.channel_id}>")


def summons(text: str, guest: UserId) -> Screen:
    """The one notice of a challenge. `text` mentions them."""
    return Stop.CHALLENGES.notice(text, pings=(guest,))


async def decline_all(service: TableService, user: UserId) -> None:
    """Every challenge that waits for them, in any game or server."""

    def decline(live: AnyTable, guest: PlayerId, table: Any) -> Any:
        # Once it has been accepted, to leave would be to lose.
        return live.rules.leave(table, guest) if challenges.awaited_guest(table) else table

    for live in service.naming(user):
        if (known := live.player_of(user)) and challenges.challenged(live.record) == known.id:
            await service.change(live, partial(decline, live, known.id))


async def _switch(service: TableService, request: Request, pressed: Control) -> None:
    """It is for whoever presses it."""
    wanted = pressed.text(0) == "on"
    async with request.db.write() as session:
        await players.change_preferences(session, request.user_id, challenges=wanted)
    if not wanted:
        await decline_all(service, request.user_id)
    undo = None if wanted else Button(say("challenges.allow"), control("challenges", "on"))
    done = say("challenges.allowed" if wanted else "challenges.stopped")
    await request.turn_to(screen(done, *rows([undo, menu_button(WayOn.HOME)])))


def handlers(service: TableService) -> Handlers:
    return {"challenges": partial(_switch, service)}
