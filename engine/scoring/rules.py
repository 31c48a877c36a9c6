"""A deck and a set of effects, worked out once into what scoring looks up."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Card, Deck, DeckName
from engine.scoring.faces import ANY_ARCANUM, DEATH, HIGH_ARCANUM, Face, face_of
from engine.scoring.model import Effect, Effects, Kind
from engine.scoring.order import top_grades


class Recipe(NamedTuple):
    """A group made of several bagels, Onions or wild eights."""

    kind: Kind
    parts: int
    further: tuple[int, ...] = ()
    """The trait of each further Arcana card that it asks for."""


class Recipes(NamedTuple):
    """A deck's recipes, each sort from the fewest parts to the most."""

    bagels: tuple[Recipe, ...]
    onions: tuple[Recipe, ...]
    eights: tuple[Recipe, ...]


_SMALL_BAGELS = (Recipe(Kind.BAGEL, 1), Recipe(Kind.DOUBLE_BAGEL, 2), Recipe(Kind.TRIPLE_BAGEL, 3))
_SMALL_ONIONS = (Recipe(Kind.DOUBLE_ONION, 2), Recipe(Kind.TRIPLE_ONION, 3))
RECIPES = {
    DeckName.STANDARD: Recipes(
        bagels=(*_SMALL_BAGELS, Recipe(Kind.LESSER_BAGEL, 4), Recipe(Kind.GREAT_BAGEL, 5)),
        onions=(*_SMALL_ONIONS, Recipe(Kind.LESSER_ONION, 4), Recipe(Kind.GREAT_ONION, 5)),
        eights=(Recipe(Kind.WILD_ROYAL, 3), Recipe(Kind.OCTAVO, 8)),
    ),
    DeckName.CAROC: Recipes(
        bagels=(
            *_SMALL_BAGELS,
            Recipe(Kind.LESSER_BAGEL, 3, (ANY_ARCANUM,)),
            Recipe(Kind.GREAT_BAGEL, 4, (ANY_ARCANUM,)),
        ),
        onions=(
            *_SMALL_ONIONS,
            Recipe(Kind.LESSER_ONION, 3, (HIGH_ARCANUM,) * 2),
            Recipe(Kind.GREAT_ONION, 4, (DEATH,)),
        ),
        eights=(Recipe(Kind.WILD_ROYAL, 3), Recipe(Kind.OCTAVO, 4, (HIGH_ARCANUM,) * 4)),
    ),
}

_WITHOUT_CHOICES = frozenset({Effect.NULL, Effect.WILD, Effect.OCTAVO, Effect.ZEROED, Effect.FOOL})


@dataclass(frozen=True, slots=True, eq=False)
class ScoringRules:
    deck: Deck
    effects: Effects
    faces: Mapping[Card, Face]
    recipes: Recipes
    fool: bool
    grades: Mapping[Kind, int]
    deathly: tuple[Kind, ...]
    """The groups that a killed picture cannot be in."""
    has_choices: bool
    """Whether any effect can ask a hand's owner to choose."""


@lru_cache(maxsize=256)
def rules_for(deck: Deck, effects: Effects) -> ScoringRules:
    recipes = RECIPES[deck.name]
    if Effect.OCTAVO not in effects:
        recipes = recipes._replace(eights=tuple(one for one in recipes.eights if one.kind is not Kind.OCTAVO))
    deathly = (Kind.DOUBLE_ONION, Kind.TRIPLE_ONION) if Effect.WILD in effects else (Kind.DOUBLE_ONION,)
    fool = Effect.FOOL in effects
    return ScoringRules(
        deck=deck,
        effects=effects,
        faces={card: face_of(card, deck, effects) for card in deck.cards},
        recipes=recipes,
        fool=fool,
        grades=top_grades(fool),
        deathly=deathly if Effect.DEATH in effects else (),
        has_choices=not effects <= _WITHOUT_CHOICES,
    )
