"""What delivery is given, and what it gives back."""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Protocol

from msgspec import Struct

from bot.ui.screens import Screen
from data.ids import ChannelId
from data.players import Player
from engine.values import PlayerId


class Reminder(Struct, frozen=True):
    occasion: Hashable
    """Each is sent once and never edited, since an edit would notify no one."""
    screen: Screen


class Display(Protocol):
    """What a table's messages should show at one instant."""

    closed: bool
    number: int
    """Of the latest deal or battle, each of which has its own DMs. 0 if there is none."""
    finished: bool
    """Whether that one has a result."""
    playing: Collection[PlayerId]
    """Who has a DM for it."""
    players: Mapping[PlayerId, Player]
    asked: Collection[PlayerId]
    wait: str
    slow: bool
    """Whether each turn is worth a new DM, which notifies."""

    def table(self, *, pictures: bool) -> Screen: ...

    def epilogue(self) -> Screen:
        """What the table's message is left showing, above the result."""

    def result(self, *, pictures: bool) -> Screen: ...

    def private(self, player: PlayerId, *, in_channel: bool, pictures: bool) -> Screen: ...

    def overtaken(self) -> Screen:
        """What an ephemeral hand is left showing when another has replaced it."""

    def reminder(self) -> Reminder | None: ...


Latest = Callable[[], Display]


class Report(Struct, frozen=True):
    """How one step of a delivery went."""

    channel_error: Exception | None = None
    """Why the table's own message is out of date."""
    errors: list[Exception] = []
    """What went wrong with any other."""
    current_dms: list[PlayerId] = []
    closed_dms: list[PlayerId] = []
    dm_channels: dict[PlayerId, ChannelId | None] = {}
    """Those that were opened, or found to be gone."""
