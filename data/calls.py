"""Who has asked to be told of games, and the limits on telling them.

The limits are a person's, in all servers together. The log that enforces them names people only by a keyed
hash and keeps a row for a day, so erasing neither lifts a limit nor leaves a name.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from data import batches, players, servers
from data.database import Database, Session
from data.ids import EVERYWHERE, ChannelId, MessageId, ServerId, TableId, UserId
from data.players import QuietHours
from data.privacy import fingerprints
from data.records.calendar import DAY
from data.table_record import InChannel
from engine.values import PlayerId

MOST_CALLED = 20
CALLS_A_DAY = 2
BETWEEN_BEING_CALLED = 3 * 3600
BETWEEN_CALLING = 3600
REQUEST_DAYS = 30
ENDING_SHOWN_DAYS = 7
"""How long after someone's return they are still told that their request has ended."""
MOST_CONSIDERED = 500

_LASTS = REQUEST_DAYS * DAY
# ?1 is a Discord user, and ?2 a server or NULL for all.
_THEIRS = "player IN (SELECT id FROM players WHERE discord_id = ?1 AND (?2 IS NULL OR server_id = ?2))"


@dataclass(frozen=True)
class Call:
    id: int
    server_id: ServerId
    channel_id: ChannelId
    table_id: TableId
    made_at: float
    message_id: MessageId | None = None


async def ask(session: Session, server_id: ServerId, player: PlayerId, game: str, now: float) -> None:
    """It takes the place of any request of theirs that has ended."""
    await session.run("DELETE FROM call_requests WHERE player = ? AND used_at <= ?", player, now - _LASTS)
    await session.run(
        """INSERT OR IGNORE INTO call_requests (player, game, server_id, used_at, called_at)
           SELECT ?1, ?2, ?3, ?4, coalesce(max(called_at), 0) FROM call_requests WHERE player = ?1""",
        player,
        game,
        server_id,
        now,
    )


async def stop(session: Session, user: UserId, server_id: ServerId, game: str | None = None) -> None:
    await session.run(
        f"DELETE FROM call_requests WHERE {_THEIRS} AND (?3 IS NULL OR game = ?3)", user, server_id, game
    )


async def renew(session: Session, user: UserId, server_id: ServerId | None, now: float) -> None:
    await session.run(
        f"UPDATE call_requests SET used_at = ?3, ended = 0, back_at = NULL WHERE {_THEIRS}",
        user,
        server_id,
        now,
    )


async def asked_for(session: Session, user: UserId, server_id: ServerId | None, now: float) -> set[str]:
    """The games that they are called to."""
    rows = await session.rows(
        f"SELECT game FROM call_requests WHERE {_THEIRS} AND used_at > ?3", user, server_id, now - _LASTS
    )
    return {game for (game,) in rows}


async def has_ended(session: Session, user: UserId, server_id: ServerId | None, now: float) -> bool:
    return bool(
        await session.value(
            f"SELECT 1 FROM call_requests WHERE {_THEIRS} AND used_at <= ?3", user, server_id, now - _LASTS
        )
    )


async def askers_among(session: Session, users: Iterable[UserId]) -> list[UserId]:
    rows = await session.rows(
        """SELECT DISTINCT discord_id FROM players CROSS JOIN call_requests ON player = id
           WHERE discord_id IN (SELECT value FROM json_each(?))""",
        json.dumps(list(users)),
    )
    return [user for (user,) in rows]


async def note_uses(session: Session, uses: Mapping[UserId, float]) -> None:
    """Using the bot keeps a request going, but does not bring back one that has ended."""
    values = [(user, None, at, at - _LASTS) for user, at in uses.items()]
    await session.run_many(
        f"UPDATE call_requests SET used_at = max(used_at, ?3), ended = 0 WHERE {_THEIRS} AND used_at > ?4",
        values,
    )
    await session.run_many(
        f"UPDATE call_requests SET back_at = coalesce(back_at, ?3) WHERE {_THEIRS} AND used_at <= ?4", values
    )


async def in_turn(
    session: Session, server_id: ServerId, game: str, now: float
) -> dict[UserId, QuietHours | None]:
    """Those who have asked for that game, the least recently called first."""
    rows = await session.rows(
        """SELECT player FROM call_requests
           WHERE server_id = ? AND ended = 0 AND game = ? AND used_at > ?
               AND player NOT IN (SELECT player FROM erasures)
           ORDER BY called_at, player LIMIT ?""",
        server_id,
        game,
        now - _LASTS,
        MOST_CONSIDERED,
    )
    known = await players.by_ids(session, (player for (player,) in rows))
    ordered = (known[player] for (player,) in rows)
    return {one.discord_id: one.preferences.quiet for one in ordered if one.discord_id}


async def next_call_at(session: Session, caller: UserId, now: float) -> float | None:
    """None if they may call now."""
    last = await session.value("SELECT max(at) FROM call_log WHERE caller = ?", await _hash(session, caller))
    return last + BETWEEN_CALLING if last is not None and now < last + BETWEEN_CALLING else None


async def within_limits(
    session: Session, caller: UserId, users: Iterable[UserId], now: float
) -> list[UserId]:
    """Those of them whom this person may call now."""
    by, found = await _hash(session, caller), []
    for user in users:
        today = await session.rows(
            "SELECT caller, at FROM call_log WHERE called = ? AND at > ?",
            await _hash(session, user),
            now - DAY,
        )
        rested = all(who != by and now >= at + BETWEEN_BEING_CALLED for who, at in today)
        if rested and len(today) < CALLS_A_DAY:
            found.append(user)
    return found


async def make(
    session: Session,
    place: InChannel,
    table_id: TableId,
    game: str,
    caller: UserId,
    wanted: Iterable[UserId],
    now: float,
) -> tuple[Call, list[UserId]] | None:
    """Apply every limit and count the call, before anything is sent. None if it would reach no one."""
    if not (await servers.settings(session, place.server_id)).calls or await next_call_at(
        session, caller, now
    ):
        return None
    asking = [user for user in wanted if game in await asked_for(session, user, place.server_id, now)]
    called = (await within_limits(session, caller, asking, now))[:MOST_CALLED]
    if not called:
        return None
    fields = place.server_id, place.channel_id, table_id, now
    call_id = await session.value(
        "INSERT INTO calls (server_id, channel_id, table_id, made_at) VALUES (?, ?, ?, ?) RETURNING id",
        *fields,
    )
    by = await _hash(session, caller)
    for user in called:
        await session.run(
            "INSERT INTO call_log VALUES (?, ?, ?, ?)", call_id, await _hash(session, user), by, now
        )
        await session.run(
            f"UPDATE call_requests SET pending = ?3 WHERE {_THEIRS}", user, place.server_id, call_id
        )
    return Call(call_id, *fields), called


async def arrived(session: Session, call: Call, message_id: MessageId | None) -> None:
    """With no `message_id`, its message has gone or cannot be found."""
    await session.run(
        "UPDATE call_requests SET called_at = ?, pending = NULL WHERE pending = ?", call.made_at, call.id
    )
    if message_id is None:
        await forget(session, call)
    else:
        await session.run("UPDATE calls SET message_id = ? WHERE id = ?", message_id, call.id)


async def take_back(session: Session, call: Call) -> None:
    """It never arrived, so it counts against no one."""
    await session.run("UPDATE call_requests SET pending = NULL WHERE pending = ?", call.id)
    await session.run("DELETE FROM call_log WHERE call = ?", call.id)
    await forget(session, call)


async def forget(session: Session, call: Call) -> None:
    await session.run("DELETE FROM calls WHERE id = ?", call.id)


async def standing(session: Session) -> list[Call]:
    """Those whose messages invite people, or may do."""
    return [Call(*row) for row in await session.rows("SELECT * FROM calls")]


async def sweep(db: Database, now: float) -> None:
    told_by = now - ENDING_SHOWN_DAYS * DAY
    await batches.delete_all(
        db, ("call_log", "at <= ?", now - DAY), ("call_requests", "back_at < ?", told_by)
    )
    await batches.repeat(db, partial(_mark_ended, now))


async def exported(session: Session, user: UserId) -> dict[str, object]:
    """What the log holds about them. Who was at the other end is someone else's data."""
    them = await _hash(session, user)
    received = await session.rows("SELECT at FROM call_log WHERE called = ? ORDER BY at", them)
    made = await session.rows(
        "SELECT at, count(*) AS reached FROM call_log WHERE caller = ? GROUP BY at ORDER BY at", them
    )
    return {"received": [at for (at,) in received], "made": [dict(row) for row in made]}


def faults(connection: sqlite3.Connection) -> Iterator[str]:
    """For the audit."""
    for (player,) in connection.execute(
        """SELECT DISTINCT player FROM call_requests WHERE NOT EXISTS (
               SELECT 1 FROM players
               WHERE id = player AND server_id = call_requests.server_id AND discord_id IS NOT NULL)"""
    ):
        yield f"Player {player} has asked to be called, but is not a player of that server."
    for (call,) in connection.execute(
        """SELECT call FROM call_log AS this GROUP BY call HAVING count(*) > ?1
           UNION SELECT call FROM call_log AS this WHERE EXISTS (
               SELECT 1 FROM call_log WHERE caller = this.caller AND call < this.call AND this.at < at + ?2)
           UNION SELECT call FROM call_log AS this WHERE (
               SELECT count(*) >= ?3 OR max(caller = this.caller OR this.at < at + ?4) FROM call_log
               WHERE called = this.called AND call < this.call AND at > this.at - ?5)""",
        (MOST_CALLED, BETWEEN_CALLING, CALLS_A_DAY, BETWEEN_BEING_CALLED, DAY),
    ):
        yield f"Call {call} went beyond the limits on calls."


async def _hash(session: Session, user: UserId) -> bytes:
    return await fingerprints.digest(session, EVERYWHERE, user)


async def _mark_ended(now: float, session: Session) -> bool:
    marked = await session.rows(
        """UPDATE call_requests SET ended = 1 WHERE (player, game) IN (
               SELECT player, game FROM call_requests WHERE ended = 0 AND used_at <= ? LIMIT ?)
           RETURNING 1""",
        now - _LASTS,
        batches.ROWS,
    )
    return len(marked) == batches.ROWS
