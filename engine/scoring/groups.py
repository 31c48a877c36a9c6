"""Which subsets of a hand make which groups.

Hands come sorted, so very different hands have the same high cards in the same places. What depends
only on those is cached.
"""

from functools import lru_cache

from engine.scoring.choices import Version
from engine.scoring.faces import (
    ANY_ARCANUM,
    DEATH,
    EIGHT,
    ELEVEN,
    FOR_ELEPHANTS,
    HIGH_ARCANUM,
    NINE,
    NULLABLE,
    PAIRS,
    PICTURE,
    SEVEN,
    SIX,
    TEN,
    WILD_EIGHT,
    mask_of,
)
from engine.scoring.model import Kind
from engine.scoring.rules import Recipe, ScoringRules
from engine.scoring.subsets import (
    ALL_BUT_ONE_WITHIN,
    EVERY_CARD,
    EVERY_SUBSET,
    JUST_EMPTY,
    OF_SIZE,
    WITHIN,
    Family,
    Subset,
    extend,
)
from engine.scoring.totals import totalling

ONION_SIZES = {
    Kind.TWO_CARD_ONION: 2,
    Kind.THREE_CARD_ONION: 3,
    Kind.FOUR_CARD_ONION: 4,
    Kind.FIVE_CARD_ONION: 5,
    Kind.SIX_CARD_ONION: 6,
    Kind.SEVEN_CARD_ONION: 7,
}

Groups = dict[int, Family]
"""For each grade that a hand can make, the subsets that make it."""

_THREE_OR_MORE = sum(OF_SIZE[3:])
_ONIONS = [(kind, OF_SIZE[size]) for kind, size in ONION_SIZES.items()]
# Looking a member up on an enum is slow enough to show in a profile.
_FLUSH, _BROKEN_FLUSH = Kind.FLUSH, Kind.BROKEN_FLUSH

_FOR_PAIRED = mask_of((NINE, TEN, ELEVEN, PICTURE, FOR_ELEPHANTS, ANY_ARCANUM, HIGH_ARCANUM, DEATH))
_FOR_ROYALS = mask_of((SIX, SEVEN, EIGHT, WILD_EIGHT, HIGH_ARCANUM))
_FOR_FLUSHES = mask_of(PAIRS)


def groups_in(hand: Version, rules: ScoringRules) -> Groups:
    traits = 0
    for face in reversed(hand.faces):
        traits = traits << 1 | face.traits
    paired = _paired_groups(traits & _FOR_PAIRED, hand.killed, rules)
    if hand.great_onion_only:
        return {grade: paired[grade] for grade in paired if grade == rules.grades[Kind.GREAT_ONION]}

    exact, near = totalling(traits)
    found = paired | _royal_groups(traits & _FOR_ROYALS, rules)
    _add_onions(found, exact, traits >> NULLABLE & EVERY_CARD, rules)
    _add_flushes(found, near & _THREE_OR_MORE, traits & _FOR_FLUSHES, rules)
    return found


@lru_cache(maxsize=2048)
def _paired_groups(traits: int, killed: Subset, rules: ScoringRules) -> Groups:
    found: Groups = {}
    _add_multiple_onions(found, traits, killed, rules)
    _add_bagels(found, traits, rules)
    if elephants := traits >> FOR_ELEPHANTS & EVERY_CARD:
        found[rules.grades[Kind.ELEPHANTS_DOUBLE_ONION]] = 1 << elephants
    return found


def _add_onions(found: Groups, onions: Family, nullable: Subset, rules: ScoringRules) -> None:
    """Each size of onion with no null eight, then with one, and so on."""
    grades = rules.grades
    nulls = 0
    while onions:
        for kind, of_size in _ONIONS:
            if family := onions & of_size:
                found[grades[kind] - nulls] = family
        onions = extend(onions, nullable) if nullable else 0
        nulls += 1


def _add_flushes(found: Groups, in_range: Family, traits: int, rules: ScoringRules) -> None:
    whole = broken = 0
    for pair in PAIRS:
        suited = traits >> pair & EVERY_CARD
        if suited.bit_count() > 1:
            whole |= WITHIN[suited]
            broken |= ALL_BUT_ONE_WITHIN[suited]
    if whole := whole & in_range:
        found[rules.grades[_FLUSH]] = whole
    if broken := broken & in_range:
        found[rules.grades[_BROKEN_FLUSH]] = broken


@lru_cache(maxsize=2048)
def _royal_groups(traits: int, rules: ScoringRules) -> Groups:
    found: Groups = {}
    if sevens := traits >> SEVEN & EVERY_CARD:
        if royals := WITHIN[sevens] & OF_SIZE[3]:
            found[rules.grades[Kind.ROYAL]] = royals
        with_six = extend(WITHIN[sevens] & OF_SIZE[1], traits >> SIX & EVERY_CARD)
        if with_six and (broken := extend(with_six, traits >> EIGHT & EVERY_CARD)):
            found[rules.grades[Kind.BROKEN_ROYAL]] = broken
    if eights := traits >> WILD_EIGHT & EVERY_CARD:
        for recipe in rules.recipes.eights:
            if family := WITHIN[eights] & OF_SIZE[recipe.parts]:
                _add_recipe(found, recipe, family, traits, rules)
    return found


def _add_multiple_onions(found: Groups, traits: int, killed: Subset, rules: ScoringRules) -> None:
    elevens = traits >> ELEVEN & EVERY_CARD
    if elevens.bit_count() < 2:
        return
    pictures = traits >> PICTURE & EVERY_CARD
    family, parts = JUST_EMPTY, 0
    for recipe in rules.recipes.onions:
        while parts < recipe.parts:
            family = extend(extend(family, pictures), elevens)
            parts += 1
        if not family:
            return
        allowed = WITHIN[EVERY_CARD ^ killed] if recipe.kind in rules.deathly else EVERY_SUBSET
        _add_recipe(found, recipe, family & allowed, traits, rules)


def _add_bagels(found: Groups, traits: int, rules: ScoringRules) -> None:
    nines = traits >> NINE & EVERY_CARD
    tens = traits >> TEN & EVERY_CARD
    elevens = traits >> ELEVEN & EVERY_CARD
    family, parts = JUST_EMPTY, 0
    for recipe in rules.recipes.bagels:
        if parts < recipe.parts:
            parts += 1
            # Tens pair among themselves, so a group that is not all tens has a nine and an eleven.
            mixed = extend(extend(family, nines), elevens) if nines and elevens else 0
            family = mixed | WITHIN[tens] & OF_SIZE[2 * parts]
        if not family:
            return
        _add_recipe(found, recipe, family, traits, rules)


def _add_recipe(found: Groups, recipe: Recipe, family: Family, traits: int, rules: ScoringRules) -> None:
    for trait in recipe.further:
        family = extend(family, traits >> trait & EVERY_CARD)
    if family:
        found[rules.grades[recipe.kind]] = family
