"""Wallets: opening them and topping them up."""

from collections.abc import Iterable

from data import ledger, servers
from data.database import Session
from data.ids import ServerId
from data.ledger import TransferKind
from data.privacy import fingerprints
from data.records import calendar
from data.records.calendar import DAY, Period
from engine.money import Cents
from engine.values import PlayerId, is_computer


async def open_wallet(session: Session, server_id: ServerId, player: PlayerId, now: float) -> Cents:
    """The balance, after the opening grant if the wallet is its owner's first in this server."""
    account = ledger.wallet(server_id, player)
    balance = await ledger.balance(session, account)
    if balance is not None:
        return balance
    await ledger.open_account(session, account)
    if await fingerprints.recognise(session, server_id, player):
        return 0
    grant = (await servers.settings(session, server_id)).opening_grant
    if grant:
        key = f"opening:{server_id}:{player}"
        await ledger.transfer(session, key, TransferKind.OPENING, ledger.mint(server_id), account, grant, now)
    return grant


async def funds(
    session: Session, server_id: ServerId, players: Iterable[PlayerId], purse: Cents, now: float
) -> dict[PlayerId, Cents]:
    """What each player can bring to a deal."""
    found = {player: await open_wallet(session, server_id, player, now) for player in players}
    for player, balance in found.items():
        if is_computer(player) and balance < purse:
            found[player] += await _refill(session, server_id, player, balance, now)
    return found


async def _refill(
    session: Session, server_id: ServerId, computer: PlayerId, balance: Cents, now: float
) -> Cents:
    """Back up to the opening grant, at most once a day, so that a computer cannot be farmed."""
    amount = (await servers.settings(session, server_id)).opening_grant - balance
    today = await calendar.today(session, server_id, now)
    key = f"refill:{server_id}:{computer}:{Period.DAY.key(today.date) // DAY}"
    source, target = ledger.mint(server_id), ledger.wallet(server_id, computer)
    paid = amount > 0 and await ledger.transfer(
        session, key, TransferKind.REFILL, source, target, amount, now
    )
    return amount if paid else 0
