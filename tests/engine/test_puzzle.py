"""Choosing and marking hands, against plain rules that share nothing with the chooser."""

from contextlib import suppress
from itertools import combinations, pairwise, product

import pytest

from engine.cards import STANDARD, cards
from engine.puzzle.choosing import choose, difficulty
from engine.puzzle.hand import Puzzle, obvious, resembles
from engine.puzzle.marking import Mark, mark, trap
from engine.scoring import Effect, Kind, NotAGroup

VALUES = {"A": (1, 11), **dict.fromkeys("TJQK", (10,)), **{str(n): (n,) for n in range(2, 10)}}
SIZES = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven"}
MULTIPLES = ("", "double-", "triple-", "lesser-", "great-")
TRAP = Puzzle(cards("Ac 2s 3h 4d 5c 6s 9h Td Kc Kh"), frozenset())


def plain_kinds(group):
    ranks, size = sorted(card[0] for card in group), len(group)
    if sum(VALUES[rank][0] for rank in ranks) <= 21:
        totals = {sum(values) for values in product(*map(VALUES.get, ranks))}
        pairs = [STANDARD.pairs[card[1]] for card in group]
        outsiders = size - max(map(pairs.count, pairs))
        if 21 in totals and size in SIZES:
            yield f"{SIZES[size]}-card-onion"
        if size >= 3 and outsiders <= 1 and totals & set(range(16, 22)):
            yield "broken-flush" if outsiders else "flush"
        if royal := {"777": "royal", "678": "broken-royal"}.get("".join(ranks)):
            yield royal
    if size % 2 == 0 and set(ranks) <= set("A9TJQK"):
        if ranks.count("A") == ranks.count("9"):
            yield MULTIPLES[size // 2 - 1] + "bagel"
        if size > 2 and ranks.count("A") == sum(rank in "JQK" for rank in ranks) == size // 2:
            yield MULTIPLES[size // 2 - 1] + "onion"


def subsets(hand):
    return [group for size in range(2, len(hand) + 1) for group in combinations(hand, size)]


def plain_obvious(hand):
    heights = {kind.value: place for place, kind in enumerate(Kind)}
    groups = [(heights[kind], group) for group in subsets(hand) for kind in plain_kinds(group)]
    laid = []
    while groups:
        _, first = max(groups, key=lambda one: one[0])
        laid.append(first)
        groups = [one for one in groups if not set(one[1]) & set(first)]
    return tuple(laid)


@pytest.fixture(scope="module")
def year():
    return [choose(day % 7, day) for day in range(365)]


def test_in_a_year_of_hands_the_obvious_lay_is_never_the_best(year):
    assert len(set(year)) == 365
    for puzzle in year:
        laid = plain_obvious(puzzle.cards)
        assert len(set(puzzle.cards)) == 10
        assert obvious(puzzle.cards) == laid
        assert puzzle.laid(laid).strength < puzzle.best().strength


def test_every_hand_of_a_weekday_is_harder_than_any_of_the_day_before(year):
    by_weekday = [list(map(difficulty, year[weekday::7])) for weekday in range(7)]
    assert all(max(earlier) < min(later) for earlier, later in pairwise(by_weekday))


def test_the_best_can_be_laid_a_group_at_a_time_and_the_trap_has_a_reason(year):
    for puzzle in year[:70]:
        groups = tuple(group.cards for group in reversed(puzzle.best().groups))
        marks = [mark(puzzle, groups[:count]) for count in range(len(groups) + 1)]
        assert marks == sorted(marks)
        assert (marks[0], marks[-1]) == (Mark.NOTHING, Mark.BEST)
        assert mark(puzzle, obvious(puzzle.cards)) is Mark.OBVIOUS
        found = trap(puzzle)
        assert found.spent or found.missed.kind.value not in plain_kinds(found.missed.cards)


@pytest.mark.parametrize("day", [0, 1, 2, 5])
def test_difficulty_is_the_groups_that_can_be_laid_for_each_that_is_in_a_best_lay(year, day):
    puzzle, groups = year[day], []
    for group in subsets(puzzle.cards):
        with suppress(NotAGroup):
            puzzle.laid((group,))
            groups.append(group)

    def lays(laid, rest):
        yield laid
        for place, group in enumerate(rest):
            yield from lays((*laid, group), [one for one in rest[place + 1 :] if not set(one) & set(group)])

    best, right = puzzle.best(), set()
    for laid in lays((), groups):
        with suppress(NotAGroup):
            if len(laid) == len(best.groups) and puzzle.laid(laid).strength == best.strength:
                right.update(laid)
    assert difficulty(puzzle) == len(groups) / len(right)


def test_a_week_has_each_of_its_modifiers(year):
    assert {effect for puzzle in year for effect in puzzle.effects} == {
        Effect.NULL,
        Effect.WILD,
        Effect.ATUIN,
        Effect.ARCHCHANCELLOR,
        Effect.ARCHCHANCELLOR_WILD,
    }


@pytest.mark.parametrize(
    ("typed", "alike"),
    [
        ("Kh Kc Td 9h 6s 5c 4d 3h 2s Ac", True),
        ("Aw 2v 3u 4o 5w 6v 9u To Kw Ku", True),
        ("As 2h 3d 4c 5s 6h 9d Tc Qs Jd", True),
        ("Ac 2s 3h 4d 5c 6s 9h", True),
        ("Ac 2s 3h 4d 5c 6s 7h 7d 8c 8h", False),
        ("Ac Kh", False),
    ],
)
def test_a_hand_is_known_through_its_twins_other_suits_and_a_few_changed_cards(typed, alike):
    assert resembles(cards(typed), TRAP.cards) is alike
