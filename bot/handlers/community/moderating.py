"""`/cmo-admin adjust`, `void` and `reset`, which ask first, and `/cmo-admin log`."""

from contextlib import suppress
from dataclasses import replace

from bot import render
from bot.call import Call
from bot.controls import Control
from bot.delivery.pacer import Priority
from bot.handlers.community import confirming
from bot.handlers.community.people import moderator_act, names_of, wallet_owner
from bot.refusals import BotReason
from bot.screens.community import admin
from bot.screens.model import Accent, screen
from bot.serving import DISCORD_FAILURES, Handlers
from bot.text import say
from data import ledger, players, servers
from data.database import StoreReason
from data.economy import gifts, stakes
from data.economy.gifts import GiftReason
from data.moderation import deeds, log
from data.moderation.deeds import Reset
from data.moderation.log import Act, Deed
from data.records.history import NEWEST
from data.tables import Frozen, TableRecord
from engine.money import money, read_amount, signed_money
from engine.refusal import Reason, Refusal
from engine.table.state import Closing
from engine.values import PlayerId

LOG_PAGE = 8


async def ask_to_adjust(call: Call, discord_id: int, typed: str) -> None:
    call.require_moderator()
    amount = read_amount(typed, signed=True)
    if not amount:
        raise Refusal(GiftReason.AMOUNT_ZERO)
    async with call.bot.db.read() as session:
        player = (await wallet_owner(session, call.server_id, discord_id)).id
        await gifts.check_room(session, call.server_id, player, amount)
        balance = await ledger.balance(session, ledger.wallet(call.server_id, player)) or 0
        names = await names_of(session, [player])
    if balance + amount < 0:
        raise Refusal(StoreReason.NOT_ENOUGH_MONEY, high=balance)
    question = say(
        "admin.adjust.sure", name=names(player), amount=signed_money(amount), balance=money(balance)
    )
    await confirming.ask(call, question, say("admin.adjust.yes"), "adjust", player, amount)


async def adjust(call: Call, pressed: Control) -> None:
    act = await _confirmed(call, pressed)
    player, amount = PlayerId(pressed.number(2)), pressed.number(3)
    async with call.bot.db.write() as session:
        known = (await players.by_ids(session, [player])).get(player)
        if known is None or known.discord_id is None:
            raise Refusal(GiftReason.NO_WALLET)
        await deeds.adjust(session, act, player, amount)
        balance = await ledger.balance(session, ledger.wallet(call.server_id, player)) or 0
        names = await names_of(session, [player])
    await call.update(say("admin.adjust.done", name=names(player), balance=money(balance)))


async def ask_to_void(call: Call, channel_id: int | None) -> None:
    call.require_moderator()
    channel_id = channel_id or call.channel_id
    record = next((one for one in _open_tables(call) if one.channel_id == channel_id), None)
    if record is None:
        raise Refusal(BotReason.NO_TABLE)
    await confirming.ask(
        call, say("admin.void.sure", channel=channel_id), say("admin.void.yes"), "void", record.id
    )


async def void(call: Call, pressed: Control) -> None:
    act = await _confirmed(call, pressed)
    record = next((one for one in _open_tables(call) if one.id == pressed.number(2)), None)
    if record is None:
        raise Refusal(Reason.TABLE_CLOSED)
    await _void(call, act, record)
    await call.update(say("admin.void.done", channel=record.channel_id))


async def _void(call: Call, act: Act, record: TableRecord | Frozen) -> None:
    # Recorded first, so that no crash can leave a voided table with no one to answer for it.
    async with call.bot.db.write() as session:
        await log.record(session, act, Deed.VOID, {"channel": record.channel_id})
    try:
        await call.bot.tables.void(record.id, Closing.VOIDED)
    except Refusal:
        async with call.bot.db.write() as session:
            await log.retract(session, act)
        raise
    if isinstance(record, Frozen):
        await _announce(call, record)


async def ask_to_reset(call: Call, what: Reset) -> None:
    call.require_moderator()
    async with call.bot.db.read() as session:
        grant = (await servers.settings(session, call.server_id)).opening_grant
        playing = await stakes.tables_holding_money(session, call.server_id)
    await confirming.ask(
        call, admin.reset_question(what, grant, len(playing)), say("admin.reset.yes"), "reset", what
    )


async def reset(call: Call, pressed: Control) -> None:
    act, what = await _confirmed(call, pressed), pressed.named(2, Reset)
    async with call.bot.db.read() as session:
        playing = [] if what is Reset.BOARDS else await stakes.tables_holding_money(session, call.server_id)
    for record in _open_tables(call):
        if record.id in playing:
            # If it has closed by itself, so much the better; if it still holds money, the reset is refused.
            with suppress(Refusal):
                await _void(call, replace(act, key=f"{act.key}:{record.id}"), record)
    async with call.bot.db.write() as session:
        await deeds.reset(session, act, what)
    await call.update(say("admin.reset.done", what=say(f"admin.reset.what.{what}")))


async def show_log(call: Call, pressed: Control | None = None) -> None:
    call.require_moderator()
    before = pressed.number(0) if pressed else NEWEST
    async with call.bot.db.read() as session:
        entries = await log.entries(session, call.server_id, before, LOG_PAGE + 1)
        names = await names_of(session, (who for one in entries for who in (one.moderator, one.subject)))
    shown = admin.log(entries[:LOG_PAGE], names, more=len(entries) > LOG_PAGE, first=before == NEWEST)
    await call.turn_to(shown)


async def _confirmed(call: Call, pressed: Control) -> Act:
    call.require_moderator()
    act = await moderator_act(call, confirming.key_of(pressed))
    async with call.bot.db.read() as session:
        await log.check_new(session, act.key)
    return act


def _open_tables(call: Call) -> list[TableRecord | Frozen]:
    return [record for record in call.bot.tables.open_tables() if record.server_id == call.server_id]


async def _announce(call: Call, record: Frozen) -> None:
    """A frozen table has no messages of its own with which to say that it has closed."""
    notice = screen(say("admin.void.frozen", channel=record.channel_id), accent=Accent.ALARM)
    try:
        await call.bot.pacer.turn(Priority.PROMPT)
        await call.bot.get_partial_messageable(record.channel_id).send(**render.message_parts(notice))
    except DISCORD_FAILURES:
        with suppress(*DISCORD_FAILURES):
            await call.acknowledge()
            await call.reply(notice, public=True)


HANDLERS: Handlers = {"adjust": adjust, "void": void, "reset": reset, "admin-log": show_log}
