"""Who did what with `/cmo-admin`."""

import json
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from data.database import Session
from engine.refusal import Refusal
from engine.values import PlayerId


class LogReason(StrEnum):
    ALREADY_DONE = auto()


class Deed(StrEnum):
    SETTINGS = auto()
    ADJUST = auto()
    VOID = auto()
    RESET = auto()


@dataclass(frozen=True)
class Act:
    """One decision of a moderator's. Whatever is done under its key is done once."""

    key: str
    server_id: int
    moderator: PlayerId
    at: float


@dataclass(frozen=True)
class Entry:
    id: int
    at: int
    moderator: PlayerId
    deed: Deed
    subject: PlayerId | None
    detail: dict[str, Any]


async def check_new(session: Session, key: str) -> None:
    if await session.value("SELECT 1 FROM moderation_log WHERE key = ?", key):
        raise Refusal(LogReason.ALREADY_DONE)


async def record(
    session: Session, act: Act, deed: Deed, detail: dict[str, Any], subject: PlayerId | None = None
) -> None:
    await check_new(session, act.key)
    await session.run(
        "INSERT INTO moderation_log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        act.server_id,
        act.key,
        int(act.at),
        act.moderator,
        deed,
        subject,
        json.dumps(detail),
    )


async def retract(session: Session, act: Act) -> None:
    """For a deed that was recorded ahead of being done, and then could not be."""
    await session.run("DELETE FROM moderation_log WHERE key = ?", act.key)


async def entries(session: Session, server_id: int, before: int, limit: int) -> list[Entry]:
    """Newest first, from the entry before the one with that id."""
    rows = await session.rows(
        """SELECT id, at, moderator, deed, subject, detail FROM moderation_log
           WHERE server_id = ? AND id < ? ORDER BY id DESC LIMIT ?""",
        server_id,
        before,
        limit,
    )
    return [
        Entry(entry_id, at, moderator, Deed(deed), subject, json.loads(detail))
        for entry_id, at, moderator, deed, subject, detail in rows
    ]
