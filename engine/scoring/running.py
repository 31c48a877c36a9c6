"""Running flushes, which are worth nothing but cripple the highest groups."""

from collections.abc import Sequence

from engine.cards import RANKS, Card, Deck
from engine.scoring.faces import PICTURE_RANKS, Face
from engine.scoring.model import Effect, Effects, Played, Role
from engine.scoring.rules import rules_for

_ACE_LOW_OR_HIGH = RANKS + "A"
_STRETCHES = [
    frozenset(_ACE_LOW_OR_HIGH[start : start + length])
    for length in (9, 10)
    for start in range(len(_ACE_LOW_OR_HIGH) - length + 1)
]


def runs(cards: Sequence[Card], deck: Deck, effects: Effects) -> dict[int, int]:
    """Each length of run that the hand holds, 9 or 10, and the fewest wild cards that it needs."""
    faces = _usable(cards, deck, effects)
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


def run_of(cards: Sequence[Card], deck: Deck, effects: Effects, length: int) -> tuple[Played, ...]:
    """The cards, lowest first, of a run that `runs` has found, with as few wild cards as it counted."""
    faces = _usable(cards, deck, effects)
    found = []
    for pair in sorted({face.pair for face in faces}):
        # Of two cards of one rank the ordinary one is taken, which leaves the wild one for a gap.
        by_rank = {f.card[0]: f.card for f in sorted(faces, key=lambda f: not f.wild) if f.pair == pair}
        for start in range(len(_ACE_LOW_OR_HIGH) - length + 1):
            ranks = _ACE_LOW_OR_HIGH[start : start + length]
            themselves = [by_rank.get(rank) for rank in ranks]
            wilds = [face.card for face in faces if face.wild and face.card not in themselves]
            if themselves.count(None) <= len(wilds) and not ("A" in ranks and Effect.SENDER in effects):
                run = (
                    Played(card, None) if card else _standing_for(wilds.pop(), place)
                    for place, card in enumerate(themselves, start + 1)
                )
                found.append((themselves.count(None), tuple(run)))
    return min(found, key=lambda one: one[0])[1]


def _usable(cards: Sequence[Card], deck: Deck, effects: Effects) -> list[Face]:
    faces = rules_for(deck, effects).faces
    return [faces[card] for card in cards if faces[card].role is not Role.ZEROED]


def _standing_for(wild: Card, place: int) -> Played:
    """`place` counts from the low ace, which is 1."""
    high_ace = place == len(_ACE_LOW_OR_HIGH)
    picture = _ACE_LOW_OR_HIGH[place - 1] in PICTURE_RANKS
    return Played(wild, 11 if high_ace else min(place, 10), Role.WILD, picture)
