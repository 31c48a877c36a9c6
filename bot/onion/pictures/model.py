"""The parts that pictures of cards are described with."""

from msgspec import Struct

from engine.cards import Card


class PicturedCard(Struct, frozen=True):
    card: Card | None
    """None is face down."""
    note: str = ""
    """A very short tag for what the card counted as, such as "null" or "wild 7"."""
    private: bool = False
    """In a player's own hand, a card that the others cannot see."""
    idle: bool = False
    """A special card whose modifier is off, which is drawn as an ordinary one."""


class Cluster(Struct, frozen=True):
    """Cards that lie together: a group, the spare cards, or with no label just some cards."""

    label: str
    faces: tuple[PicturedCard, ...]
    marked: bool = False
    """The winning group."""


class Row(Struct, frozen=True):
    title: str
    """Often a player's name, so it may hold anything at all."""
    detail: str
    clusters: tuple[Cluster, ...]
    winner: bool = False
    folded: bool = False
