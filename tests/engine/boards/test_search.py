"""The search alone, on small games that are written out as graphs."""

from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

import pytest

from engine.boards.battle import MOVE_LIMIT, Battle
from engine.boards.computer.search import search
from engine.boards.computer.tactics import RESTARTS, WIN, Budget, Tactics


@dataclass
class Graph(Tactics):
    """States are numbers, and the first player moves from the even ones."""

    quiet: dict
    values: dict = field(default_factory=dict)
    """For the first player."""
    loud: dict = field(default_factory=dict)
    checks: frozenset = frozenset()
    full_width = 100

    def state(self, position):
        return position.state

    def text(self, state, move):
        return str(self.after(state, move))

    def captures(self, state, gain):
        return [2 * to + 2 | RESTARTS for to in self.loud.get(state, ())]

    def quiet_moves(self, state, depth):
        return [2 * to + 2 for to in self.quiet.get(state, ())]

    def after(self, state, move):
        return move // 2 - 1

    def evaluate(self, state):
        return self.values.get(state, 0) * (-1 if state % 2 else 1)

    def in_check(self, state):
        return state in self.checks


@dataclass
class At:
    state: int
    quiet: int


def best(graph, depth, past=(0,), quiet=0):
    battle = Battle(None, frozenset(), tuple(At(state, quiet + at) for at, state in enumerate(past)))
    found = search(graph, battle, Budget(100_000, depth, noise=0), 0)
    return graph.after(past[-1], found.move), found.value


def minimax(graph, state, depth):
    loud = graph.loud.get(state, [])
    if depth <= 0:
        return max([graph.evaluate(state), *(-minimax(graph, to, 0) for to in loud)])
    return max(-minimax(graph, to, depth - 1) for to in graph.quiet[state] + loud)


@pytest.mark.parametrize("depth", range(1, 6))
def test_the_search_agrees_with_plain_minimax(depth):
    for seed in range(12):
        rng = Random(seed)
        # Few states to a ply, so that lines often meet.
        plies = [range(101 * ply, 101 * ply + 16, 2) for ply in range(9)]
        graph = Graph({}, {state: rng.randint(-30, 30) for ply in plies for state in ply})
        for ply, following in pairwise(plies):
            for state in ply:
                ends, captures = rng.sample(following, 4), rng.randint(0, 2)
                graph.loud[state], graph.quiet[state] = ends[:captures], ends[captures:]
        state, value = best(graph, depth)
        assert value == minimax(graph, 0, depth) == -minimax(graph, state, depth - 1)


def test_the_nearest_win_is_taken_and_a_loss_is_put_off():
    slow_or_quick = Graph({0: [1, 5], 1: [2], 2: [3]}, checks={3, 5})
    assert best(slow_or_quick, 5) == (5, WIN - 1)
    quick_or_slow = Graph({0: [1, 3], 1: [2], 3: [4], 4: [5], 5: [6]}, checks={2, 6})
    assert best(quick_or_slow, 5) == (3, 4 - WIN)


def circle(value, other):
    """0, 1, 2, 3 and round again, or off by 5."""
    values = dict.fromkeys(range(4), value) | dict.fromkeys((5, 6), other)
    return Graph({0: [1, 5], 1: [2], 2: [3], 3: [0], 5: [6]}, values)


def test_a_side_that_is_ahead_avoids_a_third_appearance():
    assert best(circle(90, 50), 1, past=(1, 2, 3, 0)) == (1, 90)
    assert best(circle(90, 50), 1, past=(1, 2, 3, 0) * 2) == (5, 50)


def test_a_side_that_is_ahead_does_not_offer_one_even_if_it_looks_no_further():
    assert best(circle(90, 50), 1, past=(2, 3, 0, 1, 2, 3, 0)) == (5, 50)


def test_a_side_that_is_behind_takes_a_third_appearance():
    assert best(circle(-90, -50), 1, past=(1, 2, 3, 0)) == (5, -50)
    assert best(circle(-90, -50), 1, past=(1, 2, 3, 0) * 2) == (1, 0)


def test_a_side_that_is_ahead_makes_progress_before_the_move_limit():
    graph = Graph({0: [1]}, {1: 90, 3: 50}, loud={0: [3]})
    assert best(graph, 1, quiet=MOVE_LIMIT - 2) == (1, 90)
    assert best(graph, 1, quiet=MOVE_LIMIT - 1) == (3, 50)


def test_a_mate_with_the_last_move_allowed_is_a_win():
    assert best(Graph({0: [1, 3], 1: [2]}, checks={1, 3}), 1, quiet=MOVE_LIMIT - 1) == (3, WIN - 1)
