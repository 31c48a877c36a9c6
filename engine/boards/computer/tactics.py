"""What the search must be told about a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine.computer.characters import Strength

WIN = 1_000_000
"""The value of a battle that is won outright. The search takes off the distance to it."""
EVERY = -2 * WIN
"""As the gain that a capture must make: any will do, even a bad one."""
RESTARTS = 1
"""The bit that is set in a move which begins the move limit again. Its other bits are the game's own."""
ROOT = 1_000
"""As a depth: this is the move that will be played, so leave none out."""

SearchState = TypeVar("SearchState", bound=Hashable)


@dataclass(frozen=True)
class Budget:
    work: int
    """One for each move made, and `Tactics.listing_cost` for each list of quiet moves."""
    depth: int = 40
    noise: int = 1
    """Each move at the root is thought up to this much better than it is, as the seed has it."""
    width: int = 1_000
    """How many moves at the root are looked at again after the first ply."""


class Tactics(ABC, Generic[SearchState]):
    """A game as the search sees it.

    A state is a small immutable value, such as a tuple of ints, that says whose turn it is. Two are equal if
    they count as the same for repetition. A move is a positive int, best kept the same from one state to the
    next, since the search remembers which have been good. Every value is an int, for the side to move.
    """

    budgets: Mapping[Strength, Budget]
    edge: int
    """The least advantage that is worth playing on for, in a battle where nothing is happening."""
    listing_cost: int = 4
    """How many moves could be made and evaluated in the time that `quiet_moves` takes."""
    futility: tuple[int, ...] = ()
    """The most that a quiet move can gain with 1, 2... plies left. None is tried if that is too little."""
    passing_depth: int = 2
    """The fewest plies left with which `passed` is tried. At 1 it saves listing moves, if that is slow."""
    full_width: int = 3
    """How many quiet moves are searched to the full depth. Later ones must earn it in a shallow search."""

    @abstractmethod
    def state(self, position: Any) -> SearchState: ...

    @abstractmethod
    def text(self, state: SearchState, move: int) -> str:
        """The move's one spelling."""

    @abstractmethod
    def captures(self, state: SearchState, gain: int) -> Iterable[int]:
        """The captures, and whatever else cannot wait (such as promotions), best first.

        `gain` is `EVERY`, or in the capture search 0 or more: then those may be left out that lose, or that
        cannot raise the evaluation by so much.
        """

    @abstractmethod
    def quiet_moves(self, state: SearchState, depth: int) -> list[int]:
        """A new list of the other moves, likeliest first, with `depth` plies left (at least 1).

        A side with very many may leave out unlikely ones, but not at the `ROOT`, nor all the legal ones.
        """

    @abstractmethod
    def after(self, state: SearchState, move: int) -> SearchState | None:
        """None if the move turns out to be illegal, as by leaving the king in check."""

    @abstractmethod
    def evaluate(self, state: SearchState) -> int:
        """A guess at the value, far smaller than `WIN`."""

    def ended(self, state: SearchState) -> int | None:
        """The value if the battle is plainly over, such as `-WIN`. It is asked of every state."""
        return None

    def stuck(self, state: SearchState) -> int:
        """The value when there is no legal move."""
        return -WIN if self.in_check(state) else self.standing(state)

    def standing(self, state: SearchState) -> int:
        """The value if the battle stops here, by repetition, the move limit or agreement."""
        return 0

    def in_check(self, state: SearchState) -> bool:
        """Whether a threat must be met at once. Every answer is then searched, even past the last ply."""
        return False

    def passed(self, state: SearchState) -> SearchState | None:
        """The same with the other side to move, for a null-move search. None where moving may be a burden."""
        return None

    def for_weighing_an_offer(self, quiet: int) -> "Tactics[SearchState]":
        """A game may value its prospects less after `quiet` moves without progress."""
        return self
