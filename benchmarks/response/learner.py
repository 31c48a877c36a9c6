"""Training the learner against an opponent in the model, and seating it at a real table."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

import numpy as np

from benchmarks.duplicate import Policy, margin
from benchmarks.report import PLAYERS
from benchmarks.response.duels import Opponent, duel
from benchmarks.response.likeness import Watched
from benchmarks.response.sight import MOVES, action_of, sight_of, untrained
from benchmarks.solving.deals import Deals, sample
from benchmarks.solving.learning import Plan, improved
from benchmarks.solving.network import Network
from benchmarks.solving.playing import chances_by
from engine.computer.solved import ABOUT_MONEY, has_bought
from engine.computer.thinking import time_for_the_archchancellor
from engine.round.actions import Action
from engine.round.view import RoundView
from engine.rules import Rules

PLAN = Plan(
    updates=6_000, games=1024, rate=(0.02, 0.001), temperature=(0.2, 0.005), pull=(0.03, 0.002), trace=0.7
)
PASSES = 3
"""Of watching a player. Each mends the likeness where the last learner leant on it."""


@dataclass(frozen=True)
class Learner:
    network: Network
    rules: Rules
    mixing: bool = False
    """Otherwise it always makes its best move."""

    def __call__(self, seen: RoundView, seed: int) -> Action:
        """It swaps and declares as Quill does."""
        if seen.ask not in ABOUT_MONEY or has_bought(seen) or time_for_the_archchancellor(seen):
            return PLAYERS["quill"](seen, seed)
        (chances,) = self.chances(*sight_of(seen))
        return action_of(seen, Random(f"{seed} {seen.question_id}").choices(range(MOVES), chances)[0])

    def chances(self, inputs: np.ndarray, steps: np.ndarray) -> np.ndarray:
        chances = chances_by(self.network, inputs, steps)
        return chances if self.mixing else np.eye(MOVES, dtype="f4")[chances.argmax(axis=1)]

    def won_in_the_model(self, opponent: Opponent, deals: Deals, rng: np.random.Generator) -> float:
        """Stakes a round, over each deal about five times."""
        purses = [
            duel(deals.counts.sum() // 10, self.rules, deals, self.chances, opponent, rng).seats["purse"]
            for _ in range(50)
        ]
        return (np.mean(purses) - self.rules.purse) / self.rules.stake


@cache
def deals_for(seed: str, seats: int, count: int) -> Deals:
    """The presets that the learner plays differ only in their betting, so they share these."""
    return sample({seats: count}, Random(seed), Rules())


def trained(opponent: Opponent, rules: Rules, deals: Deals, plan: Plan, rng: np.random.Generator) -> Learner:
    """From nothing, so that it owes no habit to the player that it judges."""
    start = untrained(deals.most_seats, plan.hidden, rng)
    network = improved(start, lambda own: duel(plan.games, rules, deals, own, opponent, rng), plan, rng)
    return Learner(network, rules)


def likeness_of(
    player: Policy, rules: Rules, deals: Deals, plan: Plan, watching: int, rng: np.random.Generator
) -> Opponent:
    """The player is watched for so many real deals, against a learner that grows better between passes."""
    seats = deals.most_seats
    watched, learner = Watched(player, seats), Learner(untrained(seats, plan.hidden, rng), rules)
    # These learners keep trying other moves, to show what the player makes of them.
    curious = replace(plan, updates=1 + plan.updates // 8, temperature=(0.3, 0.1), pull=(0.1, 0.1))
    for number in range(PASSES):
        if number:
            learner = trained(watched.likeness(rng), rules, deals, curious, rng)
        heroes = [replace(learner, mixing=True)]
        margin(f"watched {rng.random()}", rules, seats, heroes, [watched], max(2, watching // PASSES))
    return watched.likeness(rng)
