"""Shorthand for tests whose cards and effects are written as text."""

from engine.cards import STANDARD, cards
from engine.scoring import Effect, arrange, runs, strength
from tests.engine.scoring.validator import validate


def in_force(effects):
    return frozenset(map(Effect, effects.split()))


def arranged(hand, effects="", deck=STANDARD):
    arrangement = arrange(cards(hand), deck, in_force(effects))
    validate(arrangement, cards(hand), deck, in_force(effects))
    return arrangement


def groups(hand, effects="", deck=STANDARD):
    return " ".join(group.kind for group in arranged(hand, effects, deck).groups)


def counted(hand, effects="", deck=STANDARD):
    """Each card's role and value."""
    arrangement = arranged(hand, effects, deck)
    played = (*arrangement.spare, *(one for group in arrangement.groups for one in group.played))
    return {one.card: (one.role, one.value) for one in played}


def worth(hand, effects="", deck=STANDARD):
    return strength(cards(hand), deck, in_force(effects))


def runs_in(hand, effects="", deck=STANDARD):
    return runs(cards(hand), deck, in_force(effects))
