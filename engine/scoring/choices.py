"""The choices that modifiers give a hand's owner.

Each rule that reaches across groups is a function from one version of the hand to the versions it
allows. Within a version the groups no longer depend on each other. The version that changes least
comes first, and so wins a tie.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter

from engine.cards import Card, Special
from engine.scoring.faces import (
    FOR_ELEPHANTS,
    PICTURE_RANKS,
    WILD_EIGHT,
    Face,
    barred_from,
    for_elephants,
    revalued,
    unused,
)
from engine.scoring.model import Effect, Role
from engine.scoring.rules import ScoringRules
from engine.scoring.subsets import MAX_CARDS, Subset

_SHIFTED_DOWN = {"9": 1, "T": 2, "J": 2, "Q": 2, "K": 2, "A": 3}
_SHIFTED_UP = {"A": 9, "2": 10, "3": 11}
_ELEPHANT_POINTS = {"8": 8, "9": 9, "T": 10}
_ORDER = attrgetter("order")


@dataclass(slots=True)
class Version:
    """A hand with all of its owner's choices made."""

    faces: Sequence[Face]
    killed: Subset = 0
    great_onion_only: bool = False

    def changed(self, changes: Mapping[int, Face]) -> "Version":
        faces = list(self.faces)
        for place, face in changes.items():
            faces[place] = face
        return Version(faces, self.killed, self.great_onion_only)

    def likeness(self) -> Hashable:
        """Equal for versions that, before Death, differ only in which of two like cards was chosen."""
        return self.great_onion_only, *sorted([face.traits for face in self.faces])

    def places(self, test: Callable[[Face], bool]) -> list[int]:
        return [place for place, face in enumerate(self.faces) if test(face)]


def versions_of(cards: Sequence[Card], rules: ScoringRules) -> list[Version]:
    """Every version that the owner could choose before Death, with the cards in the same sorted order."""
    if len(cards) > MAX_CARDS:
        raise ValueError(f"a hand has at most {MAX_CARDS} cards, not {len(cards)}")
    versions = [Version(sorted(map(rules.faces.__getitem__, cards), key=_ORDER))]
    if rules.has_choices:
        for effects, rule in _RULES:
            if not effects.isdisjoint(rules.effects):
                versions = [chosen for version in versions for chosen in rule(version, rules)]
    return versions


def _sender(hand: Version, rules: ScoringRules) -> Iterator[Version]:
    """Leave the eights spare, or lose the aces. When eights are wild there is no choice."""
    eights = hand.places(lambda face: face.card in rules.deck.eights and not face.wild)
    aces = hand.places(lambda face: face.card[0] == "A" and face.role is not Role.ZEROED)
    if not (eights and aces):
        yield hand
        return
    yield hand.changed({place: unused(hand.faces[place], Role.PLAIN) for place in eights})
    yield hand.changed({place: unused(hand.faces[place], Role.ZEROED) for place in aces})


def _queen(hand: Version, rules: ScoringRules) -> Iterator[Version]:
    """Use Great A'Tuin's rule, the Elephants' or neither."""
    yield hand
    held = [face.card for face in hand.faces]
    if Effect.ATUIN in rules.effects and rules.deck.specials[Special.ATUIN] in held:
        yield from _atuin(hand)
    if Effect.ELEPHANTS in rules.effects and (queen := rules.deck.specials[Special.ELEPHANTS]) in held:
        yield from _elephants(hand, held.index(queen))


def _atuin(hand: Version) -> Iterator[Version]:
    def shifted(shifts: Mapping[str, int]) -> list[tuple[int, Face]]:
        return [
            (place, revalued(face, (value,), Role.SHIFTED, picture=value == 10))
            for place, face in enumerate(hand.faces)
            if face.role is Role.PLAIN and (value := shifts.get(face.card[0]))
        ]

    ups = shifted(_SHIFTED_UP)
    for giver, lowered in shifted(_SHIFTED_DOWN):
        for taker, raised in ups:
            if giver != taker:
                yield hand.changed({giver: lowered, taker: raised})


def _elephants(hand: Version, queen: int) -> Iterator[Version]:
    faces = hand.faces
    naturals = hand.places(lambda face: face.card[0] in "9T")
    eights = hand.places(lambda face: WILD_EIGHT in face.uses)
    points = {place: _ELEPHANT_POINTS[faces[place].card[0]] for place in naturals + eights}
    others = {
        place: revalued(faces[place], (points[place], points[place] - 8), Role.PLAIN) for place in naturals
    }
    for four in combinations(points, 4):
        worth = sum(points[place] for place in four) - 32
        paid = revalued(faces[queen], (worth,) if worth else (), Role.SHIFTED)
        yield hand.changed(others | {place: for_elephants(faces[place]) for place in four} | {queen: paid})


def _curse(hand: Version, rules: ScoringRules) -> Iterator[Version]:
    """Play no eleven, give up a card that could have been one, or lay a Great Onion."""
    elevens = hand.places(lambda face: 11 in face.values)
    with_elephants = any(FOR_ELEPHANTS in face.uses for face in hand.faces)
    if not with_elephants:
        yield hand.changed({place: barred_from(hand.faces[place], 11) for place in elevens})
    if with_elephants or len(elevens) > 1:
        for place in elevens:
            if hand.faces[place].role is not Role.SHIFTED:
                yield hand.changed({place: revalued(hand.faces[place], (1,), Role.CURSED)})
    if not with_elephants and len(elevens) >= rules.recipes.onions[-1].parts:
        yield Version(hand.faces, great_onion_only=True)


def _archchancellor(hand: Version, rules: ScoringRules) -> Iterator[Version]:
    """Play no eight at 8, or leave him spare."""
    his_card, eight_cards = rules.deck.specials[Special.ARCHCHANCELLOR], rules.deck.eights
    him = hand.places(lambda face: face.card == his_card)
    eights = hand.places(lambda face: face.card in eight_cards and 8 in face.values) if him else []
    if not eights:
        yield hand
        return
    yield hand.changed({place: barred_from(hand.faces[place], 8) for place in eights})
    yield hand.changed({place: unused(hand.faces[place], hand.faces[place].role) for place in him})


def after_death(hand: Version, rules: ScoringRules) -> Iterator[Version]:
    """Choose the picture to kill, unless one can be killed at no cost.

    Death only takes groups away, so a version that is beaten without him need not be split.
    """
    pictures = hand.places(lambda face: face.card[0] in PICTURE_RANKS)
    harmless = (
        not rules.deathly
        or len(pictures) < 2
        or sum(11 in face.values for face in hand.faces) < 2
        or any(10 not in hand.faces[place].values for place in pictures)
    )
    if harmless:
        yield hand
        return
    for place in pictures:
        yield Version(hand.faces, 1 << place, hand.great_onion_only)


# The order matters: a zeroed ace cannot be shifted, a shifted ace cannot be given up to the curse, and
# a wild Archchancellor can be given up even if he is then left spare.
_RULES = (
    (frozenset({Effect.SENDER}), _sender),
    (frozenset({Effect.ATUIN, Effect.ELEPHANTS}), _queen),
    (frozenset({Effect.CURSED}), _curse),
    (frozenset({Effect.ARCHCHANCELLOR, Effect.ARCHCHANCELLOR_WILD}), _archchancellor),
)
