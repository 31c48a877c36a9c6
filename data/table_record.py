"""A stored table, and what storage asks of the game that is played at it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, Protocol

from data.database import Session
from data.ids import ChannelId, ServerId, TableId
from engine.game import GameRules, State


@dataclass(frozen=True)
class TournamentTable:
    """A table's place in a tournament."""

    id: int
    name: str
    stage: int
    table: int
    tables: int
    """How many its stage has."""


@dataclass(frozen=True)
class TableOptions:
    turn_seconds: int = 60
    hints: bool = False
    wallets: bool = True
    """Otherwise its money is free chips, which the ledger never sees."""
    recorded: bool = True
    """In totals and history."""
    rated: bool = True
    private: bool = False
    """One person's game against computers. It takes no channel and has no clock, and only they see it."""
    tournament: TournamentTable | None = None
    """Such a table has no host: its tournament seats it, deals and stops it."""


@dataclass(frozen=True)
class TableRecord(Generic[State]):
    id: TableId
    server_id: ServerId
    channel_id: ChannelId
    game: str
    options: TableOptions
    table: State
    version: int = 1
    deadline: float | None = None


@dataclass(frozen=True)
class Frozen:
    """A table whose state cannot be read. It holds its channel and its money until it is voided."""

    id: TableId
    server_id: ServerId
    channel_id: ChannelId
    game: str


class StoredGame(Protocol[State]):
    @property
    def rules(self) -> GameRules[State]: ...

    def encode(self, state: State) -> str: ...

    def decode(self, text: str) -> State:
        """Raises `Unreadable`."""

    async def move_money(
        self, session: Session, before: State, after: TableRecord[State], now: float
    ) -> None:
        """In the transaction of every save, at a table that uses wallets."""

    async def record(self, session: Session, finished: TableRecord[State], now: float) -> None:
        """In the transaction that saves an outcome, at a table that is recorded."""

    async def note_void(self, session: Session, frozen: Frozen) -> None:
        """In the transaction that gives back all of an unreadable table's money."""

    def broken_rules(self, state: State) -> Iterator[str]:
        """For the audit: each promise that this state breaks, in words that name no secret."""
