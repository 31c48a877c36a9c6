"""Changes to a server, each written together with its entry in the log."""

from enum import StrEnum, auto

from data import ledger, servers
from data.database import Session
from data.economy import gifts, stakes
from data.ledger import TransferKind
from data.moderation import log
from data.moderation.log import Act, Deed
from data.servers import ServerSettings
from engine.money import Cents
from engine.refusal import Refusal
from engine.values import PlayerId


class DeedReason(StrEnum):
    MONEY_IN_PLAY = auto()


class Reset(StrEnum):
    BOTH = auto()
    WALLETS = auto()
    BOARDS = auto()


async def change_settings(session: Session, act: Act, chosen: ServerSettings) -> None:
    old, new = (
        (await servers.settings(session, act.server_id)).model_dump(mode="json"),
        chosen.model_dump(mode="json"),
    )
    if changed := {name: value for name, value in new.items() if value != old[name]}:
        await servers.save_settings(session, act.server_id, chosen)
        await log.record(session, act, Deed.SETTINGS, changed)


async def adjust(session: Session, act: Act, player: PlayerId, amount: Cents) -> None:
    """Below zero takes money away, though never what is in play."""
    await log.record(session, act, Deed.ADJUST, {"amount": amount}, player)
    await gifts.check_room(session, act.server_id, player, amount)
    mint, wallet = ledger.mint(act.server_id), ledger.wallet(act.server_id, player)
    source, target = (mint, wallet) if amount > 0 else (wallet, mint)
    key = f"adjustment:{act.key}"
    await ledger.transfer(session, key, TransferKind.ADJUSTMENT, source, target, abs(amount), act.at)


async def reset(session: Session, act: Act, what: Reset) -> None:
    await log.record(session, act, Deed.RESET, {"what": what})
    if what is not Reset.BOARDS:
        await _reset_wallets(session, act)
    if what is not Reset.WALLETS:
        for table in ("standings", "ratings"):
            await session.run(f"DELETE FROM {table} WHERE server_id = ?", act.server_id)
        for table in ("careers", "groups_made"):
            await session.run(f"DELETE FROM {table} WHERE player IN ({_MEMBERS})", act.server_id)


_MEMBERS = "SELECT id FROM players WHERE server_id = ?1 AND discord_id IS NOT NULL"


async def _reset_wallets(session: Session, act: Act) -> None:
    """A transfer brings each wallet to the opening grant, so the ledger keeps its past."""
    if await stakes.tables_holding_money(session, act.server_id):
        raise Refusal(DeedReason.MONEY_IN_PLAY)
    mint, _ = await ledger.open_account(session, ledger.mint(act.server_id))
    await session.run(
        f"""INSERT INTO transfers (key, kind, source, target, amount, at)
            SELECT ?2 || owner, ?3, iif(balance < ?5, ?4, id), iif(balance < ?5, id, ?4),
                   abs(balance - ?5), ?6
            FROM accounts WHERE server_id = ?1 AND kind = 'wallet' AND balance <> ?5
                AND (owner < 0 OR +owner IN ({_MEMBERS}))""",
        act.server_id,
        f"reset:{act.key}:",
        TransferKind.RESET,
        mint,
        (await servers.settings(session, act.server_id)).opening_grant,
        int(act.at),
    )
    await session.run(
        f"UPDATE allowances SET rescued = 0, next_rescue = 0 WHERE player IN ({_MEMBERS})", act.server_id
    )
