"""Sets of cards, and families of such sets, as integers.

A hand has at most 1,024 subsets, so one integer can say for all of them at once whether they make a
given group, and `&` and `|` work on all of them at once too.
"""

from typing import TypeAlias

Subset: TypeAlias = int
"""Bit `i` is set if it holds the hand's card `i`."""

Family: TypeAlias = int
"""Bit `s` is set if it holds the subset `s`."""

MAX_CARDS = 10
SUBSET_COUNT = 1 << MAX_CARDS
EVERY_CARD: Subset = SUBSET_COUNT - 1
EVERY_SUBSET: Family = (1 << SUBSET_COUNT) - 1
JUST_EMPTY: Family = 1

PLACES = tuple(tuple(i for i in range(MAX_CARDS) if subset >> i & 1) for subset in range(SUBSET_COUNT))
"""The places in the hand of each subset's cards."""

OF_SIZE = tuple(
    sum(1 << subset for subset in range(SUBSET_COUNT) if subset.bit_count() == size)
    for size in range(MAX_CARDS + 1)
)


def _within() -> tuple[Family, ...]:
    families = [JUST_EMPTY]
    for place in range(MAX_CARDS):
        families += [family | family << (1 << place) for family in families]
    return tuple(families)


WITHIN = _within()
"""For each subset, the family of its own subsets."""

_SINGLES = [(1 << place, WITHIN[EVERY_CARD ^ 1 << place]) for place in range(MAX_CARDS)]
_ADDITIONS = tuple(tuple(_SINGLES[place] for place in places) for places in PLACES)


def extend(family: Family, choices: Subset) -> Family:
    """Every way to add one more card, out of `choices`, to a member of the family."""
    extended = 0
    for card, lacking_it in _ADDITIONS[choices]:
        extended |= (family & lacking_it) << card
    return extended


ALL_BUT_ONE_WITHIN = tuple(extend(WITHIN[subset], EVERY_CARD ^ subset) for subset in range(SUBSET_COUNT))
"""For each subset, the family with exactly one card outside it."""


def members(family: Family) -> list[Subset]:
    found = []
    while family:
        subset = family.bit_length() - 1
        found.append(subset)
        family ^= 1 << subset
    return found
