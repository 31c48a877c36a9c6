"""`/cmo wallet`, `/cmo daily` and `/cmo give`."""

from bot.call import Call, now
from bot.controls import Control
from bot.handlers.community.people import names_of, wallet_owner
from bot.screens.community import wallet
from bot.serving import Handlers
from bot.text import say
from data import wallets
from data.economy import allowances, gifts, statements
from engine.money import money, read_amount

ENTRIES_SHOWN = 8


async def show(call: Call) -> None:
    call.require_server()
    player = await call.player()
    async with call.bot.db.write() as session:
        await wallets.open_wallet(session, call.server_id, player.id, now())
        statement = await statements.statement(session, call.server_id, player.id, ENTRIES_SHOWN)
        assert statement is not None
        names = await names_of(session, (entry.other for entry in statement.entries))
    await call.reply(wallet.wallet(statement, names))


async def daily(call: Call, _: Control | None = None) -> None:
    call.require_server()
    player = await call.player()
    async with call.bot.db.write() as session:
        claim = await allowances.claim(session, call.server_id, player.id, now())
    await call.reply(wallet.claimed(claim))


async def give(call: Call, discord_id: int, typed: str) -> None:
    call.require_server()
    amount, giver = read_amount(typed), await call.player()
    async with call.bot.db.write() as session:
        taker = await wallet_owner(session, call.server_id, discord_id)
        await gifts.give(session, str(call.interaction.id), call.server_id, giver.id, taker.id, amount, now())
        names = await names_of(session, (giver.id, taker.id))
    given = say("wallet.gift.given", giver=names(giver.id), taker=names(taker.id), amount=money(amount))
    await call.reply(given, public=True)


HANDLERS: Handlers = {"daily": daily}
