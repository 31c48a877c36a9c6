"""Erasing a Discord user from every server at once."""

from collections import defaultdict
from collections.abc import Iterable

from data import ledger, tables
from data.database import Session, recall
from data.ids import NO_SERVER, ServerId, TableId, UserId
from data.inventory import HOLDINGS
from data.ledger import TransferKind
from data.privacy import fingerprints, scrubbing
from engine.values import PlayerId


async def request(session: Session, discord_id: UserId) -> None:
    # Someone who has only chosen preferences has no player for the request to be noted under.
    await session.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", NO_SERVER)
    await session.run(
        """INSERT INTO players (server_id, discord_id) SELECT ?1, discord_id FROM preferences
           WHERE discord_id = ?2 AND NOT EXISTS (SELECT 1 FROM players WHERE discord_id = ?2)""",
        NO_SERVER,
        discord_id,
    )
    await session.run(
        "INSERT OR IGNORE INTO erasures SELECT id FROM players WHERE discord_id = ?", discord_id
    )


async def pending(session: Session) -> dict[UserId, set[PlayerId]]:
    """Who is waiting, by Discord id, with all their players, even those made since they asked."""
    waiting = defaultdict(set)
    for discord_id, player in await session.rows(
        """SELECT discord_id, id FROM players
           WHERE discord_id IN (SELECT discord_id FROM erasures CROSS JOIN players ON id = player)"""
    ):
        waiting[discord_id].add(player)
    return dict(waiting)


async def erase(session: Session, discord_id: UserId, dm_tables: Iterable[TableId], now: float) -> None:
    """`dm_tables` are closed tables in their DMs whose last message may not have gone out yet."""
    found = await session.rows("SELECT server_id, id FROM players WHERE discord_id = ?", discord_id)
    for server_id, player in found:
        await _close_wallet(session, server_id, discord_id, player, now)
        for held in HOLDINGS:
            if held.of_player and held.erased:
                await session.run(f"DELETE FROM {held.table} WHERE {held.of_player}", server_id, player)
    for table_id in dm_tables:
        await tables.forget_delivery(session, table_id)
    await session.run("UPDATE players SET discord_id = NULL, name = NULL WHERE discord_id = ?", discord_id)
    await session.run("DELETE FROM preferences WHERE discord_id = ?", discord_id)
    last = int(await recall(session, "last_dm_table_player") or 0)
    played_in_dms = any(server_id == NO_SERVER and player <= last for server_id, player in found)
    await scrubbing.rebuild(session, scrubbing.IDENTITIES + (scrubbing.DM_TABLES if played_in_dms else ()))


async def _close_wallet(
    session: Session, server_id: ServerId, discord_id: UserId, player: PlayerId, now: float
) -> None:
    wallet = ledger.wallet(server_id, player)
    balance = await ledger.balance(session, wallet)
    if balance is not None:
        await fingerprints.leave(session, server_id, discord_id, player, now)
    if balance:
        mint = ledger.mint(server_id)
        await ledger.transfer(session, f"erasure:{player}", TransferKind.ERASURE, wallet, mint, balance, now)
