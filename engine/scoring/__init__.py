"""Exact scoring of a hand, from its cards, its deck and the effects in force. It knows nothing of rounds."""

from engine.scoring.hands import arrange, lay, strength
from engine.scoring.model import Arrangement, Effect, Effects, Group, Kind, NotAGroup, Played, Role
from engine.scoring.order import kinds, ranking
from engine.scoring.running import runs
from engine.scoring.subsets import MAX_CARDS

__all__ = [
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
    "kinds",
    "lay",
    "ranking",
    "runs",
    "strength",
]
