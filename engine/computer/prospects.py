"""The chance of winning before the second deal, worked out from promise alone.

With half of every hand still to come, guessing at whole hands would add little but time and noise.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from math import prod
from random import Random

from engine.cards import without
from engine.computer.gauge import OPENING, SPREAD
from engine.computer.guessing import swap_counts
from engine.computer.swapping import Swapper, likelihood, rivals_swapper
from engine.computer.tells import Tells, tells_of
from engine.round.view import RoundView, own
from engine.rules import MAX_SWAP

_STEPS = 20
_OPENINGS_TRIED = 500


def early_chance(view: RoundView) -> float:
    """For a seat that has drawn and holds five cards."""
    me, tells, swapped = own(view), tells_of(view), swap_counts(view)
    swapper = rivals_swapper(view.magic, me.player, len(view.seats))
    beaten = [
        _beaten_by_step(_promises(swapper, swapped.get(seat.player)), tells[seat.player])
        for seat in view.still_in
        if seat.player != me.player
    ]
    mine = _finishes(min(0.99, max(0.01, round(swapper.gauge.promise(me.hand), 2))))
    return sum(share * prod(rival[step] for rival in beaten) for step, share in enumerate(mine))


def _beaten_by_step(promises: Mapping[float, float], tells: Tells) -> list[float]:
    """The chance that a hand finishing at each step of the standings beats this rival."""
    shares = [0.0] * _STEPS
    for promise, often in promises.items():
        weight = often * tells.weight(promise, promise)
        shares = [share + weight * one for share, one in zip(shares, _finishes(promise), strict=True)]
    total = sum(shares)
    return [(upto - share / 2) / total for upto, share in zip(accumulate(shares), shares, strict=True)]


@cache
def _finishes(promise: float) -> tuple[float, ...]:
    """How often a hand of this promise ends at each step of the standings: a beta distribution."""
    rise, fall = promise * SPREAD, (1 - promise) * SPREAD
    fine = 10 * _STEPS
    density = [(at + 0.5) ** (rise - 1) * (fine - at - 0.5) ** (fall - 1) for at in range(fine)]
    total = sum(density)
    return tuple(sum(density[at : at + 10]) / total for at in range(0, fine, 10))


@cache
def _promises(swapper: Swapper, swapped: int | None) -> Mapping[float, float]:
    """How common each promise is among players who swapped so many cards."""
    rng, found = Random(0), defaultdict[float, float](float)
    for _ in range(_OPENINGS_TRIED):
        dealt = rng.sample(swapper.gauge.deck.cards, OPENING + MAX_SWAP)
        hand, fresh = dealt[:OPENING], dealt[OPENING:]
        swap = swapper.best_swap(hand, swapped)
        promise = swapper.gauge.promise((*without(hand, swap), *fresh[: len(swap)]))
        found[min(0.98, max(0.02, round(promise * 25) / 25))] += likelihood(
            swapped, swapper.usual_count(hand)
        )
    return found
