"""Running flushes, which are worth nothing but cripple the highest groups."""

from collections.abc import Sequence

from engine.cards import RANKS, Card, Deck
from engine.scoring.model import Effect, Effects, Role
from engine.scoring.rules import rules_for

_ACE_LOW_OR_HIGH = RANKS + "A"
_STRETCHES = [
    frozenset(_ACE_LOW_OR_HIGH[start : start + length])
    for length in (9, 10)
    for start in range(len(_ACE_LOW_OR_HIGH) - length + 1)
]


def runs(cards: Sequence[Card], deck: Deck, effects: Effects) -> dict[int, int]:
    """Each length of run that the hand holds, 9 or 10, and the fewest wild cards that it needs."""
    all_faces = rules_for(deck, effects).faces
    faces = [all_faces[card] for card in cards if all_faces[card].role is not Role.ZEROED]
    wild_count = sum(face.wild for face in faces)
    fewest: dict[int, int] = {}
    for pair in {face.pair for face in faces}:
        suited = [face for face in faces if face.pair == pair]
        if len(suited) + wild_count < 9:
            continue
        fixed = {face.card[0] for face in suited if not face.wild}
        as_themselves = {face.card[0] for face in suited}
        for stretch in _STRETCHES:
            if len(stretch - fixed) > wild_count or ("A" in stretch and Effect.SENDER in effects):
                continue
            wilds = len(stretch - as_themselves)
            fewest[len(stretch)] = min(wilds, fewest.get(len(stretch), wilds))
    return dict(sorted(fewest.items()))
