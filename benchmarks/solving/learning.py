"""Self-play by regularised policy gradient.

Every seat plays by one network, the policy. A second, the critic, also sees the hidden cards, and learns
what each choice is worth. The policy moves towards the better choices, and is paid a little for mixing.
That payment stops the two sides from chasing each other in circles, and as it shrinks they near an
equilibrium. What ships is the policy's running average.

No move is ever made at random. A poor one is kept in use by a pull that the hands which lose least by it
follow most, so the other side learns to meet it from someone who has a reason for it. Random moves would
teach it that an odd line means any hand, which a player who chose their hands for that line could exploit.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numba import njit

from benchmarks.solving.deals import Deals
from benchmarks.solving.network import Network
from benchmarks.solving.playing import (
    SECRETS,
    Chooser,
    Played,
    as_outputs,
    asked,
    chances_by,
    play,
    softmax,
    varied_tables,
)
from engine.computer.situation import CHOICES, QUESTIONS, input_size
from engine.rules import MAX_PLAYERS

WORTH_SCALE = 4
"""The critic's outputs are in this many Stakes."""
ODD_AMOUNTS = 0.2
"""The share of pushes in self-play that stray from their size."""
_TINY = 1e-9


@dataclass(frozen=True)
class Plan:
    """A pair is a value at the start of training and at its end."""

    updates: int
    games: int = 512
    hidden: tuple[int, ...] = (128, 96)
    rate: tuple[float, float] = (0.02, 0.002)
    temperature: tuple[float, float] = (0.12, 0.008)
    """The Stakes that a nat of entropy is worth."""
    pull: tuple[float, float] = (0.05, 0.022)
    """Towards every choice. It is also the most, in Stakes, that poor choices cost a decision."""
    trace: float = 0.85
    """How far a choice is judged by what really followed, rather than by the critic."""
    averaged: float = 0.08
    """The share of training that the running average looks back over."""


def train(deals: Deals, plan: Plan, rng: np.random.Generator, quick: float = 0.5) -> Network:
    """`quick` is the share of games with one part in each betting."""

    def against_itself(chooser: Chooser) -> Played:
        return play(varied_tables(plan.games, deals, quick, rng), deals, chooser, ODD_AMOUNTS, rng)

    policy = Network.untrained([input_size(deals.most_seats - 1), *plan.hidden, QUESTIONS * CHOICES], rng)
    return improved(policy, against_itself, plan, rng)


def improved(
    policy: Network, playing: Callable[[Chooser], Played], plan: Plan, rng: np.random.Generator
) -> Network:
    """The policy's running average, as it learns from the games of `playing`."""
    # Once it has freed a block this large, glibc reuses a batch's memory. That is a fifth faster.
    np.empty(30 << 20, "u1")
    inputs, *others = policy.sizes
    critic = Network.untrained([inputs + SECRETS, *others], rng)
    average = policy.copy()
    for update in range(plan.updates):
        _learn(policy, critic, playing(partial(chances_by, policy)), plan, update / plan.updates)
        average.follow(policy, min(1, 1 / (plan.averaged * (update + 1))))
    return average


def _learn(policy: Network, critic: Network, played: Played, plan: Plan, progress: float) -> None:
    steps = played.steps
    thoughts, judgements = policy.activations(played.inputs[:, :-SECRETS]), critic.activations(played.inputs)
    chances, worths = softmax(thoughts[-1], steps), WORTH_SCALE * asked(judgements[-1], steps)
    surprises = _surprises(steps, chances, worths, plan.trace)
    temperature = _between(plan.temperature, progress)
    gains = worths - temperature * np.log(chances + _TINY)
    slopes = _policy_slopes(steps, chances, gains, surprises, _between(plan.pull, progress))
    policy.climb(thoughts, as_outputs(slopes, steps), _between(plan.rate, progress))
    slopes = np.zeros_like(slopes)
    slopes[np.arange(len(steps)), steps["choice"]] = surprises
    critic.climb(judgements, as_outputs(slopes, steps), _between(plan.rate, progress))


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] * (ends[1] / ends[0]) ** progress


@njit(fastmath=True)
def _surprises(steps, chances, worths, trace):
    """How much more each choice won than the critic expected, looking ahead by `trace`."""
    surprises = np.empty(len(steps), np.float32)
    # For each seat, the luck in what it won after its next decision, which is taken off this one's.
    luck = np.zeros((steps.game.max() + 1, MAX_PLAYERS))
    for row in range(len(steps) - 1, -1, -1):
        step, expected = steps[row], 0.0
        for choice in range(len(step.open)):
            expected += chances[row, choice] * worths[row, choice]
        surprises[row] = step.won - luck[step.game, step.seat] - worths[row, step.choice]
        luck[step.game, step.seat] = step.won - expected - trace * surprises[row]
    return surprises


@njit(fastmath=True)
def _policy_slopes(steps, chances, gains, surprises, pull):
    """The choice that was made is corrected by its surprise, or the critic's errors would mislead."""
    slopes = np.zeros(chances.shape, np.float32)
    for row, step in enumerate(steps):
        gains[row, step.choice] += surprises[row] / chances[row, step.choice]
        mean, count, choices = 0.0, 0, len(step.open)
        for choice in range(choices):
            mean, count = mean + chances[row, choice] * gains[row, choice], count + step.open[choice]
        for choice in range(choices):
            if step.open[choice]:
                chance = chances[row, choice]
                slopes[row, choice] = chance * (gains[row, choice] - mean) + pull * (1 / count - chance)
    return slopes
