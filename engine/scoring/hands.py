"""Scoring a whole hand: its strength, its best arrangement, or the groups that its owner laid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.cards import Card, Cards, Deck
from engine.scoring.choices import Version, after_death, versions_of
from engine.scoring.faces import FOR_ELEPHANTS, PICTURE_RANKS, Face
from engine.scoring.groups import Groups, groups_in
from engine.scoring.model import MADE_OF_PAIRS, Arrangement, Effects, Kind, NotAGroup, Played, Role
from engine.scoring.order import strength_of
from engine.scoring.rules import ScoringRules, rules_for
from engine.scoring.subsets import EVERY_CARD, EVERY_SUBSET, MAX_CARDS, PLACES, WITHIN, Subset, members
from engine.scoring.valuing import played, value_group, wilds_in


def best_grades(groups: Groups) -> list[int]:
    """The grades of the best arrangement, highest first.

    Hands are compared from the top, so the highest group that fits is always right. Only which cards
    make it is in doubt, so every remainder that it could leave is carried along.
    """
    grades = []
    remainders = {EVERY_CARD}
    room = EVERY_SUBSET
    for grade in sorted(groups, reverse=True):
        while fits := groups[grade] & room:
            grades.append(grade)
            before, remainders, room = remainders, set(), 0
            for left in before:
                ways = fits & WITHIN[left]
                while ways:  # `members`, inlined: this is the scorer's innermost loop.
                    group = ways.bit_length() - 1
                    ways ^= 1 << group
                    rest = left ^ group
                    if rest & rest - 1 and rest not in remainders:  # One card alone is no group.
                        remainders.add(rest)
                        room |= WITHIN[rest]
            if not room:
                return grades
    return grades


def pick(groups: Groups, grades: Sequence[int], left: Subset) -> list[Subset] | None:
    """Separate subsets of `left` that make these grades, if there are any."""
    if not grades:
        return []
    for group in members(groups[grades[0]] & WITHIN[left]):
        if (others := pick(groups, grades[1:], left ^ group)) is not None:
            return [group, *others]
    return None


class _Layout(NamedTuple):
    """Which cards make which grades, highest first."""

    hand: Version
    grades: Sequence[int]
    subsets: Sequence[Subset]


def strength(cards: Sequence[Card], deck: Deck, effects: Effects) -> int:
    """The strength of the hand's best arrangement; 0 if it has no group."""
    rules = rules_for(deck, effects)
    return strength_of(_best(versions_of(cards, rules), rules)[0])


def arrange(cards: Sequence[Card], deck: Deck, effects: Effects) -> Arrangement:
    """The hand's best arrangement; of equal ones, that with the fewest wild cards in its highest group."""
    rules = rules_for(deck, effects)
    grades, tied = _best(versions_of(cards, rules), rules)
    best = _Layout(tied[0][0], (), ())
    fewest = MAX_CARDS + 1
    for hand, groups in tied if grades else ():
        any_wild = hand.faces[0].wild  # Wild cards sort first.
        for highest in members(groups[grades[0]]):
            wilds = wilds_in(grades[0], _faces(hand, highest), rules) if any_wild else 0
            if wilds < fewest and (others := pick(groups, grades[1:], EVERY_CARD ^ highest)) is not None:
                best, fewest = _Layout(hand, grades, [highest, *others]), wilds
                if not wilds:
                    return _arrangement(best, rules)
    return _arrangement(best, rules)


def _best(versions: list[Version], rules: ScoringRules) -> tuple[list[int], list[tuple[Version, Groups]]]:
    """The best grades that the hand can make, and the versions of it that make them."""
    if len(versions) == 1 and not rules.deathly:
        groups = groups_in(versions[0], rules)
        return best_grades(groups), [(versions[0], groups)]
    best: list[int] = []
    tied: list[tuple[Version, Groups]] = []
    beaten = set()
    deathly = {rules.grades[kind] for kind in rules.deathly}
    for version in versions:
        if (likeness := version.likeness()) in beaten:
            continue
        groups = groups_in(version, rules)
        grades = best_grades(groups) if not best or max(groups, default=0) >= best[0] else []
        if grades < best:
            beaten.add(likeness)
            continue
        for hand in (version,) if deathly.isdisjoint(grades) else after_death(version, rules):
            if hand.killed:
                groups = groups_in(hand, rules)
                grades = best_grades(groups)
            if grades > best:
                best, tied = grades, []
            if grades == best:
                tied.append((hand, groups))
    return best, tied


def lay(groups: Sequence[Sequence[Card]], hand: Sequence[Card], deck: Deck, effects: Effects) -> Arrangement:
    """The best reading of exactly these groups. Raises NotAGroup if they cannot all be groups at once."""
    rules = rules_for(deck, effects)
    versions = _every_version(hand, rules)
    subsets = _subsets(groups, versions[0])
    layouts = []
    for version in versions:
        if not _may_be_laid(version, subsets):
            continue
        found = groups_in(version, rules)
        grades = [_grade(found, one) for one in subsets]
        if all(grades):
            layouts.append(_highest_first(version, grades, subsets, rules))
    if not layouts:
        raise NotAGroup("these cards cannot all be groups")
    arrangements = (_arrangement(layout, rules) for layout in layouts)
    return max(arrangements, key=lambda one: (one.strength, -one.groups[0].wilds if one.groups else 0))


def as_laid(groups: Sequence[Cards], hand: Sequence[Card], deck: Deck, effects: Effects) -> Arrangement:
    """What a player's groups are worth, once `joined`. Raises NotAGroup as `lay` does."""
    return lay(joined(groups, hand, deck, effects), hand, deck, effects)


def joined(
    groups: Sequence[Sequence[Card]], hand: Sequence[Card], deck: Deck, effects: Effects
) -> tuple[Cards, ...]:
    """The groups, with bagels or Onions that were laid apart put together wherever that is stronger."""
    best, strongest = [[place] for place in range(len(groups))], 0
    rules = rules_for(deck, effects)
    versions = _every_version(hand, rules)
    subsets = _subsets(groups, versions[0])
    of_pairs = {rules.grades[kind] for kind in MADE_OF_PAIRS}
    for version in versions if len(groups) > 1 else ():
        found = groups_in(version, rules)
        paired = {grade: family for grade, family in found.items() if grade in of_pairs}
        joinable = [one.bit_count() == 2 or bool(_grade(paired, one)) for one in subsets]
        for parts in _partitions(joinable):
            wholes = [sum(subsets[place] for place in part) for part in parts]
            grades = [
                _grade(paired if len(part) > 1 else found, whole)
                for part, whole in zip(parts, wholes, strict=True)
            ]
            made = strength_of(sorted(grades, reverse=True)) if all(grades) else 0
            if made > strongest and _may_be_laid(version, wholes):
                best, strongest = parts, made
    return tuple(tuple(card for place in part for card in groups[place]) for part in best)


def _every_version(hand: Sequence[Card], rules: ScoringRules) -> list[Version]:
    return [one for version in versions_of(hand, rules) for one in after_death(version, rules)]


def _partitions(joinable: Sequence[bool]) -> Iterator[list[list[int]]]:
    """Every way to put places together, beginning with all of them apart."""
    if not joinable:
        yield []
        return
    last = len(joinable) - 1
    for parts in _partitions(joinable[:last]):
        yield [*parts, [last]]
        for part in parts:
            if joinable[last] and joinable[part[0]]:
                yield [[*one, last] if one is part else one for one in parts]


def _may_be_laid(hand: Version, subsets: Sequence[Subset]) -> bool:
    """A version that uses the Elephants counts only if their Double Onion is one of the groups laid."""
    elephants = sum(1 << place for place in hand.places(lambda face: FOR_ELEPHANTS in face.uses))
    return not elephants or elephants in subsets


def _grade(found: Groups, subset: Subset) -> int:
    """The highest that these cards make, or 0."""
    return max((grade for grade in found if found[grade] >> subset & 1), default=0)


def _highest_first(
    hand: Version, grades: Sequence[int], subsets: Sequence[Subset], rules: ScoringRules
) -> _Layout:
    laid = sorted(
        (-grade, wilds_in(grade, _faces(hand, subset), rules), subset)
        for grade, subset in zip(grades, subsets, strict=True)
    )
    return _Layout(hand, sorted(grades, reverse=True), [subset for _, _, subset in laid])


def _subsets(groups: Sequence[Sequence[Card]], hand: Version) -> list[Subset]:
    left: list[Card | None] = [face.card for face in hand.faces]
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


def _faces(hand: Version, subset: Subset) -> list[Face]:
    faces = hand.faces
    return [faces[place] for place in PLACES[subset]]


def _arrangement(layout: _Layout, rules: ScoringRules) -> Arrangement:
    hand, grades, subsets = layout
    faces = hand.faces
    groups = [value_group(grade, _faces(hand, subsets[n]), rules) for n, grade in enumerate(grades)]
    left = (1 << len(faces)) - 1 - sum(subsets)
    spare = tuple([played(faces[place], None) for place in PLACES[left]])
    arrangement = Arrangement(tuple(groups), spare, strength_of(grades))
    if rules.deathly and sum(face.card[0] in PICTURE_RANKS for face in faces) > 1:
        return _mark_killed(arrangement, rules.deathly)
    return arrangement


def _mark_killed(arrangement: Arrangement, deathly: Sequence[Kind]) -> Arrangement:
    """Name the picture that Death kills: a spare one if possible, and one that no other effect changed."""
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
