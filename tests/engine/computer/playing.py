"""Rounds for the computers' tests."""

from random import Random

from engine.cards import DECKS, DeckName
from engine.round import play
from engine.round.view import view
from engine.rules import MODIFIER_SETS, Rules
from engine.values import PlayerId

EASY, STEADY, SHARP = PlayerId(-1), PlayerId(-5), PlayerId(-7)

VARIANTS = {
    "classic": Rules(),
    "caroc": Rules(deck=DeckName.CAROC),
    "brisk": Rules(quick=True, all_at_once=True),
    "no money": Rules(gambling=False),
    "quick, by hand": Rules(quick=True, by_hand=True),
    "caroc, by hand, kirschke": Rules(deck=DeckName.CAROC, by_hand=True, kirschke=True),
    "no modifiers": Rules(modifiers=frozenset()),
    "eights alone, short purses": Rules(modifiers=MODIFIER_SETS["eights"], purse=17),
    "tiny limit": Rules(stake=10, limit=1),
    "no limit": Rules(limit=300),
}


def dealt(rules, players, seed):
    rng, deck = Random(seed), DECKS[rules.deck].cards
    purses = {
        player: rng.randint(rules.stake, rules.purse) if seed % 2 else rules.purse for player in players
    }
    purses = purses if rules.gambling else dict.fromkeys(players, 0)
    stock = tuple(rng.sample(deck, len(deck)))
    return play.begin(rules, purses, rng.choice(players), stock, number=seed + 1, wild=seed % 3 == 0)


def moments(round_, policy):
    """Each state of the round with the player to move, as `policy` plays it to the end."""
    for move in range(400):
        if round_.result:
            return
        player = round_.current.players[0]
        yield round_, player
        round_ = play.apply(round_, player, policy(view(round_, player), move))
    raise AssertionError("the round does not end")
