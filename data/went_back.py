"""Which games a restore has taken back, and who is still to be told so.

`cmo restore` notes how far each game had got in the database that it replaces. The next start compares that
with the backup. With nothing to compare, any game may have gone on since.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from data.database import Session, recall, remember
from data.files import read_meta, write_meta
from data.ids import EVERYWHERE, ChannelId, ServerId, TableId
from engine.values import PlayerId

_REACHED = "restore_reached"
_CHANNEL, _DM = "restore_notice:channel:", "restore_notice:dm:"
_OPEN_GAMES = """
    SELECT 'table', id, server_id, channel_id, version || ' ' || coalesce(saved_at, 0)
    FROM tables WHERE id IN (SELECT table_id FROM deliveries) AND closed_at IS NULL
    UNION ALL
    SELECT 'tournament', id, server_id, channel_id, json_array(
        stage, starts_at,
        (SELECT total(player) FROM tournament_entries WHERE tournament = id),
        (SELECT total(played) FROM tournament_tables WHERE tournament = id))
    FROM tournaments WHERE ended_at IS NULL"""


@dataclass(frozen=True)
class WentBack:
    tables: set[TableId]
    channels: set[tuple[ServerId, ChannelId]]
    """Those of the tables and tournaments, and of the games that the backup has never heard of."""
    entrants: set[PlayerId]
    """Of tournaments that may have been played."""


@dataclass(frozen=True)
class Notice:
    key: str
    to: tuple[ServerId, ChannelId] | PlayerId
    backed_up_at: int
    """Within a few minutes. 0 if it is not known."""


def open_games(connection: sqlite3.Connection) -> str:
    """Each with how far it has got."""
    return json.dumps(connection.execute(_OPEN_GAMES).fetchall())


def note_reached(backup: sqlite3.Connection, games: str | None) -> None:
    """`games` are the `open_games` of the bot's latest database, if that is known."""
    write_meta(backup, _REACHED, games or "[]")


def call_for(connection: sqlite3.Connection) -> None:
    """A backup that was put in place by hand has no note."""
    note_reached(connection, read_meta(connection, _REACHED))


async def is_due(session: Session) -> bool:
    return await recall(session, _REACHED) is not None


async def compare(session: Session, now: float) -> WentBack:
    """It can be asked once, so act on the answer in the same transaction."""
    reached = set(map(tuple, json.loads(await recall(session, _REACHED) or "[]")))
    await session.run("DELETE FROM meta WHERE key = ?", _REACHED)
    differing = reached ^ set(map(tuple, await session.rows(_OPEN_GAMES)))
    entrants = await session.rows(
        """SELECT player FROM tournaments CROSS JOIN tournament_entries ON tournament = id
           WHERE id IN (SELECT value FROM json_each(?)) AND (stage OR starts_at <= ?)""",
        json.dumps([one for kind, one, *_ in differing if kind == "tournament"]),
        now,
    )
    return WentBack(
        {one for kind, one, *_ in differing if kind == "table"},
        {(server_id, channel_id) for _, _, server_id, channel_id, _ in differing if server_id != EVERYWHERE},
        {player for (player,) in entrants},
    )


async def owe_notices(
    session: Session, channels: Iterable[tuple[ServerId, ChannelId]], players: Collection[PlayerId]
) -> None:
    """A person gets one, however many of the players are theirs."""
    people = await session.rows(
        """SELECT min(id) FROM players WHERE id IN (SELECT value FROM json_each(?)) AND discord_id
           GROUP BY discord_id""",
        json.dumps(list(players)),
    )
    backed_up_at = str(int(float(await recall(session, "alive_at") or 0)))
    for server_id, channel_id in channels:
        await remember(session, f"{_CHANNEL}{server_id}:{channel_id}", backed_up_at)
    for (player,) in people:
        await remember(session, f"{_DM}{player}", backed_up_at)


async def owed_notices(session: Session) -> list[Notice]:
    """Channels first."""
    notices = []
    for key, at in await session.rows("SELECT * FROM meta WHERE key GLOB 'restore_notice:*' ORDER BY key"):
        first, *channel = map(int, key.split(":")[2:])
        to = (ServerId(first), ChannelId(channel[0])) if channel else PlayerId(first)
        notices.append(Notice(key, to, int(at)))
    return notices


async def forget_notice(session: Session, notice: Notice) -> None:
    await session.run("DELETE FROM meta WHERE key = ?", notice.key)
