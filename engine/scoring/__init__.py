"""Exact scoring of a hand, from its cards, its deck and the effects in force. It knows nothing of rounds.

There is one scorer. `strength`, `arrange` and `lay` share its first three steps:

1. `faces`: what each card may count as.
2. `choices`: a version of the hand for each choice that its owner has. Most hands have one. Death comes
   last, and splits only a version that could still be best.
3. `groups`: which subsets of a version make each group.
4. `hands`: take the highest group that fits, and carry along every remainder that it could leave.
5. `valuing`: for an arrangement only, what each card counted as.

Its caches are bounded, and hold parts of hands, never a hand's result. The tests compare it with a list of
hands and with a separate brute-force scorer, and check each arrangement with a separate validator.
"""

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
