"""Small writes that arrive together share one transaction, and so one wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from data.database import Commits, Database, Session, StorageFailure, note_change

LARGEST_GROUP = 8
"""So that one holds the write lock only briefly."""

_Saved = TypeVar("_Saved")


@dataclass(slots=True)
class _Write(Generic[_Saved]):
    save: Callable[[Session], Awaitable[_Saved]]
    committed: Callable[[_Saved], None]
    stored: bool = False
    error: BaseException | None = None
    over: asyncio.Event = field(default_factory=asyncio.Event)

    def fail(self, error: BaseException) -> None:
        self.error = error
        self.over.set()


class GroupCommit:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: list[_Write[Any]] = []
        self._writer: asyncio.Task[None] | None = None

    async def write(
        self, save: Callable[[Session], Awaitable[_Saved]], committed: Callable[[_Saved], None]
    ) -> None:
        """`save` runs again if another's failure undoes it. `committed` runs before any later transaction."""
        write = _Write(save, committed)
        self._waiting.append(write)
        self._writer = self._writer or asyncio.create_task(self._write_all())
        try:
            await write.over.wait()
        finally:
            # Even when cancelled, or the caller would give up its lock with its write still to come.
            await write.over.wait()
        if write.stored:
            note_change()
        if write.error:
            raise write.error

    async def _write_all(self) -> None:
        try:
            # This task has its first caller's context, but not every change is that caller's.
            with Commits().watching():
                while group := self._waiting[:LARGEST_GROUP]:
                    await self._write(group)
                    del self._waiting[: len(group)]
        finally:
            for write in self._waiting:
                write.fail(asyncio.CancelledError())
            self._waiting, self._writer = [], None

    async def _write(self, group: Sequence[_Write[Any]]) -> None:
        try:
            async with self._db.write() as session:
                saved = [await write.save(session) for write in group]
        except Exception as error:
            for write in group:
                if len(group) == 1 or isinstance(error, StorageFailure):
                    write.fail(error)
                else:
                    await self._write([write])
            return
        # Callers are woken first, so that a press is answered ahead of any task that `committed` starts.
        for write in group:
            write.stored = True
            write.over.set()
        for write, result in zip(group, saved, strict=True):
            try:
                write.committed(result)
            except Exception as error:
                write.error = error
