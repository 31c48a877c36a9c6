"""The parts that pictures of cards are described with."""

from msgspec import Struct

from bot.ui.text import catalogue
from engine.cards import RANKS, Card, Special


class PicturedCard(Struct, frozen=True):
    card: Card | None
    """None is face down."""
    note: str = ""
    """A very short tag for what the card counted as, such as "null" or "wild 7"."""
    hidden: bool = False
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


class Legend(Struct, frozen=True, cache_hash=True):
    """The words that a picture of cards may need. It carries them, as the painter knows no language."""

    ranks: tuple[str, ...]
    """In the order of `RANKS`."""
    arcana: tuple[str, ...]
    """In the order of `ARCANA_RANKS`."""
    specials: tuple[str, ...]
    """In the order of `Special`."""
    hidden: str
    only_you: str
    winner: str
    leader: str


ARCANA_RANKS = (*RANKS, "L", "X")
_LEGEND_LISTS = (
    [f"cards.rank.short.{rank}" for rank in RANKS],
    [f"pictures.arcana.{rank}" for rank in ARCANA_RANKS],
    [f"pictures.special.{part}" for part in Special],
)
_LEGEND_LABELS = ("hand.key.hidden", "pictures.only_you", "pictures.winner", "pictures.leader")


def legend() -> Legend:
    """Several are made at every move, and none of these entries has a blank for `say` to fill."""
    entry = catalogue().__getitem__
    ranks, arcana, specials = (tuple(map(entry, keys)) for keys in _LEGEND_LISTS)
    return Legend(ranks, arcana, specials, *map(entry, _LEGEND_LABELS))
