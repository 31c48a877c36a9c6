"""The order of the groups, and a whole hand's strength as one number.

A group's grade is one byte: its kind's place in the order, less its null eights. A strength is the
grades of a hand's groups, highest first, so comparing two numbers compares the hands group by group.
"""

from collections.abc import Mapping, Sequence

from engine.scoring.model import Kind

_MAX_GROUPS = 5
_GRADES_PER_KIND = 8

_USUAL = tuple(Kind)
_FOOLISH = (
    Kind.TWO_CARD_ONION,
    Kind.ELEPHANTS_DOUBLE_ONION,
    Kind.DOUBLE_ONION,
    Kind.TRIPLE_ONION,
    Kind.LESSER_ONION,
    Kind.OCTAVO,
    Kind.BAGEL,
    *_USUAL[_USUAL.index(Kind.BROKEN_FLUSH) : _USUAL.index(Kind.SEVEN_CARD_ONION) + 1],
    Kind.DOUBLE_BAGEL,
    Kind.TRIPLE_BAGEL,
    Kind.LESSER_BAGEL,
    Kind.GREAT_BAGEL,
    Kind.GREAT_ONION,
)


def ranking(fool: bool) -> tuple[Kind, ...]:
    """The kinds of group, lowest first."""
    return _FOOLISH if fool else _USUAL


def kinds(strength: int, fool: bool) -> tuple[Kind, ...]:
    """The kinds of the groups behind a strength, highest first."""
    return tuple(kind_and_nulls(grade, fool)[0] for grade in strength.to_bytes(_MAX_GROUPS) if grade)


def top_grades(fool: bool) -> Mapping[Kind, int]:
    """Each kind's grade when it has no null eight."""
    return {kind: place * _GRADES_PER_KIND for place, kind in enumerate(ranking(fool), start=1)}


def kind_and_nulls(grade: int, fool: bool) -> tuple[Kind, int]:
    return ranking(fool)[(grade - 1) // _GRADES_PER_KIND], -grade % _GRADES_PER_KIND


def strength_of(grades: Sequence[int]) -> int:
    """The strength of groups with these grades, given highest first."""
    return int.from_bytes(grades) << 8 * (_MAX_GROUPS - len(grades))
