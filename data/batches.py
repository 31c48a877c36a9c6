"""Long work in short transactions, so that no move waits long for the write lock.

Steps run on the event loop. In the thread, each statement would hold the lock for a turn of a busy loop.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from data.database import Database, Session

ROWS = 100
"""The most that a step takes from one table, if they are small."""
MEMBERS = 50
"""How many a step deals with, if each has a few rows in several tables."""
LARGE_ROW = 4
"""A stored table or round counts as this many."""
REST = 2
"""Between steps, as a multiple of the time that the last one took."""

Unwanted = tuple[str, str, *tuple[object, ...]]
"""A table, a condition on its rows, and the condition's values."""
_keys: dict[str, str] = {}
"""Each table's primary key. Looking it up takes longer than most deletions."""


async def repeat(db: Database, step: Callable[[Session], Awaitable[bool]]) -> None:
    """Each step is a transaction, and says whether there may be more to do."""
    while await take(db, step):
        pass


async def take(db: Database, step: Callable[[Session], Awaitable[bool]]) -> bool:
    async with db.write() as session:
        began = asyncio.get_running_loop().time()
        more = await step(session)
    if more:
        await asyncio.gather(rest(began), db.copy_log())
    return more


async def rest(began: float) -> None:
    await asyncio.sleep(REST * (asyncio.get_running_loop().time() - began))


def size_for(table: str) -> int:
    return max(ROWS // LARGE_ROW, 1) if table in ("tables", "rounds", "round_seats") else ROWS


async def delete(session: Session, table: str, where: str, *values: object) -> bool:
    """Delete one batch, and say whether it was a full one. An index must lead straight to the rows."""
    return await _count_deleted(session, table, where, *values) == size_for(table)


async def _count_deleted(session: Session, table: str, where: str, *values: object) -> int:
    if table not in _keys:
        _keys[table] = await session.value(
            "SELECT group_concat(name) FROM pragma_table_info(?) WHERE pk", table
        )
    key, size = _keys[table], size_for(table)
    await session.run(
        f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {where} LIMIT {size})",
        *values,
    )
    return int(await session.value("SELECT changes()"))


async def delete_all(db: Database, *unwanted: Unwanted) -> None:
    """In the order given. Those with nothing to delete, as most have, share a transaction with the next."""
    left = deque(unwanted)

    async def step(session: Session) -> bool:
        while left:
            deleted = await _count_deleted(session, *left[0])
            if deleted == size_for(left[0][0]):
                return True
            left.popleft()
            if deleted:
                break
        return False

    while left:
        await repeat(db, step)
