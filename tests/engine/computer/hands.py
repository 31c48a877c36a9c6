"""Hands as they stand after a usual draw, under each way of playing eights."""

from random import Random

from engine.cards import DECKS, Cards, Deck, without
from engine.computer.gauge import OPENING, Eights
from engine.computer.swapping import swapper_for
from engine.round.magic import Declaration, Magic
from engine.rules import ALL_MODIFIERS, MAX_SWAP, MODIFIER_SETS
from engine.values import PlayerId

ME, RIVAL, ELSEWHERE = PlayerId(1), PlayerId(2), PlayerId(3)


def opening_magic(deck: Deck, eights: Eights) -> Magic:
    modifiers = ALL_MODIFIERS - MODIFIER_SETS["eights"] if eights is Eights.PLAIN else ALL_MODIFIERS
    magic = Magic(deck.name, modifiers, began_wild=eights in (Eights.WILD, Eights.SENDER))
    return magic.after(Declaration.SENDER, ELSEWHERE) if eights is Eights.SENDER else magic


def drawn_hand(magic: Magic, stock: Cards, rng: Random) -> Cards:
    deck = DECKS[magic.deck]
    dealt = tuple(rng.sample(stock, deck.hand_size + MAX_SWAP))
    opening = dealt[:OPENING]
    kept = without(opening, swapper_for(magic, RIVAL, 1).best_swap(opening))
    return (kept + dealt[OPENING:])[: deck.hand_size]
