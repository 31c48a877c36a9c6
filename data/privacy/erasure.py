"""Erasing a Discord user from every server.

`erase` blanks their players and deletes whatever a screen could show. Their rounds and old private games
may be many, and nothing leads to them once the player is blank, so `clear_up` deletes those afterwards.
"""

from collections import defaultdict
from collections.abc import Iterable

from data import batches, ledger, tables
from data.database import Session
from data.ids import EVERYWHERE, ServerId, TableId, UserId
from data.inventory import HOLDINGS
from data.ledger import TransferKind
from data.privacy import fingerprints, scrubbing
from data.puzzles import attempts
from data.tournaments import store as tournaments
from engine.values import PlayerId

SERVERS_AT_ONCE = 4


async def request(session: Session, discord_id: UserId) -> None:
    # Someone who has only chosen preferences has no player for the request to be noted under.
    await session.run(
        """INSERT INTO players (server_id, discord_id) SELECT ?1, discord_id FROM preferences
           WHERE discord_id = ?2 AND NOT EXISTS (SELECT 1 FROM players WHERE discord_id = ?2)""",
        EVERYWHERE,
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


async def servers_of(session: Session, discord_id: UserId) -> list[ServerId]:
    rows = await session.rows("SELECT server_id FROM players WHERE discord_id = ?", discord_id)
    return [server_id for (server_id,) in rows]


async def erase(session: Session, discord_id: UserId, dm_tables: Iterable[TableId], now: float) -> bool:
    """From a few servers. Says whether there are more.

    `dm_tables` are closed tables in their DMs whose last message may not have gone out yet.
    """
    await request(session, discord_id)
    found = await session.rows("SELECT server_id, id FROM players WHERE discord_id = ?", discord_id)
    for server_id, player in found[:SERVERS_AT_ONCE]:
        await _close_wallet(session, server_id, discord_id, player, now)
        await attempts.leave_fingerprint(session, server_id, discord_id, now)
        await tournaments.make_anonymous(session, player)
        for held in HOLDINGS:
            if held.of_player and held.erased and not held.paged_by and held.table != "erasures":
                await session.run(f"DELETE FROM {held.table} WHERE {held.of_player}", server_id, player)
        await session.run("UPDATE players SET discord_id = NULL, name = NULL WHERE id = ?", player)
        await scrubbing.call_for(session)
    for table_id in dm_tables:
        await tables.forget_delivery(session, table_id)
    if len(found) > SERVERS_AT_ONCE:
        return True
    await session.run("DELETE FROM preferences WHERE discord_id = ?", discord_id)
    return False


async def clear_up(session: Session) -> bool:
    """Delete a batch of what is left of someone erased. Says whether there may be more."""
    whose = await session.row(
        """SELECT server_id, id FROM erasures CROSS JOIN players ON id = player
           WHERE discord_id IS NULL LIMIT 1"""
    )
    if whose is None:
        return False
    for held in HOLDINGS:
        many = held.erased and held.paged_by
        if many and held.of_player and await batches.delete(session, held.table, held.of_player, *whose):
            return True
    await session.run("DELETE FROM erasures WHERE player = ?", whose["id"])
    return True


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
