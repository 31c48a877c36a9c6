"""Leaderboards and statistics take turns on one connection, and each member has one place in its queue."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import StrEnum, auto

from bot.discord_io.request import Request
from data.database import Reader, Session
from data.ids import UserId
from engine.refusal import Refusal

_waiting: set[UserId] = set()


class LongReadReason(StrEnum):
    STILL_COUNTING = auto()


@asynccontextmanager
async def long_read(request: Request) -> AsyncIterator[Session]:
    if request.user_id in _waiting:
        raise Refusal(LongReadReason.STILL_COUNTING)
    _waiting.add(request.user_id)
    try:
        async with request.db.read(Reader.LONG) as session:
            yield session
    finally:
        _waiting.remove(request.user_id)
