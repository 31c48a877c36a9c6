"""The game of Cripple Mr Onion. Only the names in `__all__` are offered to other programs."""

from engine.cards import CAROC, STANDARD
from engine.reading import CardError, read_cards
from engine.scoring import Arrangement, Effect, Group, Kind, arrange, runs, strength

__all__ = [
    "CAROC",
    "STANDARD",
    "Arrangement",
    "CardError",
    "Effect",
    "Group",
    "Kind",
    "arrange",
    "read_cards",
    "runs",
    "strength",
]
