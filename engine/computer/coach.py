"""Hints for people: the sharpest play with no bluffing, and the reason for it."""

from dataclasses import dataclass
from random import Random

from engine.computer.characters import Style
from engine.computer.choice import Why
from engine.computer.odds import odds, odds_after
from engine.computer.player import samples_for
from engine.computer.thinking import by_odds
from engine.round.actions import Action
from engine.round.view import RoundView

_THOROUGHNESS = 2
"""A hint states its odds, so it guesses this many times as often as a computer does."""


@dataclass(frozen=True)
class Hint:
    action: Action
    chance: float
    """Of holding the best hand after this move, if everyone still in stays to the Showdown."""
    error: float
    """Half the width of the chance's 95% interval."""
    why: Why
    against: float | None = None
    """The chance that this one was weighed against, where there is one."""


def hint(view: RoundView, seed: int) -> Hint:
    samples = _THOROUGHNESS * samples_for(view)
    choice = by_odds(view, Style(probes=True), Random(seed), seed, samples)
    found = odds_after(view, choice.action, seed, samples)
    against = odds(view, seed, samples).chance if choice.why is Why.BEST_DRAW else choice.against
    return Hint(choice.action, found.chance, found.error, choice.why, against)
