"""What the running bot asks of a game, beside its rules and its storage."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from msgspec import Struct

from bot.delivery.display import Alert as Alert
from bot.ui.names import Names
from bot.ui.refusals import GameCommands
from bot.ui.screens import Block, Button, Screen
from data.players import Player
from data.records.history import PastPlay
from data.table_record import TableRecord
from engine.game import State
from engine.values import PlayerId


class Snapshot(Struct, Generic[State], frozen=True):
    """All that a game is given to make a table's screens from."""

    record: TableRecord[State]
    players: Mapping[PlayerId, Player]
    lacking: str
    """The permissions whose loss is keeping the table out of its channel."""
    personal: Any = None
    """What its mode keeps about a private game's owner."""
    choosing: Mapping[PlayerId, object] = {}
    pictures: bool = True
    """Off where none can be sent, so that words must say it all."""
    shared_names: Names | None = None
    """Where several screens are made together, in one language."""
    calls: bool = True
    """Whether its lobby could call players."""

    @property
    def names(self) -> Names:
        return self.shared_names or Names(self.players)


@dataclass(frozen=True)
class ComputerTurn(Generic[State]):
    pause: float
    """How much of the usual pause comes first."""
    think: Callable[[Any, int], Any]
    """From a view and a seed to a move. It runs in another process."""
    view: Any
    """All that the computer may know."""
    play: Callable[[State, Any], State]
    fallback: Callable[[], Any] | None
    """A move that needs no thought. None where only its own move will do, so it is asked again."""
    seed: int | None = None
    """To think with, if not a random one."""


class Replay(Protocol):
    """A finished deal or battle, as one viewer may see it."""

    players: Collection[PlayerId]
    last_step: int
    """Steps count from 0, and this one is the result."""

    def headline(self, name: Callable[[PlayerId], str]) -> str: ...

    def own_result(self, player: PlayerId) -> str: ...

    def step(self, number: int, names: Names, words: bool) -> tuple[str, list[Block | None]]:
        """Its heading, and what is below that."""


class Game(Protocol[State]):
    has_secrets: bool
    """If not, the table shows everything, and only a slow turn is worth a DM."""

    def name(self, record: TableRecord[State]) -> str: ...

    def table(self, snapshot: Snapshot[State]) -> Screen:
        """What everyone sees, from the lobby to the closing."""

    def epilogue(self, snapshot: Snapshot[State]) -> Screen:
        """What the table's message is left showing, above the result."""

    def result(self, snapshot: Snapshot[State]) -> Screen: ...

    def own_screen(self, snapshot: Snapshot[State], player: PlayerId, *, in_channel: bool) -> Screen:
        """What only that player sees: as an ephemeral message in the channel, or else by DM."""

    def own_screen_button(self, snapshot: Snapshot[State]) -> Button:
        """Opens a player's own screen, as an ephemeral message."""

    def reopen_button(self, snapshot: Snapshot[State]) -> Button:
        """Opens a lobby that has lapsed again, as a slow game whatever it was."""

    def overtaken(self, snapshot: Snapshot[State]) -> str:
        """What a player's own screen is left saying when a newer one has replaced it."""

    def wanted(self, snapshot: Snapshot[State]) -> str:
        """What those waited for are to do, in a few words that anyone may read."""

    def commands(self, key: str) -> GameCommands:
        """Those that the refusals which all games share are to offer."""

    def why_closed(
        self, snapshot: Snapshot[State], player: PlayerId | None, *, pressed: bool
    ) -> Screen | None:
        """For someone who has pressed a closed table's control, or else typed a command after it closed.

        `player` is None if they were not at it. Return None to leave them the usual refusal.
        """

    def awaited(self, record: TableRecord[State]) -> Collection[PlayerId]:
        """Everyone who has something to do: to move, accept, agree, deal or be ready. It may be a secret."""

    def what_to_type(self, snapshot: Snapshot[State]) -> str:
        """What to type at this table, for a player who has tried another game's command."""

    def refused(self, snapshot: Snapshot[State], player: PlayerId, why: str) -> Screen:
        """Why, then how things stand and what the player can do."""

    def news(self, before: State | None, snapshot: Snapshot[State]) -> Iterable[Screen]:
        """Notices for the channel, each posted once, about what the change from `before` did to people.

        None is a table that has just opened. After a restart, `before` may be several changes back.
        """

    def alerts(self, snapshot: Snapshot[State]) -> Mapping[PlayerId, Alert]:
        """At a slow table each brings a new DM, so the player's own screen must say it too."""

    def computer_turn(self, state: State) -> ComputerTurn[State] | None: ...

    def replay(self, past: PastPlay) -> Replay: ...


Games = Mapping[str, Game[Any]]
"""By their keys."""
