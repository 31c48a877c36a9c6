"""Everything that is stored about one Discord user, as JSON."""

import json
import zlib
from dataclasses import asdict, is_dataclass
from typing import Any

from data import players
from data.database import Session
from data.economy import allowances, statements
from data.ids import NO_SERVER, ServerId, UserId
from data.inventory import HOLDINGS
from data.onion import careers
from engine.values import PlayerId

FORMAT = 1
_SELECT = {
    "ratings": "game, mu, sigma FROM ratings",
    # Not the state, which holds the computers' hidden cards.
    "tables": "game, saved_at, closed_at FROM tables",
    "standings": """period, since, rounds, wins, net, cripplings, best_hand,
                    solo_rounds, solo_wins, solo_net, solo_cripplings FROM standings""",
    "round_seats": """game, CAST(channel_id AS TEXT) AS channel_id, ended_at, public,
                      CAST(private AS BLOB) AS private FROM round_seats CROSS JOIN rounds ON id = round_id""",
    "moderation_log": """at, deed, moderator = ?2 AS by_you, CAST(detail AS BLOB) AS detail
                         FROM moderation_log""",
}


async def gather(session: Session, discord_id: UserId) -> dict[str, Any]:
    """Pass it to `as_json`, which does the slow part and needs no database."""
    found = await session.rows("SELECT server_id, id, name FROM players WHERE discord_id = ?", discord_id)
    return {
        "format": FORMAT,
        "discord_id": str(discord_id),
        "preferences": await players.preferences(session, discord_id),
        "servers": [await _in_server(session, *row) for row in found],
    }


async def _in_server(session: Session, server_id: ServerId, player: PlayerId, name: str) -> dict[str, Any]:
    async def listed(sql: str) -> list[dict[str, Any]]:
        return [dict(row) for row in await session.rows(sql, server_id, player)]

    found: dict[str, Any] = {
        "server_id": None if server_id == NO_SERVER else str(server_id),
        "player": player,
        "name": name,
        "erasure_pending": bool(await session.value("SELECT 1 FROM erasures WHERE player = ?", player)),
        "wallet": await statements.statement(session, server_id, player, statements.EVERY_ENTRY),
        "allowance": await allowances.of(session, player),
        "career": await careers.of(session, server_id, player),
    }
    # Whatever has no form of its own above goes out as its rows.
    for held in HOLDINGS:
        if held.exported_as and held.exported_as not in found:
            select = _SELECT.get(held.table, f"* FROM {held.table}")
            found[held.exported_as] = await listed(f"SELECT {select} WHERE {held.of_player}")
    return found


def as_json(gathered: dict[str, Any]) -> bytes:
    return json.dumps(gathered, default=_plain, ensure_ascii=False, indent=1).encode()


def _plain(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    # What is left is stored JSON, which is compressed if it is a round's public part.
    return json.loads(value if value.startswith((b"{", b"[")) else zlib.decompress(value))
