"""Shown hands, kept and compared across rounds."""

from dataclasses import dataclass

from data.formats import Format
from engine.cards import DeckName
from engine.scoring.model import Arrangement, Kind
from engine.scoring.order import kinds, strength_of, top_grades


@dataclass(frozen=True)
class BestHand:
    deck: DeckName
    arrangement: Arrangement


def strength(arrangement: Arrangement) -> int:
    """Always in the usual order, since hands from a round with the Fool must compare with the rest."""
    grades = top_grades(fool=False)
    return strength_of(sorted((grades[g.kind] - g.nulls for g in arrangement.groups), reverse=True))


def groups_in(hand_strength: int) -> tuple[Kind, ...]:
    return kinds(hand_strength, fool=False)


_FORMAT = Format(BestHand)


def encode(hand: BestHand) -> str:
    return _FORMAT.encode(hand).decode()


def decode(text: str) -> BestHand:
    return _FORMAT.decode(text)
