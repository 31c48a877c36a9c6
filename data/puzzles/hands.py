"""Each server's hand for a day. Once stored it never changes."""

import hmac
from datetime import date
from typing import Any

from data.database import Session, recall
from data.ids import ServerId
from engine.cards import cards
from engine.puzzle.hand import Puzzle
from engine.scoring import Effect


def columns(puzzle: Puzzle) -> tuple[str, str]:
    return " ".join(puzzle.cards), " ".join(sorted(puzzle.effects))


def from_row(row: Any) -> Puzzle:
    return Puzzle(cards(row["cards"]), frozenset(map(Effect, row["effects"].split())))


async def seed(session: Session, server_id: ServerId, day: date) -> int:
    """No one can work it out without the database's secret key, and a restored backup gives it again."""
    key = await recall(session, "fingerprint_key")
    assert key is not None
    return int.from_bytes(hmac.digest(bytes.fromhex(key), f"puzzle:{server_id}:{day}".encode(), "sha256"))


async def find(session: Session, server_id: ServerId, day: date) -> Puzzle | None:
    row = await session.row("SELECT * FROM puzzles WHERE server_id = ? AND day = ?", server_id, str(day))
    return None if row is None else from_row(row)


async def keep(session: Session, server_id: ServerId, day: date, puzzle: Puzzle) -> Puzzle:
    """The day's hand, which is this one only if it had none."""
    await session.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", server_id)
    await session.run(
        "INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?)", server_id, str(day), *columns(puzzle)
    )
    kept = await find(session, server_id, day)
    assert kept is not None
    return kept


async def last_before(session: Session, server_id: ServerId, day: date) -> tuple[date, Puzzle] | None:
    row = await session.row(
        "SELECT * FROM puzzles WHERE server_id = ? AND day < ? ORDER BY day DESC LIMIT 1", server_id, str(day)
    )
    return None if row is None else (date.fromisoformat(row["day"]), from_row(row))
