"""A player's wealth over time, read from the ledger: their wallet together with their money in play.

A purse does not change it. A round does, at the moment when its table's account is empty again. The player
may have no entry of their own then, as when they have lost a whole purse or a share of a carried Pot.
"""

import json
from collections import Counter
from collections.abc import Collection

from data import ledger
from data.database import Session
from data.economy import in_play
from data.ids import ServerId
from engine.money import Cents
from engine.values import PlayerId

Course = list[tuple[int, Cents]]
"""Unix times, oldest first, each with the wealth from then on."""

# Each half stops early on its own index, however long the ledger is.
_ENTRIES = """
    SELECT entries.id, at, amount, iif(accounts.kind = 'table', other, NULL) AS table_account FROM (
        SELECT * FROM (SELECT id, at, amount, source AS other FROM transfers
                       WHERE target = ?1 ORDER BY id DESC LIMIT ?2)
        UNION ALL
        SELECT * FROM (SELECT id, at, -amount, target FROM transfers
                       WHERE source = ?1 ORDER BY id DESC LIMIT ?2)
    ) AS entries JOIN accounts ON accounts.id = other ORDER BY entries.id DESC LIMIT ?2"""

# An account is empty after a transfer if all the later ones add up to its balance.
_EMPTYINGS = """
    WITH moves (id, at, account, change) AS (
        SELECT transfers.id, at, target, amount FROM json_each(?1)
            CROSS JOIN transfers ON target = value AND transfers.id >= ?2
        UNION ALL
        SELECT transfers.id, at, source, -amount FROM json_each(?1)
            CROSS JOIN transfers ON source = value AND transfers.id >= ?2),
    summed AS (SELECT *, sum(change) OVER (PARTITION BY account ORDER BY id DESC) AS since FROM moves)
    SELECT summed.id, at, account FROM summed JOIN accounts ON accounts.id = account
    WHERE balance = since - change"""


async def course(session: Session, server_id: ServerId, player: PlayerId, entries: int, now: float) -> Course:
    """Over at most so many of the wallet's latest entries. Empty if the player has no wallet."""
    found = await ledger.find(session, ledger.wallet(server_id, player))
    if found is None:
        return []
    account_id, balance = found
    wealth = balance + await in_play.total(session, server_id, player)
    points = [(int(now), wealth)]
    for at, change in reversed(await _changes(session, account_id, entries)):
        points.append((at, wealth))
        wealth -= change
    return points[::-1]


async def _changes(session: Session, wallet_id: int, most: int) -> list[tuple[int, Cents]]:
    """Oldest first."""
    entries = await session.rows(_ENTRIES, wallet_id, most)
    if not entries:
        return []
    tables = {entry["table_account"] for entry in entries} - {None}
    emptyings = await session.rows(_EMPTYINGS, json.dumps(list(tables)), entries[-1]["id"])
    # Money that was in play before the first of these entries is unknown, so the course starts after it.
    unknown = await _holding_money_before(session, tables, entries[-1]["id"]) if len(entries) == most else []
    # A transfer that empties a table's account sorts before the emptying itself.
    events = [(place, False, at, amount, table) for place, at, amount, table in entries]
    events += [(place, True, at, 0, table) for place, at, table in emptyings]
    changes: list[tuple[int, Cents]] = []
    open_: Counter[int] = Counter()
    for _, emptied, at, amount, table in sorted(events):
        if table is None:
            changes.append((at, amount))
            continue
        open_[table] += amount
        if emptied and table in unknown:
            unknown.remove(table)
            changes = [(at, open_.pop(table))]
        elif emptied and (won := open_.pop(table)):
            changes.append((at, won))
    return changes


async def _holding_money_before(session: Session, accounts: Collection[int], transfer: int) -> list[int]:
    rows = await session.rows(
        """SELECT id FROM accounts WHERE id IN (SELECT value FROM json_each(?1)) AND balance <>
               (SELECT coalesce(sum(amount), 0) FROM transfers WHERE target = accounts.id AND id >= ?2)
               - (SELECT coalesce(sum(amount), 0) FROM transfers WHERE source = accounts.id AND id >= ?2)""",
        json.dumps(list(accounts)),
        transfer,
    )
    return [account for (account,) in rows]
