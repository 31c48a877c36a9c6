"""Finished play, of any game. What everyone saw is stored apart from what each person alone saw."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from data.database import Session
from data.ids import ChannelId, HistoryId, ServerId, TableId, UserId
from data.table_record import Frozen, TableRecord
from engine.values import PlayerId

NEWEST = HistoryId(10**18 - 1)
"""Above every id."""
_PLAYS_SEARCHED = 50


@dataclass(frozen=True)
class PastPlay:
    """A round or a battle, in JSON that its game can read."""

    id: HistoryId
    game: str
    channel_id: ChannelId
    ended_at: int
    public: bytes
    private: str | None
    """The viewer's own part. None unless they played."""
    table_id: TableId
    """0 for a round from before they were stored."""


async def keep(
    session: Session, table: TableRecord[Any], public: bytes, private: Mapping[PlayerId, bytes], now: float
) -> None:
    past_id = await session.value(
        """INSERT INTO rounds (server_id, channel_id, game, ended_at, public, table_id, number)
           VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        table.server_id,
        table.channel_id,
        table.game,
        int(now),
        zlib.compress(public),
        table.id,
        table.table.number,
    )
    await session.run_many(
        "INSERT INTO round_seats VALUES (?, ?, ?)",
        [(past_id, player, own.decode()) for player, own in private.items()],
    )


async def amend(session: Session, past_id: HistoryId, public: bytes) -> None:
    await session.run("UPDATE rounds SET public = ? WHERE id = ?", zlib.compress(public), past_id)


_AS_SEEN_BY = "SELECT rounds.*, private FROM rounds LEFT JOIN round_seats ON round_id = id AND player = ?"


async def find(
    session: Session, server_id: ServerId, past_id: HistoryId, viewer: PlayerId | None
) -> PastPlay | None:
    row = await session.row(f"{_AS_SEEN_BY} WHERE id = ? AND server_id = ?", viewer, past_id, server_id)
    return None if row is None else _past(row)


async def latest_at(session: Session, table: TableRecord[Any] | Frozen) -> PastPlay | None:
    """The last of its game in its channel, as everyone saw it."""
    row = await session.row(
        f"{_AS_SEEN_BY} WHERE server_id = ? AND channel_id = ? AND game = ? ORDER BY id DESC LIMIT 1",
        None,
        table.server_id,
        table.channel_id,
        table.game,
    )
    return None if row is None else _past(row)


async def at_table(session: Session, table_id: TableId, number: int, viewer: UserId) -> PastPlay | None:
    """The viewer goes by Discord id, since they may be asking from a DM."""
    row = await session.row(
        """SELECT rounds.*, private FROM rounds
           LEFT JOIN players ON players.server_id = rounds.server_id AND discord_id = ?
           LEFT JOIN round_seats ON round_id = rounds.id AND player = players.id
           WHERE table_id = ? AND number = ? ORDER BY rounds.id DESC""",
        viewer,
        table_id,
        number,
    )
    return None if row is None else _past(row)


async def in_channel(
    session: Session,
    server_id: ServerId,
    channel_id: ChannelId,
    viewer: PlayerId | None,
    before: HistoryId,
    limit: int,
) -> list[PastPlay]:
    """Newest first, from the one before `before`."""
    rows = await session.rows(
        f"{_AS_SEEN_BY} WHERE server_id = ? AND channel_id = ? AND id < ? ORDER BY id DESC LIMIT ?",
        viewer,
        server_id,
        channel_id,
        before,
        limit,
    )
    return [_past(row) for row in rows]


async def played_by(
    session: Session, player: PlayerId | None, before: HistoryId, limit: int
) -> list[PastPlay]:
    """Newest first, from the one before `before`."""
    rows = await session.rows(
        """SELECT rounds.*, private FROM round_seats JOIN rounds ON id = round_id
           WHERE player = ? AND round_id < ? ORDER BY round_id DESC LIMIT ?""",
        player,
        before,
        limit,
    )
    return [_past(row) for row in rows]


async def last_table_of(session: Session, discord_id: UserId, game: str) -> TableId | None:
    """Where they last finished playing that game, among their latest play in each server."""
    table_id = await session.value(
        """SELECT table_id FROM players CROSS JOIN rounds ON rounds.id IN (
               SELECT round_id FROM round_seats WHERE player = players.id ORDER BY round_id DESC LIMIT ?)
           WHERE discord_id = ? AND game = ? ORDER BY rounds.id DESC LIMIT 1""",
        _PLAYS_SEARCHED,
        discord_id,
        game,
    )
    return None if table_id is None else TableId(table_id)


def _past(row: Any) -> PastPlay:
    public = zlib.decompress(row["public"])
    where = row["id"], row["game"], row["channel_id"], row["ended_at"]
    return PastPlay(*where, public, row["private"], TableId(row["table_id"] or 0))
