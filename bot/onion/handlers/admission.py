"""Who can afford to sit at a card table."""

from bot.discord_io.request import Request
from bot.now import now
from bot.tables.opening import check_not_being_erased
from bot.ui.refusals import BotReason
from data import wallets
from data.table_record import TableOptions
from engine.refusal import Refusal
from engine.rules import Rules
from engine.values import PlayerId


async def check_can_pay(request: Request, player: PlayerId, rules: Rules, options: TableOptions) -> None:
    if rules.gambling and options.wallets:
        async with request.db.write() as session:
            balance = await wallets.open_wallet(session, request.server_id, player, now())
        if balance < rules.stake:
            raise Refusal(BotReason.TOO_POOR, low=rules.stake, high=balance)


async def new_host(request: Request, rules: Rules, options: TableOptions) -> PlayerId:
    await check_not_being_erased(request)
    host = await request.player()
    await check_can_pay(request, host.id, rules, options)
    return host.id
