"""The keyed hash that an erased member leaves, so that erasing is no way to be paid twice."""

import hmac

from data.database import Session, recall
from data.ids import ServerId, UserId
from data.records import calendar
from engine.values import PlayerId


async def digest(session: Session, server_id: ServerId, discord_id: UserId) -> bytes:
    """Different in each server, so that two of them cannot be matched up."""
    key = await recall(session, "fingerprint_key")
    assert key is not None
    return hmac.digest(bytes.fromhex(key), f"{server_id}:{discord_id}".encode(), "sha256")


async def leave(
    session: Session, server_id: ServerId, discord_id: UserId, player: PlayerId, now: float
) -> None:
    waits = await session.row("SELECT next_daily, next_rescue FROM allowances WHERE player = ?", player)
    next_daily, next_rescue = waits or (0, 0)
    today = await calendar.today(session, server_id, now)
    await session.run(
        "INSERT OR REPLACE INTO fingerprints VALUES (?, ?, ?, ?)",
        server_id,
        await digest(session, server_id, discord_id),
        next_daily if next_daily > today.began else 0,
        next_rescue if next_rescue > now else 0,
    )


async def recognise(session: Session, server_id: ServerId, player: PlayerId) -> bool:
    """Whether this new player had a wallet here before. If so, the waits they left are theirs again."""
    discord_id = await session.value("SELECT discord_id FROM players WHERE id = ?", player)
    if discord_id is None:
        return False
    waits = await session.row(
        "DELETE FROM fingerprints WHERE server_id = ? AND digest = ? RETURNING next_daily, next_rescue",
        server_id,
        await digest(session, server_id, discord_id),
    )
    if waits is not None:
        await session.run("INSERT OR REPLACE INTO allowances VALUES (?, ?, ?, 0)", player, *waits)
    return waits is not None
