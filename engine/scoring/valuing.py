"""What each card of a chosen group counts as, with as few wild cards as wild crippling can count."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from engine.cards import DeckName
from engine.scoring.faces import (
    EIGHT,
    ELEVEN,
    NINE,
    NULLABLE,
    PICTURE,
    PICTURE_RANKS,
    PRINTED_VALUES,
    SEVEN,
    SIX,
    TEN,
    VALUE_TRAITS,
    WILD_EIGHT,
    Face,
    FaceShape,
)
from engine.scoring.groups import ONION_SIZES
from engine.scoring.model import Group, Kind, Played, Role
from engine.scoring.order import kind_and_nulls
from engine.scoring.rules import RECIPES, ScoringRules

_TRAIT_VALUES = {trait: value for value, trait in VALUE_TRAITS.items()} | {PICTURE: 10}
_OUTSIDERS = {Kind.FLUSH: 0, Kind.BROKEN_FLUSH: 1}
"""How many of its cards are outside its pair of suits."""

Slots = tuple[int, ...]
"""The trait that a group asks of each of its cards, in the order in which they are shown."""


class _Plan(NamedTuple):
    wilds: int
    parts: tuple[tuple[int, int | None, bool], ...]
    """In the order shown: which card, its value, and whether the group needs it to be a picture."""


_WILDS = attrgetter("wilds")


def value_group(grade: int, faces: Sequence[Face], rules: ScoringRules) -> Group:
    """The group in full. The cards must be able to make it."""
    kind, nulls = kind_and_nulls(grade, rules.fool)
    wilds, parts = _plan_for(kind, nulls, faces, rules.deck.name)
    cards = tuple([played(faces[place], value, picture) for place, value, picture in parts])
    return Group(kind, cards, nulls, wilds)


def wilds_in(grade: int, faces: Sequence[Face], rules: ScoringRules) -> int:
    """The `wilds` of that group, without building it."""
    kind, nulls = kind_and_nulls(grade, rules.fool)
    return _plan_for(kind, nulls, faces, rules.deck.name).wilds


@lru_cache(maxsize=4096)
def played(face: Face, value: int | None, picture: bool = False) -> Played:
    role = face.role
    if value == 0:
        role = Role.NULL
    elif role is Role.PLAIN and value and value not in PRINTED_VALUES[face.card[0]]:
        role = Role.SHIFTED
    # A wild ten is taken as a picture only where it is printed as one or the group needs one.
    natural = PICTURE in face.uses and (not face.wild or face.card[0] in PICTURE_RANKS)
    return Played(face.card, value, role, picture=value == 10 and (picture or natural))


def _plan_for(kind: Kind, nulls: int, faces: Sequence[Face], deck: DeckName) -> _Plan:
    if kind in _OUTSIDERS and faces[0].wild:
        return min((_plan(kind, 0, shapes, deck) for shapes in _in_each_pair(kind, faces)), key=_WILDS)
    return _plan(kind, nulls, tuple([face.shape for face in faces]), deck)


def _in_each_pair(kind: Kind, faces: Sequence[Face]) -> Iterator[tuple[FaceShape, ...]]:
    """The shapes for each pair that a flush could be in. A wild card is itself only in its own pair."""
    fixed = [face.pair for face in faces if not face.wild]
    for pair in sorted({face.pair for face in faces}):
        if len(fixed) - fixed.count(pair) <= _OUTSIDERS[kind]:
            yield tuple(
                face.shape._replace(own_value=None) if face.wild and face.pair != pair else face.shape
                for face in faces
            )


@lru_cache(maxsize=4096)
def _plan(kind: Kind, nulls: int, shapes: tuple[FaceShape, ...], deck: DeckName) -> _Plan:
    if kind in ONION_SIZES:
        return _totalling(shapes, nulls, 21, 21)
    if kind in _OUTSIDERS:
        return _totalling(shapes, 0, 16, 21)
    if kind is Kind.ELEPHANTS_DOUBLE_ONION:
        parts = ((0, 10, True), (1, 11, False), (2, 10, True), (3, 11, False))
        return _Plan(sum(shape.wild for shape in shapes), parts)
    return min(filter(None, (_fill(shapes, slots) for slots in _slots(kind, deck))), key=_WILDS)


def _totalling(shapes: tuple[FaceShape, ...], nulls: int, low: int, high: int) -> _Plan:
    values: list[int | None] = [None] * len(shapes)
    flexible = []
    for place, shape in enumerate(shapes):
        if nulls and shape.traits >> NULLABLE & 1:
            values[place] = 0
            nulls -= 1
        elif len(shape.values) > 1 or shape.wild:
            flexible.append(place)
        else:
            values[place] = shape.values[0]
    fixed = sum(filter(None, values))
    shared = _share(tuple([shapes[place] for place in flexible]), low - fixed, high - fixed)
    assert shared is not None
    wilds, chosen = shared
    for place, value in zip(flexible, chosen, strict=True):
        values[place] = value
    return _Plan(wilds, tuple([(place, value, False) for place, value in enumerate(values)]))


@lru_cache(maxsize=4096)
def _share(shapes: tuple[FaceShape, ...], low: int, high: int) -> tuple[int, tuple[int, ...]] | None:
    """The fewest cards that must be wild for a total in range, and each card's value then."""
    if not shapes:
        return (0, ()) if low <= 0 <= high else None
    first = shapes[0]
    ways = (
        ((first.wild and value != first.own_value) + rest[0], (value, *rest[1]))
        for value in first.values
        if value <= high and (rest := _share(shapes[1:], low - value, high - value))
    )
    return min(ways, default=None)


@lru_cache(maxsize=64)
def _slots(kind: Kind, deck: DeckName) -> tuple[Slots, ...]:
    """Each way to make a group whose cards have set parts to play."""
    recipes = RECIPES[deck]
    ways: dict[Kind, tuple[Slots, ...]] = {
        Kind.ROYAL: ((SEVEN,) * 3,),
        Kind.BROKEN_ROYAL: ((SIX, SEVEN, EIGHT),),
    }
    for made, parts, further in recipes.eights:
        ways[made] = ((WILD_EIGHT,) * parts + further,)
    for made, parts, further in recipes.onions:
        ways[made] = ((PICTURE, ELEVEN) * parts + further,)
    for made, parts, further in recipes.bagels:
        ways[made] = tuple(
            (TEN, TEN) * (parts - mixed) + (NINE, ELEVEN) * mixed + further for mixed in range(parts + 1)
        )
    return ways[kind]


def _counts_as_wild(shape: FaceShape, slot: int) -> bool:
    if slot in _TRAIT_VALUES:
        return shape.wild and _TRAIT_VALUES[slot] != shape.own_value
    return slot == WILD_EIGHT


def _fill(shapes: Sequence[FaceShape], slots: Slots) -> _Plan | None:
    # Wild cards that could stand as themselves choose first; then the cards with the least choice.
    def turn(place: int) -> int:
        shape = shapes[place]
        itself = shape.wild and any(shape.traits >> s & 1 and not _counts_as_wild(shape, s) for s in slots)
        return -1 if itself else len(shape.values)

    places = sorted(range(len(shapes)), key=turn)
    taken = _seat([shapes[place] for place in places], slots)
    if taken is None:
        return None
    wilds = sum(_counts_as_wild(shapes[place], slot) for place, slot in zip(places, taken, strict=True))
    parts = []
    for slot in slots:
        at = taken.index(slot)
        del taken[at]
        parts.append((places.pop(at), _TRAIT_VALUES.get(slot), slot == PICTURE))
    return _Plan(wilds, tuple(parts))


def _seat(shapes: Sequence[FaceShape], slots: Slots) -> list[int] | None:
    """A slot for each card, if all can have one. A wild card tries first to stand as itself."""
    if not shapes:
        return []
    shape = shapes[0]
    fitting = [slot for slot in dict.fromkeys(slots) if shape.traits >> slot & 1]
    if shape.wild:
        fitting.sort(key=lambda slot: _counts_as_wild(shape, slot))
    for slot in fitting:
        at = slots.index(slot)
        if (rest := _seat(shapes[1:], slots[:at] + slots[at + 1 :])) is not None:
            return [slot, *rest]
    return None
