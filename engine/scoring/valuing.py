"""What each card of a chosen group counts as, with as few wild cards as rule 2 can count."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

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
)
from engine.scoring.groups import ONION_SIZES
from engine.scoring.model import Group, Kind, Played, Role
from engine.scoring.rules import Recipes, Rules

_TRAIT_VALUES = {trait: value for value, trait in VALUE_TRAITS.items()} | {PICTURE: 10}
_OUTSIDERS = {Kind.FLUSH: 0, Kind.BROKEN_FLUSH: 1}

Slots = tuple[int, ...]
"""The trait that a group asks of each of its cards, in the order in which they are shown."""


def value_group(kind: Kind, nulls: int, faces: Sequence[Face], rules: Rules) -> Group:
    """The group in full. The cards must be able to make it."""
    if kind in ONION_SIZES:
        return _onion(kind, nulls, faces)
    if kind in _OUTSIDERS:
        return _flush(kind, faces)
    if kind is Kind.ELEPHANTS_DOUBLE_ONION:
        return _elephants(faces)
    filled = (_fill(kind, faces, slots) for slots in _slots(kind, rules.recipes))
    return min(filter(None, filled), key=attrgetter("wilds"))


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


def _own_value(face: Face) -> int:
    return PRINTED_VALUES[face.card[0]][0]


def _onion(kind: Kind, nulls: int, faces: Sequence[Face]) -> Group:
    null_eights = [face for face in faces if NULLABLE in face.uses][:nulls] if nulls else []
    counted = [face for face in faces if face not in null_eights]
    wilds, cards = _reach(counted, 21, 21, None)
    return Group(kind, (*cards, *(played(face, 0) for face in null_eights)), nulls, wilds)


def _flush(kind: Kind, faces: Sequence[Face]) -> Group:
    fixed = [face.pair for face in faces if not face.wild]
    pairs = sorted({face.pair for face in faces})
    ways = [
        _reach(faces, 16, 21, pair) for pair in pairs if len(fixed) - fixed.count(pair) <= _OUTSIDERS[kind]
    ]
    wilds, cards = min(ways, key=lambda way: way[0])
    return Group(kind, tuple(cards), 0, wilds)


def _reach(faces: Sequence[Face], low: int, high: int, pair: int | None) -> tuple[int, list[Played]]:
    """The cards at values that total from `low` to `high`, and how many are then wild."""
    options = []
    for face in faces:
        if len(face.values) == 1 and not face.wild:
            low -= face.values[0]
            high -= face.values[0]
        elif face.wild:
            own = _own_value(face) if pair in (None, face.pair) else None
            options.append(tuple((value, value != own) for value in face.values))
        else:
            options.append(tuple((value, False) for value in face.values))
    shared = _share(tuple(options), low, high)
    assert shared is not None
    wilds, values = shared[0], iter(shared[1])
    return wilds, [
        played(face, next(values) if face.wild or len(face.values) > 1 else face.values[0]) for face in faces
    ]


@lru_cache(maxsize=8192)
def _share(
    options: tuple[tuple[tuple[int, bool], ...], ...], low: int, high: int
) -> tuple[int, tuple[int, ...]] | None:
    """One (value, is wild) option for each card, with a total in range and the fewest wild."""
    if not options:
        return (0, ()) if low <= 0 <= high else None
    ways = (
        (wild + rest[0], (value, *rest[1]))
        for value, wild in options[0]
        if value <= high and (rest := _share(options[1:], low - value, high - value))
    )
    return min(ways, default=None)


def _elephants(faces: Sequence[Face]) -> Group:
    first, second, third, fourth = sorted(faces, key=_own_value)
    cards = (played(first, 10, True), played(third, 11), played(second, 10, True), played(fourth, 11))
    return Group(Kind.ELEPHANTS_DOUBLE_ONION, cards, 0, sum(face.wild for face in faces))


@lru_cache(maxsize=64)
def _slots(kind: Kind, recipes: Recipes) -> tuple[Slots, ...]:
    """Each way to make a group whose cards have set parts to play."""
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


def _counts_as_wild(face: Face, slot: int) -> bool:
    if slot in _TRAIT_VALUES:
        return face.wild and _TRAIT_VALUES[slot] != _own_value(face)
    return slot == WILD_EIGHT


def _fill(kind: Kind, faces: Sequence[Face], slots: Slots) -> Group | None:
    # Wild cards that could stand as themselves choose first; then the cards with the least choice.
    def turn(face: Face) -> int:
        itself = face.wild and any(face.traits >> s & 1 and not _counts_as_wild(face, s) for s in slots)
        return -1 if itself else len(face.values)

    ordered = sorted(faces, key=turn)
    taken = next(_seatings(ordered, slots), None)
    if taken is None:
        return None
    waiting = list(zip(taken, ordered, strict=True))
    cards = []
    wilds = 0
    for slot in slots:
        _, face = waiting.pop([held for held, _ in waiting].index(slot))
        cards.append(played(face, _TRAIT_VALUES.get(slot), slot == PICTURE))
        wilds += _counts_as_wild(face, slot)
    return Group(kind, tuple(cards), 0, wilds)


def _seatings(faces: Sequence[Face], slots: Slots) -> Iterator[Slots]:
    """Ways to give each card a slot that it fits, those where wild cards stand as themselves first."""
    if not faces:
        yield ()
        return
    face = faces[0]
    fitting = [slot for slot in dict.fromkeys(slots) if face.traits >> slot & 1]
    if face.wild:
        fitting.sort(key=lambda slot: _counts_as_wild(face, slot))
    for slot in fitting:
        at = slots.index(slot)
        for rest in _seatings(faces[1:], slots[:at] + slots[at + 1 :]):
            yield (slot, *rest)
