"""Opening a table: a new one or a rematch."""

from collections.abc import Iterable
from functools import partial

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.onion import choices
from bot.onion.handlers import overflow, practice, requests, seats
from bot.onion.handlers.requests import AtTable
from bot.onion.screens.scene import scene_for
from bot.onion.screens.seats import join_button, where_hands_come
from bot.onion.screens.terms import amounts
from bot.onion.terms import Terms
from bot.tables.deadlines import read_turn_time
from bot.tables.live import LiveTable
from bot.tables.opening import check_channel, check_listed, open_table, server_settings
from bot.tables.requests import handle_at
from bot.tables.running import RunningTables
from bot.ui.controls import Control, unknown_control
from bot.ui.refusals import BotReason, refusal_text
from bot.ui.screens import Screen, lines
from bot.ui.text import say
from data import tables as stored
from data.ids import TableId
from data.modes import ForWallets, Practice
from data.servers import ServerSettings
from data.table_record import TableOptions, TableRecord
from data.tournaments.mode import in_tournament
from engine.refusal import Reason, Refusal
from engine.rules import MAX_PLAYERS
from engine.table import seating
from engine.table.game import ONION
from engine.table.state import Table
from engine.values import PlayerId, is_computer


async def start(
    request: Request,
    tables: RunningTables,
    preset: str | None,
    stake: str | None,
    limit: str | None,
    purse: str | None,
    turn: str | None,
    rounds: int | None,
) -> None:
    request.require_server()
    settings = await server_settings(request)
    rules = settings.rules if preset is None else choices.with_preset(settings.rules, preset)
    options = TableOptions() if turn is None else TableOptions(read_turn_time(turn))
    terms = Terms(choices.with_money(rules, stake, limit, purse), options, rounds)
    if taken_by := await _open(request, tables, settings, terms, ()):
        chosen = any((preset, stake, limit, purse, turn, rounds)) or not taken_by.record.mode.wallets
        await request.reply(await _busy(request, tables, taken_by, terms if chosen else None))


async def rematch(tables: RunningTables, request: Request, pressed: Control) -> None:
    """The same terms and computers. People join for themselves, since joining is agreeing to DMs."""
    async with request.db.read() as session:
        old = await stored.find(session, TableId(pressed.number(0)))
    if old is None:
        raise Refusal(Reason.TABLE_CLOSED)
    if isinstance(old, TableRecord):
        old.mode.check_has_host()
    if isinstance(old, TableRecord) and old.game == ONION and isinstance(old.mode, Practice):
        await practice.again(request, tables, old.table)
        return
    if not isinstance(old, TableRecord) or old.game != ONION or not request.is_in(old.server_id):
        raise unknown_control()
    computers = [member.player for member in old.table.members if is_computer(member.player)]
    terms, settings = Terms.of(old), await server_settings(request)

    async def take_a_seat(at_table: AtTable) -> None:
        table = at_table.live.table
        await seats.sit_down(at_table, None if table.rules.dearer_than(terms.rules) else table.terms)

    if taken_by := await _open(request, tables, settings, terms, computers[: MAX_PLAYERS - 1]):
        await handle_at(request, tables, taken_by, take_a_seat)


async def _open(
    request: Request,
    tables: RunningTables,
    settings: ServerSettings,
    terms: Terms,
    computers: Iterable[PlayerId],
) -> LiveTable[Table] | None:
    """Open a table and say so, or else return the one that has the channel."""
    service, banned, terms = tables.service, terms.why_not_allowed(settings), terms.allowed_by(settings)
    check_listed(request, settings)
    check_channel(request)
    if taken_by := service.in_channel(request.channel_id, ONION):
        return taken_by
    table = terms.table(await requests.new_host(request, terms.rules))
    for computer in computers:
        table = seating.join(table, computer)
    try:
        live = await open_table(request, tables, ONION, terms.options, table, ForWallets())
    except Refusal as refusal:
        if refusal.reason is not BotReason.CHANNEL_TAKEN:
            raise
        return service.require_in(request.channel_id, ONION)
    if live:
        await request.reply(
            lines(say("lobby.done.opened"), banned, where_hands_come(live.players[table.host]))
        )
    else:
        await request.reply(say("notices.turned_away"))
    return None


async def _busy(
    request: Request, tables: RunningTables, live: LiveTable[Table], terms: Terms | None
) -> Screen:
    """A seat here, or a table in a thread: on the terms asked for, or else on this table's."""
    scene = scene_for(tables.of(live).updates.snapshot, None)
    joinable = not (live.seats(request.user_id) or live.table.ending or in_tournament(live.record.mode))
    price = amounts(live.table.rules) if joinable else ""
    why = lines(refusal_text(Refusal(BotReason.CHANNEL_TAKEN)), price and f"-# {price}")
    join = join_button(scene, label=say("lobby.button.join_here")) if joinable else None
    return await overflow.offer(request, tables.service, why, terms or Terms.of(live.record), otherwise=join)


def handlers(tables: RunningTables) -> Handlers:
    return {"rematch": partial(rematch, tables)}
