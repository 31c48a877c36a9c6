"""What must hold of seasons and time zones, for the audit."""

import sqlite3
from collections.abc import Iterator
from zoneinfo import available_timezones

from data.players import BEING_FORGOTTEN
from data.records.seasons import ORDER

_SETTLED = f"""server_id NOT IN (
    SELECT server_id FROM resets UNION SELECT id FROM servers WHERE removed_at = {BEING_FORGOTTEN})"""
"""Not part of the way through being deleted."""
_ITS_POINTS = "FROM season_points WHERE server_id = seasons.server_id AND month = seasons.month"
_CHECKS = {
    "has points but no record of its own": """season_points LEFT JOIN seasons USING (server_id, month)
        WHERE seasons.tournaments IS NULL""",
    "has points for someone who is not a member": """season_points WHERE NOT EXISTS (
        SELECT 1 FROM players
        WHERE id = player AND server_id = season_points.server_id AND discord_id IS NOT NULL)""",
    "has points that its tournaments cannot have given": f"""seasons WHERE EXISTS (
        SELECT 1 {_ITS_POINTS} AND NOT (wins BETWEEN 0 AND tournaments AND points >= tournaments + wins
            AND tournaments BETWEEN 1 AND last_tournament AND last_tournament <= seasons.tournaments))""",
    "is closed with no champion, or open with one": """seasons
        WHERE (closed_at IS NULL) <> (champion IS NULL)""",
    "has a champion who is not at the top of its table": f"""seasons
        WHERE champion IN (SELECT player {_ITS_POINTS})
            AND (champion, points) <> (SELECT player, points {_ITS_POINTS} ORDER BY {ORDER} LIMIT 1)""",
}


def faults(connection: sqlite3.Connection) -> Iterator[str]:
    for fault, rows in _CHECKS.items():
        for server, month in connection.execute(
            f"SELECT DISTINCT server_id, month FROM {rows} AND {_SETTLED}"
        ):
            yield f"Server {server}: the season {month} {fault}."
    chosen = connection.execute(
        """SELECT id, iif(json_valid(settings), json_extract(settings, '$.zone'), NULL) AS zone
           FROM servers WHERE zone IS NOT NULL"""
    ).fetchall()
    known = available_timezones() if chosen else set()
    yield from (f"Server {server}: its time zone is unknown." for server, zone in chosen if zone not in known)
