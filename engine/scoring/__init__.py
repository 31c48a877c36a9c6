"""Exact scoring of a hand, from its cards, its deck and the effects in force. It knows nothing of rounds."""

from engine.scoring.hands import arrange, as_laid, joined, lay, strength
from engine.scoring.model import (
    MADE_OF_PAIRS,
    Arrangement,
    Effect,
    Effects,
    Group,
    Kind,
    NotAGroup,
    Played,
    Role,
)
from engine.scoring.order import kinds, ranking
from engine.scoring.running import runs
from engine.scoring.subsets import MAX_CARDS

__all__ = [
    "MADE_OF_PAIRS",
    "MAX_CARDS",
    "Arrangement",
    "Effect",
    "Effects",
    "Group",
    "Kind",
    "NotAGroup",
    "Played",
    "Role",
    "arrange",
    "as_laid",
    "joined",
    "kinds",
    "lay",
    "ranking",
    "runs",
    "strength",
]
