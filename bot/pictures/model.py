"""What a picture shows. Equal values draw the same bytes, so comparing them tells when to upload again."""

from dataclasses import dataclass

from engine.cards import Card, DeckName


@dataclass(frozen=True, slots=True)
class Face:
    card: Card | None
    """None is face down."""
    note: str = ""
    """A very short tag for what the card counted as, such as "null" or "wild 7"."""
    private: bool = False
    """In a player's own hand, a card that the others cannot see."""


@dataclass(frozen=True, slots=True)
class Cluster:
    """Cards that lie together: a group, the spare cards, or with no label just some cards."""

    label: str
    faces: tuple[Face, ...]
    marked: bool = False
    """The winning group."""


@dataclass(frozen=True, slots=True)
class Row:
    title: str
    """Often a player's name, so it may hold anything at all."""
    detail: str
    clusters: tuple[Cluster, ...]
    winner: bool = False
    folded: bool = False


@dataclass(frozen=True, slots=True)
class HandPicture:
    """One hand of up to ten large cards, in its groups."""

    deck: DeckName
    discworld: bool
    clusters: tuple[Cluster, ...]


@dataclass(frozen=True, slots=True)
class TablePicture:
    """A row for each seat, holding one unlabelled cluster of up to ten cards."""

    deck: DeckName
    discworld: bool
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class ShowdownPicture:
    """A row for each hand, in its labelled groups."""

    deck: DeckName
    discworld: bool
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class RankingPicture:
    """A row for each group, highest first: its name, what it is, and an example from the standard deck."""

    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class WalletChart:
    points: tuple[tuple[int, int], ...]
    """Unix time and balance in cents, oldest first."""
    high_label: str
    low_label: str
    first_label: str
    last_label: str


Picture = HandPicture | TablePicture | ShowdownPicture | RankingPicture | WalletChart
