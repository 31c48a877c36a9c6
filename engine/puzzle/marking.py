"""How a lay compares with the best, and why the obvious one falls short."""

from dataclasses import dataclass
from enum import IntEnum

from engine.cards import Cards
from engine.puzzle.hand import DECK, PLAIN, Lay, Puzzle, obvious
from engine.scoring import Arrangement, Group, NotAGroup, lay


class Mark(IntEnum):
    """In stars."""

    NOTHING = 0
    SOMETHING = 1
    OBVIOUS = 2
    """As good as the obvious lay, or better."""
    BEST = 3


@dataclass(frozen=True)
class Shortfall:
    """The first group that a lay fails to match."""

    place: int
    wanted: Group
    made: Group | None


@dataclass(frozen=True)
class Trap:
    obvious: Arrangement
    missed: Group
    spent: Cards
    """The missed group's cards that the obvious lay uses elsewhere. Empty if that group needs a modifier."""


def mark(puzzle: Puzzle, groups: Lay) -> Mark:
    made = puzzle.laid(groups).strength
    if made == puzzle.best().strength:
        return Mark.BEST
    if made >= puzzle.laid(obvious(puzzle.cards)).strength:
        return Mark.OBVIOUS
    return Mark.SOMETHING if groups else Mark.NOTHING


def shortfall(laid: Arrangement, best: Arrangement) -> Shortfall | None:
    for place, wanted in enumerate(best.groups):
        made = laid.groups[place] if place < len(laid.groups) else None
        if made is None or (made.kind, made.nulls) != (wanted.kind, wanted.nulls):
            return Shortfall(place, wanted, made)
    return None


def trap(puzzle: Puzzle) -> Trap | None:
    laid = puzzle.laid(obvious(puzzle.cards))
    short = shortfall(laid, puzzle.best())
    if short is None:
        return None
    missed = short.wanted
    if _needs_a_modifier(missed, puzzle):
        return Trap(laid, missed, ())

    def taken_by(groups: tuple[Group, ...]) -> Cards:
        return tuple(card for group in groups for card in group.cards if card in missed.cards)

    return Trap(laid, missed, taken_by(laid.groups[: short.place]) or taken_by(laid.groups))


def _needs_a_modifier(group: Group, puzzle: Puzzle) -> bool:
    try:
        (plain,) = lay([group.cards], puzzle.cards, DECK, PLAIN).groups
    except NotAGroup:
        return True
    return plain.kind is not group.kind
