"""What has been declared this round, and what follows from it. All of it is public."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from engine.cards import DECKS, Card, Cards, DeckName, Special
from engine.rules import Modifier
from engine.scoring.model import Effect, Effects
from engine.values import PlayerId, evolve


class Declaration(StrEnum):
    """Each thing a special card can do. Death and the Sender are here once visible, however that came."""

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


_SOURCES: Mapping[Declaration, tuple[Special, Modifier]] = {
    Declaration.REPLACE_LADY: (Special.LADY, Modifier.LADY),
    Declaration.CURSE: (Special.LADY, Modifier.LADY),
    Declaration.REPLACE_FATE: (Special.FATE, Modifier.FATE),
    Declaration.TAME: (Special.FATE, Modifier.FATE),
    Declaration.ANSWER: (Special.LADY, Modifier.FATE),
    Declaration.ATUIN: (Special.ATUIN, Modifier.ATUIN),
    Declaration.ELEPHANTS: (Special.ELEPHANTS, Modifier.ELEPHANTS),
    Declaration.SENDER: (Special.SENDER, Modifier.SENDER),
    Declaration.DEATH: (Special.DEATH, Modifier.DEATH),
    Declaration.ARCHCHANCELLOR: (Special.ARCHCHANCELLOR, Modifier.ARCHCHANCELLOR),
    Declaration.FOOL: (Special.FOOL, Modifier.FOOL),
}
_BY_CARD = {
    name: {
        card: tuple(one for one, (part, _) in _SOURCES.items() if deck.specials[part] == card)
        for card in deck.specials.values()
    }
    for name, deck in DECKS.items()
}

ACT_WHEN_VISIBLE = (Declaration.SENDER, Declaration.DEATH)
ONLY_HELP = (Declaration.ATUIN, Declaration.ELEPHANTS, Declaration.ARCHCHANCELLOR, Declaration.CURSE)
REPLACING = (Declaration.REPLACE_LADY, Declaration.REPLACE_FATE)
LAST_WORDS = (*REPLACING, Declaration.TAME, Declaration.ANSWER)


@dataclass(frozen=True)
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
        return evolve(self, declared=(*self.declared, (declaration, player)))

    def card(self, declaration: Declaration) -> Card:
        return DECKS[self.deck].specials[_SOURCES[declaration][0]]

    def wild_for(self, player: PlayerId | None) -> bool:
        if not self.began_wild or not self.made(Declaration.TAME):
            return self.began_wild
        return player is not None and self.by(Declaration.ANSWER) == player

    def open_to(self, player: PlayerId, hand: Cards, barred: Cards = ()) -> tuple[Declaration, ...]:
        """What a hand could declare or show now. `barred` cards may be shown but not declared."""
        by_card = _BY_CARD[self.deck]
        return tuple(
            declaration
            for card in hand
            for declaration in by_card.get(card, ())
            if self._allows(declaration, player)
            and (card not in barred or declaration in (*ACT_WHEN_VISIBLE, Declaration.ANSWER))
        )

    def _allows(self, declaration: Declaration, player: PlayerId) -> bool:
        if _SOURCES[declaration][1] not in self.modifiers or self.made(declaration):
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
