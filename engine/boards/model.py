"""The types that all the board games share, and what each game must supply."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from engine.refusal import Refusal

Square = str
"""As its game writes it: `H8` on the octagon, `e4` or `y1` in Stealth Chess."""
Blank = str | int | tuple[str, ...]
"""What a refusal names. A piece or a side is an enum and a list is a tuple, which the bot puts into words."""


class MoveReason(StrEnum):
    """Those that every game has. Each brings more of its own."""

    BATTLE_OVER = auto()
    NO_SUCH_HOUSE_RULE = auto()


class BadMove(Refusal):
    def __init__(self, reason: StrEnum, **blanks: Blank) -> None:
        super().__init__(reason)
        self.blanks = blanks


class Side(IntEnum):
    FIRST = 0
    """The dwarfs, or White."""
    SECOND = 1

    @property
    def other(self) -> "Side":
        return Side(1 - self)


class PieceKind(StrEnum):
    DWARF = auto()
    TROLL = auto()
    STONE = auto()
    ROCK = auto()
    PAWN = auto()
    KNIGHT = auto()
    BISHOP = auto()
    ROOK = auto()
    QUEEN = auto()
    KING = auto()
    ASSASSIN = auto()


class Way(StrEnum):
    PLAIN = auto()
    HURL = auto()
    SHOVE = auto()
    TRAMPLE = auto()
    CASTLE = auto()
    EN_PASSANT = auto()
    ENTER = auto()
    """Into a Slurk."""
    WIND = auto()
    """Along a Slurk."""
    SURFACE = auto()


class Piece(NamedTuple):
    kind: PieceKind
    side: Side | None
    """The stone and the Rock have none."""
    entry: Square | None = None
    """Only an assassin in a Slurk has one."""
    wound: int = 0
    """Its count: how many moves it has made along the Slurk."""


class BoardMove(NamedTuple):
    text: str
    """Its one spelling, which is what is stored."""
    kind: PieceKind
    start: Square
    end: Square
    victims: tuple[Square, ...] = ()
    way: Way = Way.PLAIN
    promotion: PieceKind | None = None


class BattleEnding(StrEnum):
    """How a battle ended. These are stored."""

    NO_MOVE = auto()
    ROCK_HOME = auto()
    ROCK_TAKEN = auto()
    CHECKMATE = auto()
    STALEMATE = auto()
    TOO_LITTLE = auto()
    REPETITION = auto()
    MOVE_LIMIT = auto()
    AGREED = auto()
    RESIGNED = auto()
    LEFT = auto()
    OUT_OF_TIME = auto()


@dataclass(frozen=True)
class BattleResult:
    winner: Side | None
    why: BattleEnding


@dataclass(frozen=True)
class Grid:
    files: str
    """A letter each, from the left."""
    ranks: int
    corner: int = 0
    """How many squares are cut from each end of an edge."""

    @cached_property
    def places(self) -> Mapping[Square, tuple[int, int]]:
        """Each square's file and rank, counted from 0, in order of file and then rank."""
        last_file, last_rank = len(self.files) - 1, self.ranks - 1
        return {
            f"{letter}{rank + 1}": (file, rank)
            for file, letter in enumerate(self.files)
            for rank in range(self.ranks)
            if min(file, last_file - file) + min(rank, last_rank - rank) >= self.corner
        }


class AnyPosition(Protocol):
    """An immutable value. Two are equal, and hash alike, if they count as the same for repetition."""

    @property
    def turn(self) -> Side: ...

    @property
    def quiet(self) -> int:
        """Moves, by either side, since the move limit last began again. It is no part of equality."""


Position = TypeVar("Position", bound=AnyPosition)


@dataclass(frozen=True)
class BoardGame(ABC, Generic[Position]):
    """One game's rules. Repetition, the move limit and agreement are a `Battle`'s, since all share them."""

    key: ClassVar[str]
    """It is stored and typed, so it never changes."""
    command: ClassVar[str]
    """Its slash command, which is also the key that its tables are stored under. Games may share one."""
    grid: ClassVar[Grid]
    sides: ClassVar[tuple[StrEnum, StrEnum]]
    """Their names, such as `dwarfs`, by `Side`."""
    house_rules: ClassVar[tuple[str, ...]] = ()
    battles: ClassVar[int] = 1
    """In a full match. A game on points has two, one from each side."""
    most_plies_counted: ClassVar[int] = 3
    """Counting the sequences of one more would take minutes, or hours."""
    unreadable: ClassVar[StrEnum | None] = None
    """The reason that `read` gives for half a move, if a move can be several words."""

    @abstractmethod
    def start(self, house: frozenset[str]) -> Position:
        """The position carries its house rules, which are part of its equality."""

    @abstractmethod
    def set_up(self, pieces: Mapping[Square, Piece], turn: Side, house: frozenset[str]) -> Position: ...

    @abstractmethod
    def pieces(self, position: Position) -> Mapping[Square, Piece]: ...

    @abstractmethod
    def moves(self, position: Position) -> Sequence[BoardMove]:
        """Every legal move, in an order that depends on nothing else."""

    @abstractmethod
    def after(self, position: Position, move: BoardMove) -> Position:
        """The move must be legal."""

    @abstractmethod
    def recall(self, position: Position, text: str) -> BoardMove:
        """A stored move, without generating the others. A text that is plainly none raises `BadMove`."""

    @abstractmethod
    def read(self, position: Position, typed: str) -> BoardMove:
        """The legal move that someone typed. Raises `BadMove`."""

    @abstractmethod
    def result(self, position: Position) -> BattleResult | None:
        """If the position alone ends the battle."""

    def check_recorded(self, written: str, move: BoardMove) -> None:
        """Raises `BadMove` if `read` had to guess more than it should for a move in a file."""
        return

    def points(self, position: Position) -> tuple[int, int] | None:
        """Each side's, in a game that is decided by them."""
        return None

    def wins_on_time(self, position: Position, side: Side) -> bool:
        """Whether that side wins if the other runs out of time. If not, it is a draw."""
        return True

    def threatened(self, position: Position) -> Square | None:
        """The king that is in check."""
        return None

    def letter(self, piece: Piece) -> str:
        """For a board that is drawn in text."""
        return piece.kind[0].upper() if piece.side is Side.FIRST else piece.kind[0]


@lru_cache(maxsize=64)
def legal_moves(game: BoardGame[Any], position: Any) -> Sequence[BoardMove]:
    """A turn asks for them several times. Only the latest are kept, since a position can have hundreds."""
    return game.moves(position)
