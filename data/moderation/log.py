"""Who did what with `/cmo-admin`."""

import json
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from data.database import Session
from data.ids import ServerId
from engine.refusal import Refusal
from engine.values import PlayerId


class LogReason(StrEnum):
    ALREADY_DONE = auto()


class ModeratorAction(StrEnum):
    SETTINGS = auto()
    ADJUST = auto()
    VOID = auto()
    RESET = auto()


@dataclass(frozen=True)
class Order:
    """One decision of a moderator's. Whatever is done under its key is done once."""

    key: str
    server_id: ServerId
    moderator: PlayerId
    at: float


@dataclass(frozen=True)
class LogEntry:
    id: int
    at: int
    moderator: PlayerId
    action: ModeratorAction
    subject: PlayerId | None
    detail: dict[str, Any]


async def check_new(session: Session, key: str) -> None:
    if await session.value("SELECT 1 FROM moderation_log WHERE key = ?", key):
        raise Refusal(LogReason.ALREADY_DONE)


async def record(
    session: Session,
    order: Order,
    action: ModeratorAction,
    detail: dict[str, Any],
    subject: PlayerId | None = None,
) -> None:
    await check_new(session, order.key)
    await session.run(
        "INSERT INTO moderation_log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        order.server_id,
        order.key,
        int(order.at),
        order.moderator,
        action,
        subject,
        json.dumps(detail),
    )


async def retract(session: Session, order: Order) -> None:
    """Remove the entry of an action that was logged in advance and then failed."""
    await session.run("DELETE FROM moderation_log WHERE key = ?", order.key)


async def entries(session: Session, server_id: ServerId, before: int, limit: int) -> list[LogEntry]:
    """Newest first, from the entry before the one with that id."""
    rows = await session.rows(
        """SELECT id, at, moderator, deed, subject, detail FROM moderation_log
           WHERE server_id = ? AND id < ? ORDER BY id DESC LIMIT ?""",
        server_id,
        before,
        limit,
    )
    return [
        LogEntry(entry_id, at, moderator, ModeratorAction(action), subject, json.loads(detail))
        for entry_id, at, moderator, action, subject, detail in rows
    ]
