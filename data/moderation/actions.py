"""Changes to a server, each written together with its entry in the log."""

from enum import StrEnum, auto

from data import ledger, servers
from data.database import Session
from data.economy import gifts, in_play
from data.inventory import HOLDINGS, MEMBERS
from data.ledger import TransferKind
from data.moderation import log
from data.moderation.log import ModeratorAction, Order
from data.servers import ServerSettings
from engine.money import Cents
from engine.refusal import Refusal
from engine.values import PlayerId


class ResetReason(StrEnum):
    MONEY_IN_PLAY = auto()


class Reset(StrEnum):
    BOTH = auto()
    WALLETS = auto()
    BOARDS = auto()


async def change_settings(session: Session, order: Order, chosen: ServerSettings) -> None:
    if changed := servers.differences(await servers.settings(session, order.server_id), chosen):
        await servers.save_settings(session, order.server_id, chosen)
        await log.record(session, order, ModeratorAction.SETTINGS, changed)


async def adjust(session: Session, order: Order, player: PlayerId, amount: Cents) -> None:
    """Below zero takes money away, though never what is in play."""
    await log.record(session, order, ModeratorAction.ADJUST, {"amount": amount}, player)
    await gifts.check_room(session, order.server_id, player, amount)
    mint, wallet = ledger.mint(order.server_id), ledger.wallet(order.server_id, player)
    source, target = (mint, wallet) if amount > 0 else (wallet, mint)
    key = f"adjustment:{order.key}"
    await ledger.transfer(session, key, TransferKind.ADJUSTMENT, source, target, abs(amount), order.at)


async def reset(session: Session, order: Order, what: Reset) -> None:
    await log.record(session, order, ModeratorAction.RESET, {"what": what})
    if what is not Reset.BOARDS:
        await _reset_wallets(session, order)
    if what is not Reset.WALLETS:
        for held in HOLDINGS:
            if held.on_boards:
                await session.run(f"DELETE FROM {held.table} WHERE {held.of_server}", order.server_id)


_NOT_ERASED = f"{MEMBERS} AND discord_id IS NOT NULL"


async def _reset_wallets(session: Session, order: Order) -> None:
    """A transfer brings each wallet to the opening grant, so the ledger keeps its past."""
    if await in_play.tables_holding_money(session, order.server_id):
        raise Refusal(ResetReason.MONEY_IN_PLAY)
    mint, _ = await ledger.open_account(session, ledger.mint(order.server_id))
    await session.run(
        f"""INSERT INTO transfers (key, kind, source, target, amount, at)
            SELECT ?2 || owner, ?3, iif(balance < ?5, ?4, id), iif(balance < ?5, id, ?4),
                   abs(balance - ?5), ?6
            FROM accounts WHERE server_id = ?1 AND kind = 'wallet' AND balance <> ?5
                AND (owner < 0 OR +owner IN ({_NOT_ERASED}))""",
        order.server_id,
        f"reset:{order.key}:",
        TransferKind.RESET,
        mint,
        (await servers.settings(session, order.server_id)).opening_grant,
        int(order.at),
    )
    await session.run(
        f"UPDATE allowances SET rescued = 0, next_rescue = 0 WHERE player IN ({_NOT_ERASED})", order.server_id
    )
