"""A small neural network in NumPy, and how it learns."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from engine.computer.tables import NetworkLayer

MOMENTUM = 0.9


class Network:
    """Each layer is a matrix whose last row is its biases. All but the last are followed by a ReLU."""

    def __init__(self, layers: list[np.ndarray]) -> None:
        self.layers = layers
        self._momenta = [np.zeros_like(layer) for layer in layers]

    @staticmethod
    def untrained(sizes: list[int], rng: np.random.Generator) -> "Network":
        layers = [rng.standard_normal((ins + 1, outs), "f4") / ins**0.5 for ins, outs in pairwise(sizes)]
        layers[-1][:] = 0
        return Network(layers)

    @staticmethod
    def of(shipped: Sequence[NetworkLayer]) -> "Network":
        return Network(
            [np.frombuffer(one.weights, "<f2").astype("f4").reshape(-1, one.width) for one in shipped]
        )

    @property
    def sizes(self) -> list[int]:
        return [len(self.layers[0]) - 1, *(layer.shape[1] for layer in self.layers)]

    def copy(self) -> "Network":
        return Network([layer.copy() for layer in self.layers])

    def activations(self, inputs: np.ndarray) -> list[np.ndarray]:
        """From the inputs to the outputs, a row for each case."""
        found = [inputs]
        for layer in self.layers:
            sums = found[-1] @ layer[:-1]
            sums += layer[-1]
            found.append(sums if layer is self.layers[-1] else sums.clip(0, np.inf, out=sums))
        return found

    def climb(self, activations: list[np.ndarray], slopes: np.ndarray, rate: float) -> None:
        """One step uphill, given the slope at each output."""
        for depth in reversed(range(len(self.layers))):
            layer, momentum, inputs = self.layers[depth], self._momenta[depth], activations[depth]
            gradient = np.vstack([inputs.T @ slopes, np.ones(len(slopes), "f4") @ slopes])
            if depth:
                slopes = slopes @ layer[:-1].T
                slopes *= inputs > 0
            momentum *= MOMENTUM
            momentum += gradient
            layer += rate * _evened(gradient + MOMENTUM * momentum)

    def follow(self, other: "Network", share: float) -> None:
        for mine, theirs in zip(self.layers, other.layers, strict=True):
            mine += share * (theirs - mine)

    def shipped(self) -> list[NetworkLayer]:
        return [NetworkLayer(layer.shape[1], layer.astype("<f2").tobytes()) for layer in self.layers]


def _evened(step: np.ndarray) -> np.ndarray:
    """The step with its singular values brought near 1, so that rare situations are learnt as fast as common.

    This is the Newton-Schulz iteration of the Muon optimiser, with its coefficients.
    """
    if step.shape[0] > step.shape[1]:
        return _evened(step.T).T
    step = step / (np.linalg.norm(step) + np.float32(1e-12))
    for _ in range(5):
        square = step @ step.T
        step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
    return step
