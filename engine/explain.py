"""What the modifiers did to a hand at Showdown."""

from dataclasses import dataclass
from itertools import zip_longest

from engine.cards import Deck
from engine.round.results import ShownHand
from engine.scoring import Effect, Kind, arrange


@dataclass(frozen=True)
class Difference:
    """The highest group that one effect changed. None is no group."""

    effect: Effect
    without: Kind | None
    made: Kind | None


def differences(hand: ShownHand, deck: Deck) -> list[Difference]:
    """The Fool is left out: he changes what groups are worth, for everyone alike."""
    made = [group.kind for group in hand.arrangement.groups]
    found = []
    for effect in Effect:
        if effect in hand.effects and effect not in (Effect.FOOL, Effect.OCTAVO):
            otherwise = [group.kind for group in arrange(hand.cards, deck, hand.effects - {effect}).groups]
            changed = [pair for pair in zip_longest(otherwise, made) if pair[0] != pair[1]]
            if changed:
                found.append(Difference(effect, *changed[0]))
    return found
