"""What a Showdown between given hands would come to, if each holder declares as a sensible player does."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from engine.cards import DECKS, Cards, without
from engine.computer.gauge import gauge_for
from engine.round.magic import POWERS, Declaration, Magic, Reach
from engine.scoring import Effects, strength
from engine.values import PlayerId

Hands = Mapping[PlayerId, Cards]

_DOUBLE_EDGED = [one for one, power in POWERS.items() if power.double_edged]
_SPECIAL_CARDS = {name: frozenset(deck.specials.values()) for name, deck in DECKS.items()}


@lru_cache(maxsize=1 << 10)
def _effects(magic: Magic, player: PlayerId) -> Effects:
    return magic.effects_for(player)


# The same guessed hands are scored again for each alternative that a player weighs.
_remembered_strength = lru_cache(maxsize=1 << 12)(strength)


def strength_under(magic: Magic, player: PlayerId, hand: Cards) -> int:
    return _remembered_strength(hand, DECKS[magic.deck], _effects(magic, player))


def standing_of(score: int, magic: Magic, player: PlayerId) -> float:
    return gauge_for(magic, player).standing(score, magic.made(Declaration.FOOL))


def standing_under(magic: Magic, player: PlayerId, hand: Cards) -> float:
    return standing_of(strength_under(magic, player, hand), magic, player)


def helps(declaration: Declaration, magic: Magic, player: PlayerId, hand: Cards) -> bool:
    """Whether a double-edged declaration lifts the hand among hands in general."""
    if declaration is Declaration.ANSWER:
        return not DECKS[magic.deck].eights.isdisjoint(hand)
    after = magic.after(declaration, player)
    return standing_under(after, player, hand) > standing_under(magic, player, hand)


def foresee(magic: Magic, hands: Hands, barred: Hands) -> Magic:
    """The declarations in force once these whole hands are face up. `barred` cards are not declared."""
    specials = _SPECIAL_CARDS[magic.deck]
    held = {player: tuple([card for card in hand if card in specials]) for player, hand in hands.items()}

    def open_now() -> list[tuple[Declaration, PlayerId]]:
        return [
            (declaration, player)
            for player, cards in held.items()
            if cards
            for declaration in magic.open_to(player, cards, barred.get(player, ()))
        ]

    possible = open_now()
    for declaration, player in possible:
        # Fate is sure to be used on the Lady's player whenever that would change who wins.
        if declaration.power.automatic or declaration is Declaration.REPLACE_FATE:
            magic = magic.after(declaration, player)
        if declaration.power.reach is Reach.CALLS_DEATH:
            death = magic.card(Declaration.DEATH)
            magic = replace(magic, archchancellor_wild=not any(death in cards for cards in held.values()))
    for wanted in _DOUBLE_EDGED:
        for declaration, player in possible:
            if declaration is wanted and helps(declaration, magic, player, hands[player]):
                magic = magic.after(declaration, player)
                possible = open_now()
    return magic


def strengths(magic: Magic, hands: Hands, barred: Hands, peek: Cards) -> list[int]:
    """Each hand's strength, counting the second chance that the Lady gives to a beaten holder."""
    scores = [strength_under(magic, player, hand) for player, hand in hands.items()]
    lady, fate = magic.card(Declaration.REPLACE_LADY), magic.card(Declaration.REPLACE_FATE)
    for place, (player, hand) in enumerate(hands.items()):
        if lady not in hand:
            continue
        if Declaration.REPLACE_LADY not in magic.open_to(player, (lady,), barred.get(player, ())):
            continue
        # Fate in another hand would zero the aces, which takes back about all that she gave.
        if not any(fate in other for other in hands.values() if other is not hand):
            rest = without(hand, [lady])
            scores[place] = max(scores[place], *(strength_under(magic, player, (*rest, c)) for c in peek))
    return scores
