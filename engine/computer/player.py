"""Choosing a computer's move."""

from random import Random

from engine.computer.characters import CHARACTERS, Character, Manner, Strength
from engine.computer.gauge import gauge_for
from engine.computer.thinking import by_thumb, sparingly
from engine.round.actions import Action, Ask, Move
from engine.round.view import RoundView, decision_of, own

_HANDS_GUESSED = 260
"""Shared among the players still in, so that a full table takes about as long as a small one."""
_FEWEST_SAMPLES = 48

_EASY_SWAPS = 8
"""An easy player makes any one of this many best swaps."""
_EASY_MISJUDGING = 0.3
"""The standard deviation of an easy player's errors, as a part of a fair share."""


def choose(view: RoundView, seed: int) -> Action:
    """The move of the character whose view this is."""
    return choose_as(CHARACTERS[own(view).player], view, seed)


def choose_as(character: Character, view: RoundView, seed: int) -> Action:
    rng = _random(view, seed)
    match character.strength:
        case Strength.EASY:
            return _carelessly(view, character.style, rng)
        case Strength.STEADY:
            return by_thumb(view, character.style, rng).action
        case Strength.SHARP:
            # The guesses are seeded by the round, so its opinion holds steady until it learns something.
            return sparingly(view, character.style, rng, view.number, samples_for(view)).action


def choose_quickly(view: RoundView, seed: int) -> Action:
    """A sensible move for any seat, with no sampling."""
    return by_thumb(view, Manner(), _random(view, seed)).action


def samples_for(view: RoundView) -> int:
    return max(_FEWEST_SAMPLES, _HANDS_GUESSED // len(view.still_in))


def _random(view: RoundView, seed: int) -> Random:
    return Random(f"{seed} {decision_of(view).id}")


def _carelessly(view: RoundView, style: Manner, rng: Random) -> Action:
    me = own(view)
    if decision_of(view).ask is Ask.DRAW:
        swaps = gauge_for(view.magic, me.player).swaps(me.hand)
        return Action(Move.SWAP, cards=rng.choice(swaps[:_EASY_SWAPS]).cards)
    return by_thumb(view, style, rng, rng.gauss(0, _EASY_MISJUDGING / len(view.still_in))).action
