"""Scoring a whole hand: its strength, its best arrangement, or the groups that its owner laid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.cards import Card, Deck
from engine.scoring.choices import Version, versions_of
from engine.scoring.faces import FOR_ELEPHANTS, PICTURE_RANKS
from engine.scoring.groups import Groups, groups_in
from engine.scoring.model import Arrangement, Effects, Group, Kind, NotAGroup, Played, Role
from engine.scoring.order import kind_and_nulls, strength_of
from engine.scoring.rules import Rules, rules_for
from engine.scoring.search import best_grades, pick
from engine.scoring.subsets import EVERY_CARD, PLACES, Subset, members
from engine.scoring.valuing import played, value_group


class _Layout(NamedTuple):
    """Which cards make which grades, highest first."""

    hand: Version
    grades: Sequence[int]
    subsets: Sequence[Subset]


def strength(cards: Sequence[Card], deck: Deck, effects: Effects) -> int:
    """The strength of the hand's best arrangement; 0 if it has no group."""
    rules = rules_for(deck, effects)
    best: list[int] = []
    for hand in versions_of(cards, rules):
        if (grades := best_grades(groups_in(hand, rules))) > best:
            best = grades
    return strength_of(best)


def arrange(cards: Sequence[Card], deck: Deck, effects: Effects) -> Arrangement:
    """The hand's best arrangement; of equal ones, that with the fewest wild cards in its highest group."""
    rules = rules_for(deck, effects)
    best: list[int] = []
    tied: list[tuple[Version, Groups]] = []
    for hand in versions_of(cards, rules):
        groups = groups_in(hand, rules)
        grades = best_grades(groups)
        if grades > best:
            best, tied = grades, []
        if grades == best:
            tied.append((hand, groups))
    return _least_wild(_layouts(tied, best), rules)


def lay(groups: Sequence[Sequence[Card]], hand: Sequence[Card], deck: Deck, effects: Effects) -> Arrangement:
    """The best reading of exactly these groups. Raises NotAGroup if they cannot all be groups at once."""
    rules = rules_for(deck, effects)
    subsets = _subsets(groups, hand)
    layouts = []
    for version in versions_of(hand, rules):
        # The Elephants' other gifts come only with their Double Onion.
        elephants = sum(1 << place for place in version.places(lambda face: FOR_ELEPHANTS in face.uses))
        if elephants and elephants not in subsets:
            continue
        found = groups_in(version, rules)
        grades = [max((grade for grade in found if found[grade] >> one & 1), default=0) for one in subsets]
        if all(grades):
            laid = sorted(zip(grades, subsets, strict=True), reverse=True)
            layouts.append(_Layout(version, [grade for grade, _ in laid], [one for _, one in laid]))
    if not layouts:
        raise NotAGroup("these cards cannot all be groups")
    best = max(list(layout.grades) for layout in layouts)
    return _least_wild((layout for layout in layouts if layout.grades == best), rules)


def _subsets(groups: Sequence[Sequence[Card]], hand: Sequence[Card]) -> list[Subset]:
    left: list[Card | None] = list(hand)
    subsets = []
    for group in groups:
        subset = 0
        for card in group:
            if card not in left:
                raise NotAGroup(f"{card} is not in the hand, or is laid twice")
            place = left.index(card)
            left[place] = None
            subset |= 1 << place
        subsets.append(subset)
    return subsets


def _layouts(tied: Sequence[tuple[Version, Groups]], grades: Sequence[int]) -> Iterator[_Layout]:
    """One layout for each way to make the highest group."""
    for hand, groups in tied:
        if not grades:
            yield _Layout(hand, (), ())
            return
        for highest in members(groups[grades[0]]):
            if (others := pick(groups, grades[1:], EVERY_CARD ^ highest)) is not None:
                yield _Layout(hand, grades, [highest, *others])


def _least_wild(layouts: Iterator[_Layout], rules: Rules) -> Arrangement:
    best = next(layouts)
    if not best.grades:
        return _arrangement(best, [], rules)
    highest = _group(best, 0, rules)
    while highest.wilds and (layout := next(layouts, None)):
        if (group := _group(layout, 0, rules)).wilds < highest.wilds:
            best, highest = layout, group
    return _arrangement(best, [highest, *(_group(best, n, rules) for n in range(1, len(best.grades)))], rules)


def _group(layout: _Layout, number: int, rules: Rules) -> Group:
    kind, nulls = kind_and_nulls(layout.grades[number], rules.fool)
    faces = layout.hand.faces
    return value_group(kind, nulls, [faces[place] for place in PLACES[layout.subsets[number]]], rules)


def _arrangement(layout: _Layout, groups: list[Group], rules: Rules) -> Arrangement:
    faces = layout.hand.faces
    left = (1 << len(faces)) - 1 - sum(layout.subsets)
    spare = tuple([played(faces[place], None) for place in PLACES[left]])
    arrangement = Arrangement(tuple(groups), spare, strength_of(layout.grades))
    if rules.deathly and sum(face.card[0] in PICTURE_RANKS for face in faces) > 1:
        return _mark_killed(arrangement, rules.deathly)
    return arrangement


def _mark_killed(arrangement: Arrangement, deathly: Sequence[Kind]) -> Arrangement:
    """Name the picture that Death kills: a spare one if possible, and one with nothing else to tell."""
    groups = [group for group in reversed(arrangement.groups) if group.kind not in deathly]
    free = (*arrangement.spare, *(one for group in groups for one in group.played))
    pictures = (one for one in free if one.card[0] in PICTURE_RANKS)
    victim = min(pictures, key=lambda one: one.role is not Role.PLAIN)
    if victim.role is not Role.PLAIN:
        return arrangement

    def marked(cards: Sequence[Played]) -> tuple[Played, ...]:
        return tuple(replace(one, role=Role.KILLED) if one is victim else one for one in cards)

    return Arrangement(
        tuple(replace(group, played=marked(group.played)) for group in arrangement.groups),
        marked(arrangement.spare),
        arrangement.strength,
    )
