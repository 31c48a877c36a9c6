"""Dealing until a hand is a puzzle of the right difficulty."""

from dataclasses import dataclass
from random import Random

from engine.cards import Special, in_order
from engine.puzzle.hand import DECK, Puzzle, obvious
from engine.scoring import Effect, Effects, NotAGroup, kinds, strength
from engine.scoring.choices import versions_of
from engine.scoring.groups import groups_in
from engine.scoring.hands import best_grades, pick
from engine.scoring.rules import rules_for
from engine.scoring.subsets import EVERY_CARD, members

_NULL = frozenset({Effect.NULL})
_WILD = frozenset({Effect.WILD})
_ATUIN = frozenset({Effect.ATUIN})
_ARCHCHANCELLOR = frozenset({Effect.ARCHCHANCELLOR, Effect.ARCHCHANCELLOR_WILD})
_NEEDS_ONE_OF = {
    _NULL: sorted(DECK.eights),
    _WILD: sorted(DECK.eights),
    _ATUIN: [DECK.specials[Special.ATUIN]],
    _ARCHCHANCELLOR: [DECK.specials[Special.ARCHCHANCELLOR]],
}


@dataclass(frozen=True)
class Level:
    easiest: int
    hardest: int
    """A hand's `difficulty` is at least `easiest`, and below this."""
    modifiers: tuple[tuple[Effects, ...], ...]
    """One of these sets is drawn to be in force."""


LEVELS = (
    Level(2, 7, ((),)),
    Level(7, 12, ((),)),
    Level(12, 18, ((_NULL,),)),
    Level(18, 26, ((_NULL,), (_ARCHCHANCELLOR,))),
    Level(26, 38, ((_WILD,),)),
    Level(38, 55, ((_ATUIN,),)),
    Level(55, 1024, ((_ATUIN, _NULL), (_ATUIN, _WILD), (_ATUIN, _ARCHCHANCELLOR))),
)
"""Monday to Sunday."""


def choose(level: int, seed: int) -> Puzzle:
    """`level` is a place in `LEVELS`. It deals many hands, so it is work for a worker."""
    rng, wanted = Random(seed), LEVELS[level]
    modifiers = rng.choice(wanted.modifiers)
    effects = frozenset(effect for modifier in modifiers for effect in modifier)
    while True:
        needed = [rng.choice(_NEEDS_ONE_OF[modifier]) for modifier in modifiers]
        hand = list(dict.fromkeys([*needed, *rng.sample(DECK.cards, DECK.hand_size)]))[: DECK.hand_size]
        puzzle = Puzzle(in_order(hand), effects)
        if _is_a_puzzle(puzzle, modifiers) and wanted.easiest <= difficulty(puzzle) < wanted.hardest:
            return puzzle


def _is_a_puzzle(puzzle: Puzzle, modifiers: tuple[Effects, ...]) -> bool:
    """The best lay has several groups, needs every modifier in force, and beats the obvious one."""
    best = strength(puzzle.cards, DECK, puzzle.effects)
    if len(kinds(best, fool=False)) < 2:
        return False
    if any(strength(puzzle.cards, DECK, puzzle.effects - one) >= best for one in modifiers):
        return False
    try:
        return 0 < puzzle.laid(puzzle.joined(obvious(puzzle.cards))).strength < best
    except NotAGroup:
        # The Archchancellor forbids it, so there would be nothing to compare a player's lay with.
        return False


def difficulty(puzzle: Puzzle) -> float:
    """How many sets of these cards make a group, for each one that is part of a best lay."""
    rules = rules_for(DECK, puzzle.effects)
    versions = [groups_in(hand, rules) for hand in versions_of(puzzle.cards, rules)]
    grades = [best_grades(groups) for groups in versions]
    best, possible, right = max(grades), 0, set()
    for groups, made in zip(versions, grades, strict=True):
        for family in groups.values():
            possible |= family
        for place, grade in enumerate(best if made == best else ()):
            others = best[:place] + best[place + 1 :]
            right |= {
                one for one in members(groups[grade]) if pick(groups, others, EVERY_CARD ^ one) is not None
            }
    return possible.bit_count() / len(right)
