"""Stored tables. A change to one is written together with the money that it moves."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from data import codec, ledger
from data.database import Session
from data.economy import purses
from data.records import totals
from engine.table.payments import finished_round
from engine.table.state import Status, Table


@dataclass(frozen=True)
class TableOptions:
    turn_seconds: int = 60
    practice: bool = False
    """Free chips: no ledger, standings or history."""
    hints: bool = False


@dataclass(frozen=True)
class TableRecord:
    id: int
    server_id: int
    channel_id: int
    options: TableOptions
    table: Table
    version: int = 1
    deadline: float | None = None


@dataclass(frozen=True)
class Frozen:
    """A table whose state cannot be read. It holds its channel and its money until it is voided."""

    id: int
    server_id: int
    channel_id: int


@dataclass(frozen=True)
class Delivered:
    version: int
    """The version of the table that its messages show."""
    posts: dict[str, int]
    """Message ids by what each message is for, and digests of what they show."""


async def create(
    session: Session,
    server_id: int,
    channel_id: int,
    options: TableOptions,
    table: Table,
    deadline: float | None,
) -> TableRecord:
    table_id = await session.value(
        """INSERT INTO tables (server_id, channel_id, options, version, deadline, state)
           VALUES (?, ?, ?, 1, ?, ?) RETURNING id""",
        server_id,
        channel_id,
        json.dumps(asdict(options)),
        deadline,
        codec.encode(table),
    )
    await session.run("INSERT INTO deliveries (table_id) VALUES (?)", table_id)
    return TableRecord(table_id, server_id, channel_id, options, table, 1, deadline)


async def save(session: Session, before: TableRecord, after: TableRecord, now: float) -> None:
    await session.run(
        "UPDATE tables SET closed_at = ?, options = ?, version = ?, deadline = ?, state = ? WHERE id = ?",
        int(now) if after.table.status is Status.CLOSED else None,
        json.dumps(asdict(after.options)),
        after.version,
        after.deadline,
        codec.encode(after.table),
        after.id,
    )
    if after.options.practice:
        return
    await purses.follow(session, ledger.table(after.server_id, after.id), before.table, after.table, now)
    if finished := finished_round(before.table, after.table):
        await totals.record_round(session, after.server_id, after.channel_id, finished, now)


async def void_frozen(session: Session, frozen: Frozen, now: float) -> None:
    await purses.give_back(session, ledger.table(frozen.server_id, frozen.id), now)
    await session.run("UPDATE tables SET closed_at = ? WHERE id = ?", int(now), frozen.id)
    await forget_delivery(session, frozen.id)


async def find(session: Session, table_id: int) -> TableRecord | Frozen | None:
    row = await session.row("SELECT * FROM tables WHERE id = ?", table_id)
    return None if row is None else read_record(row)


async def unfinished(session: Session) -> list[tuple[TableRecord | Frozen, Delivered]]:
    """The open tables, and closed ones whose closing has yet to be posted."""
    rows = await session.rows(
        """SELECT tables.*, deliveries.version AS delivered, posts
           FROM deliveries JOIN tables ON tables.id = table_id ORDER BY table_id"""
    )
    return [(read_record(row), Delivered(row["delivered"], json.loads(row["posts"]))) for row in rows]


async def set_deadlines(session: Session, deadlines: Iterable[tuple[int, float | None]]) -> None:
    await session.run_many("UPDATE tables SET deadline = ?2 WHERE id = ?1", deadlines)


async def note_delivery(session: Session, table_id: int, delivered: Delivered) -> None:
    await session.run(
        "UPDATE deliveries SET version = ?, posts = ? WHERE table_id = ?",
        delivered.version,
        json.dumps(delivered.posts),
        table_id,
    )


async def forget_delivery(session: Session, table_id: int) -> None:
    await session.run("DELETE FROM deliveries WHERE table_id = ?", table_id)
    # A DM channel's id would identify its owner after they were erased.
    await session.run("UPDATE tables SET channel_id = NULL WHERE id = ?", table_id)


def read_record(row: Any) -> TableRecord | Frozen:
    place = row["id"], row["server_id"], row["channel_id"] or 0
    try:
        options = TableOptions(**json.loads(row["options"]))
        return TableRecord(*place, options, codec.decode(row["state"]), row["version"], row["deadline"])
    except (codec.UnreadableState, ValueError, TypeError):
        return Frozen(*place)
