"""Choosing the best groups that a hand can lay together."""

from collections.abc import Sequence

from engine.scoring.groups import Groups
from engine.scoring.subsets import EVERY_CARD, EVERY_SUBSET, WITHIN, Subset, members


def best_grades(groups: Groups) -> list[int]:
    """The grades of the best arrangement, highest first.

    Hands are compared from the top, so the highest group that fits is always right. Only which cards
    make it is in doubt, so every remainder that it could leave is carried along.
    """
    grades = []
    remainders = {EVERY_CARD}
    room = EVERY_SUBSET
    for grade in sorted(groups, reverse=True):
        while fits := groups[grade] & room:
            grades.append(grade)
            before, remainders, room = remainders, set(), 0
            for left in before:
                ways = fits & WITHIN[left]
                while ways:  # `members`, inlined: this is the scorer's innermost loop.
                    group = ways.bit_length() - 1
                    ways ^= 1 << group
                    rest = left ^ group
                    if rest & rest - 1 and rest not in remainders:  # One card alone is no group.
                        remainders.add(rest)
                        room |= WITHIN[rest]
            if not room:
                return grades
    return grades


def pick(groups: Groups, grades: Sequence[int], left: Subset) -> list[Subset] | None:
    """Separate subsets of `left` that make these grades, if there are any."""
    if not grades:
        return []
    for group in members(groups[grades[0]] & WITHIN[left]):
        if (others := pick(groups, grades[1:], left ^ group)) is not None:
            return [group, *others]
    return None
