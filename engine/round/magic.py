"""What has been declared this round, and what follows from it. All of it is public."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from engine.cards import DECKS, Card, Cards, DeckName, Special
from engine.rules import Modifier
from engine.scoring.model import Effect, Effects
from engine.values import PlayerId


class Declaration(StrEnum):
    """Each thing a special card can do. Death and the Sender count as declared once they can be seen."""

    REPLACE_LADY = "replace-lady"
    CURSE = "curse"
    REPLACE_FATE = "replace-fate"
    TAME = "tame"
    """Fate stops eights being wild."""
    ANSWER = "answer"
    ATUIN = "atuin"
    ELEPHANTS = "elephants"
    SENDER = "sender"
    DEATH = "death"
    ARCHCHANCELLOR = "archchancellor"
    FOOL = "fool"

    @property
    def power(self) -> "Power":
        return POWERS[self]


class Timing(Enum):
    """When a card that its holder has not declared comes into play."""

    VISIBLE = auto()
    """As soon as it can be seen. It needs no declaring."""
    BEFORE_HANDS_UP = auto()
    """Its holder is asked when the betting is over."""
    HANDS_UP = auto()
    """It is declared for its holder at the Showdown, unless that would do them harm."""
    LAST_WORD = auto()
    """Its holder is asked once beaten."""


class Reach(Enum):
    """What a declaration changes."""

    OWN_HAND = auto()
    RIVALS = auto()
    EVERY_HAND = auto()
    """It may help some hands and harm others."""
    REPLACES = auto()
    """The card itself is given up for one of two new ones."""
    CALLS_DEATH = auto()


@dataclass(frozen=True, slots=True)
class Power:
    """What a declaration is and does."""

    special: Special
    modifier: Modifier
    timing: Timing
    reach: Reach
    from_face_up: bool = False
    """Open to a card dealt face up, even under Kirschke's rule."""

    @property
    def automatic(self) -> bool:
        """Whether it comes into play with no word from its holder."""
        return self.timing in (Timing.VISIBLE, Timing.HANDS_UP)

    @property
    def double_edged(self) -> bool:
        """Whether its holder must weigh what it does to every hand."""
        return self.reach is Reach.EVERY_HAND and not self.automatic


POWERS: Mapping[Declaration, Power] = {
    Declaration.FOOL: Power(Special.FOOL, Modifier.FOOL, Timing.BEFORE_HANDS_UP, Reach.EVERY_HAND),
    Declaration.REPLACE_LADY: Power(Special.LADY, Modifier.LADY, Timing.LAST_WORD, Reach.REPLACES),
    Declaration.CURSE: Power(Special.LADY, Modifier.LADY, Timing.HANDS_UP, Reach.RIVALS),
    Declaration.REPLACE_FATE: Power(Special.FATE, Modifier.FATE, Timing.LAST_WORD, Reach.REPLACES),
    Declaration.TAME: Power(Special.FATE, Modifier.FATE, Timing.LAST_WORD, Reach.EVERY_HAND),
    Declaration.ANSWER: Power(
        Special.LADY, Modifier.FATE, Timing.LAST_WORD, Reach.EVERY_HAND, from_face_up=True
    ),
    Declaration.ATUIN: Power(Special.ATUIN, Modifier.ATUIN, Timing.HANDS_UP, Reach.OWN_HAND),
    Declaration.ELEPHANTS: Power(Special.ELEPHANTS, Modifier.ELEPHANTS, Timing.HANDS_UP, Reach.OWN_HAND),
    Declaration.SENDER: Power(
        Special.SENDER, Modifier.SENDER, Timing.VISIBLE, Reach.EVERY_HAND, from_face_up=True
    ),
    Declaration.DEATH: Power(
        Special.DEATH, Modifier.DEATH, Timing.VISIBLE, Reach.EVERY_HAND, from_face_up=True
    ),
    Declaration.ARCHCHANCELLOR: Power(
        Special.ARCHCHANCELLOR, Modifier.ARCHCHANCELLOR, Timing.HANDS_UP, Reach.CALLS_DEATH
    ),
}
"""In the order that a player would weigh them: the Fool first, since he changes what every hand is worth."""

# This looks up every declaration, so one with no row in POWERS fails on import.
_BY_CARD = {
    name: {
        card: tuple(one for one in Declaration if deck.specials[one.power.special] == card)
        for card in deck.specials.values()
    }
    for name, deck in DECKS.items()
}


@dataclass(frozen=True, slots=True)
class Magic:
    deck: DeckName
    modifiers: frozenset[Modifier]
    began_wild: bool = False
    declared: tuple[tuple[Declaration, PlayerId], ...] = ()
    archchancellor_wild: bool = False

    def by(self, declaration: Declaration) -> PlayerId | None:
        for made, player in self.declared:
            if made is declaration:
                return player
        return None

    def made(self, declaration: Declaration) -> bool:
        return self.by(declaration) is not None

    def after(self, declaration: Declaration, player: PlayerId) -> "Magic":
        return replace(self, declared=(*self.declared, (declaration, player)))

    def card(self, declaration: Declaration) -> Card:
        return DECKS[self.deck].specials[declaration.power.special]

    def wild_for(self, player: PlayerId | None) -> bool:
        if not self.began_wild or not self.made(Declaration.TAME):
            return self.began_wild
        return player is not None and self.by(Declaration.ANSWER) == player

    def open_to(self, player: PlayerId, hand: Cards, barred: Cards = ()) -> tuple[Declaration, ...]:
        """What a hand could declare or show now. `barred` cards may be shown but not declared."""
        by_card = _BY_CARD[self.deck]
        found = [
            declaration
            for card in hand
            if card in by_card
            for declaration in by_card[card]
            if self._allows(declaration, player) and (card not in barred or declaration.power.from_face_up)
        ]
        return tuple(found)

    def _allows(self, declaration: Declaration, player: PlayerId) -> bool:
        if declaration.power.modifier not in self.modifiers or self.made(declaration):
            return False
        match declaration:
            case Declaration.REPLACE_LADY:
                return not self.wild_for(player) and not self.made(Declaration.CURSE)
            case Declaration.CURSE | Declaration.TAME:
                return self.wild_for(player)
            case Declaration.REPLACE_FATE:
                return self.made(Declaration.REPLACE_LADY) and not self.made(Declaration.TAME)
            case Declaration.ANSWER:
                return self.by(Declaration.TAME) not in (None, player)
            case Declaration.ELEPHANTS:
                return not self._atuin_brings_elephants
            case _:
                return True

    @property
    def _atuin_brings_elephants(self) -> bool:
        return self.card(Declaration.ATUIN) == self.card(Declaration.ELEPHANTS)

    def effects_for(self, player: PlayerId) -> Effects:
        by = dict(self.declared)
        on = self.modifiers
        wild = self.wild_for(player)
        elephants = Declaration.ATUIN if self._atuin_brings_elephants else Declaration.ELEPHANTS
        in_force = {
            Effect.NULL: Modifier.NULL_EIGHTS in on and not wild,
            Effect.WILD: wild,
            Effect.OCTAVO: wild and Modifier.OCTAVO in on,
            Effect.CURSED: by.get(Declaration.CURSE, player) != player,
            Effect.ZEROED: Declaration.REPLACE_FATE in by and by[Declaration.REPLACE_LADY] == player,
            Effect.ATUIN: by.get(Declaration.ATUIN) == player,
            Effect.ELEPHANTS: Modifier.ELEPHANTS in on and by.get(elephants) == player,
            Effect.SENDER: Declaration.SENDER in by,
            Effect.DEATH: Declaration.DEATH in by,
            Effect.FOOL: Declaration.FOOL in by,
            Effect.ARCHCHANCELLOR: Modifier.ARCHCHANCELLOR in on,
            Effect.ARCHCHANCELLOR_WILD: self.archchancellor_wild and by[Declaration.ARCHCHANCELLOR] == player,
        }
        return frozenset(effect for effect, holds in in_force.items() if holds)
