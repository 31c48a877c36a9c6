"""A network that moves as some player does, for a player who cannot be run in the model."""

import numpy as np

from benchmarks.duplicate import Policy
from benchmarks.response.duels import Opponent
from benchmarks.response.sight import MOVES, STEP, move_of, sight_of, untrained
from benchmarks.solving.network import Network
from benchmarks.solving.playing import SECRETS, as_outputs, chances_by, softmax
from engine.computer.solved import ABOUT_MONEY, has_bought
from engine.round.actions import Action, Move
from engine.round.view import RoundView

HIDDEN = (64, 32)
BATCH, EPOCHS, RATE = 512, 12, 0.03
"""With more epochs, it learns the deals that it has seen by heart."""


class Watched:
    """A player whose moves about money are noted."""

    def __init__(self, player: Policy, seats: int) -> None:
        self._player, self._seats = player, seats
        self._inputs: list[np.ndarray] = []
        self._steps: list[np.ndarray] = []

    def __call__(self, seen: RoundView, seed: int) -> Action:
        action = self._player(seen, seed)
        if seen.ask in ABOUT_MONEY and action.move is not Move.DECLARE and not has_bought(seen):
            inputs, steps = sight_of(seen)
            steps["choice"] = min(move_of(seen, action), MOVES - 1)
            self._inputs.append(inputs)
            self._steps.append(steps)
        return action

    def likeness(self, rng: np.random.Generator) -> Opponent:
        network = _fitted(
            untrained(self._seats, HIDDEN, rng),
            np.concatenate(self._inputs),
            np.concatenate(self._steps, dtype=STEP),
            rng,
        )
        return lambda inputs, steps, _: chances_by(network, inputs, steps)


def _fitted(network: Network, inputs: np.ndarray, steps: np.ndarray, rng: np.random.Generator) -> Network:
    updates = 1 + EPOCHS * len(steps) // BATCH
    for update in range(updates):
        some = rng.integers(len(steps), size=BATCH)
        thoughts = network.activations(inputs[some, :-SECRETS])
        made = np.eye(MOVES)[steps["choice"][some]]
        slopes = as_outputs(made - softmax(thoughts[-1], steps[some]), steps[some])
        network.climb(thoughts, slopes, RATE * (1 - update / updates))
    return network
