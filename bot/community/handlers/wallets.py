"""`/cmo wallet`, `/cmo daily` and `/cmo give`."""

from bot.community.handlers.people import names_of, wallet_owner
from bot.community.screens import wallet
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.ui.controls import Control
from bot.ui.text import say
from data import wallets
from data.economy import allowances, gifts, statements
from data.ids import UserId
from engine.money import money, read_amount

ENTRIES_SHOWN = 8


async def show(request: Request) -> None:
    request.require_server()
    player = await request.player()
    async with request.db.write() as session:
        await wallets.open_wallet(session, request.server_id, player.id, now())
        statement = await statements.statement(session, request.server_id, player.id, ENTRIES_SHOWN)
        assert statement is not None
        names = await names_of(session, (entry.other for entry in statement.entries))
    await request.reply(wallet.wallet(statement, names))


async def daily(request: Request, _: Control | None = None) -> None:
    request.require_server()
    player = await request.player()
    async with request.db.write() as session:
        claim = await allowances.claim(session, request.server_id, player.id, now())
    await request.reply(wallet.claimed(claim))


async def give(request: Request, discord_id: UserId, typed: str) -> None:
    request.require_server()
    amount, giver = read_amount(typed), await request.player()
    async with request.db.write() as session:
        taker = await wallet_owner(session, request.server_id, discord_id)
        await gifts.give(
            session, str(request.interaction.id), request.server_id, giver.id, taker.id, amount, now()
        )
        names = await names_of(session, (giver.id, taker.id))
    given = say("wallet.gift.given", giver=names(giver.id), taker=names(taker.id), amount=money(amount))
    await request.reply(given, public=True)


HANDLERS: Handlers = {"daily": daily}
