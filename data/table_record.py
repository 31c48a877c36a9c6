"""A stored table: where it lives, what it is played for, and what storage asks of its game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntFlag
from typing import Any, ClassVar, Generic, Protocol

from data.database import Database, Session
from data.ids import EVERYWHERE, NO_CHANNEL, ChannelId, ServerId, TableId
from engine.game import Funds, GameRules, Outcome, State
from engine.money import Cents
from engine.values import PlayerId

SLOW_TURN = 3600


@dataclass(frozen=True)
class InChannel:
    server_id: ServerId
    channel_id: ChannelId
    """`NO_CHANNEL` once its closing has been posted."""


@dataclass(frozen=True)
class InDm:
    """Only the first release opened tables here, for practice."""

    channel_id: ChannelId
    server_id: ClassVar[ServerId] = EVERYWHERE


@dataclass(frozen=True)
class Private:
    """One person's game against computers, which only they see. It takes no channel and has no clock."""

    server_id: ServerId = EVERYWHERE
    """Whose player they are in it. One server's private game is not offered in another."""
    channel_id: ClassVar[ChannelId] = NO_CHANNEL


Place = InChannel | InDm | Private


@dataclass(frozen=True)
class Mode:
    """What a table is played for. Unless a mode says otherwise, that is free chips, and nothing is kept.

    Its fields are stored with the table, and never change. A person has one private game of each mode.
    """

    key: ClassVar[str]
    wallets: ClassVar[bool] = False
    """Whether its money is in the ledger."""
    rated: ClassVar[bool] = False
    lobby_seconds: ClassVar[int | None] = None
    """How long its lobby waits, if not the usual time."""
    seat_has_worth: ClassVar[bool] = False
    """Whether leaving costs something even when nothing is being played."""
    counts_hints: ClassVar[bool] = False
    """Whether its table remembers that a Hint was given."""

    def check_has_host(self) -> None:
        """Refuses if the table is not its host's to run, nor open to all."""

    async def check_allowed_in(self, db: Database, server_id: ServerId, table: Any) -> None:
        """Refuses if a game that follows its owner about may not be played in that server."""

    async def funds(
        self, session: Session, server_id: ServerId, seated: list[PlayerId], buy_in: Cents, now: float
    ) -> Funds:
        """What each seat can bring to the next deal."""
        return dict.fromkeys(seated, buy_in)

    async def bans_money(self, session: Session, server_id: ServerId) -> bool:
        """Whether the table must close rather than deal for money again."""
        return False

    async def saved(self, session: Session, change: "Change") -> None:
        """Write whatever follows from a change, in the transaction that saves it."""

    async def personal(self, session: Session, record: "TableRecord[Any]") -> object:
        """What the mode keeps about a private game's owner, for its screens."""
        return None


@dataclass(frozen=True)
class TableOptions:
    """What its host chooses, beside the game's rules."""

    turn_seconds: int = 60
    hints: bool = False

    @property
    def slow(self) -> bool:
        return self.turn_seconds >= SLOW_TURN


class LobbyNotice(IntFlag):
    """What those who wait at a lobby are told, once each. The numbers are stored."""

    JOINED = 1
    SLOWED = 2
    LAPSED = 4
    FOREWARNED = 8
    """Set by the upgrade, on slow lobbies that were opened before such tables dealt themselves."""
    DECLINED = 16
    LAPSED_AGAIN = 32
    """In place of `LAPSED`, for a challenge that its maker may not repeat just now."""


@dataclass(frozen=True)
class _Placed:
    id: TableId
    place: Place
    game: str

    @property
    def server_id(self) -> ServerId:
        return self.place.server_id

    @property
    def channel_id(self) -> ChannelId:
        return self.place.channel_id

    @property
    def private(self) -> bool:
        return isinstance(self.place, Private)


@dataclass(frozen=True)
class TableRecord(_Placed, Generic[State]):
    mode: Mode
    options: TableOptions
    table: State
    version: int = 1
    deadline: float | None = None
    saved_at: int = field(default=0, compare=False)
    """When it last changed. 0 for a table in a channel that is as it was opened."""
    notices: LobbyNotice = LobbyNotice(0)  # noqa: RUF009 (it is immutable)
    """All that have fallen due, posted or not."""

    @property
    def may_reopen(self) -> bool:
        """Once it has lapsed: whether its host was then free to ask again."""
        return LobbyNotice.LAPSED_AGAIN not in self.notices


@dataclass(frozen=True)
class Frozen(_Placed):
    """A table whose state cannot be read. It holds its channel and its money until it is voided."""


@dataclass(frozen=True)
class Change:
    """One save of a table."""

    game: "StoredGame[Any]"
    before: Any
    """The state that it had."""
    after: TableRecord[Any]
    outcome: Outcome | None
    """Of the deal or battle that this change has ended."""
    now: float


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
        """In the transaction that saves an outcome, at a table that is rated."""

    async def note_void(self, session: Session, frozen: Frozen) -> None:
        """In the transaction that gives back all of an unreadable table's money."""

    def seen_by(self, state: State, player: PlayerId) -> object:
        """For their data export, with nothing that is hidden from them: plain values, or JSON as bytes."""

    def broken_rules(self, state: State) -> Iterator[str]:
        """For the audit: each promise that this state breaks, in words that name no secret."""
