"""Games of the model between the learner, in one seat, and an opponent in all the others."""

from collections.abc import Callable

import numpy as np
from numba import njit

from benchmarks.response.sight import DETAILS, MOVES, STEP, amount_of, detail, mark_open, width
from benchmarks.solving import model, playing
from benchmarks.solving.deals import Deals
from benchmarks.solving.network import Network
from benchmarks.solving.playing import SECRETS, Chooser, Played, softmax, usual_tables
from engine.computer import tables
from engine.computer.gauge import OPENING
from engine.computer.situation import BID, CHOICES, SMALLEST, bid_limit, size_of
from engine.computer.solved import RAREST, network_for
from engine.rules import Rules

Opponent = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""From inputs, their steps and their games, the chance of each move."""


def duel(
    count: int, rules: Rules, deals: Deals, learner: Chooser, opponent: Opponent, rng: np.random.Generator
) -> Played:
    """The learner's steps. Its seat is the game's number, counted round the table."""
    games, seats = usual_tables(count, deals.most_seats, rules)
    playing.begin(games, seats, deals, rng)
    own_seats, all_inputs, all_steps = np.arange(count) % deals.most_seats, [], []
    while (live := games["phase"] != model.OVER).any():
        theirs = np.flatnonzero(live & (games["turn"] != own_seats))
        which = theirs if len(theirs) else np.flatnonzero(live)
        inputs, steps = observed(games, seats, deals.hands, which)
        if len(theirs):
            _act(games, seats, deals, steps, opponent(inputs, steps, games[which]), rng)
        else:
            _act(games, seats, deals, steps, learner(inputs, steps), rng)
            all_inputs.append(inputs)
            all_steps.append(steps)
    steps = np.concatenate(all_steps, dtype=STEP)
    playing.settle(games, seats, steps)
    return Played(np.concatenate(all_inputs), steps, seats[np.arange(count), own_seats])


def observed(
    games: np.ndarray, seats: np.ndarray, hands: np.ndarray, which: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The inputs and steps of the seats on turn in some of the games."""
    inputs, steps = np.zeros((len(which), width(games["seats"][0])), "f4"), np.zeros(len(which), STEP)
    _observe(games, seats, hands, which, inputs, steps)
    return inputs, steps


def quill(seats: int) -> Opponent:
    """Exactly as it plays at a table, from the network that ships."""
    network = Network.of(tables.network(network_for(seats)))

    def chances(inputs: np.ndarray, steps: np.ndarray, games: np.ndarray) -> np.ndarray:
        own_steps = np.zeros(len(steps), playing.STEP)
        _limit_choices(games, own_steps)
        shares = softmax(network.activations(inputs[:, : -DETAILS - SECRETS])[-1], own_steps)
        shares[shares < RAREST] = 0
        return _as_moves(games, shares / shares.sum(axis=1, keepdims=True))

    return chances


@njit
def _limit_choices(games, steps):
    for row, game in enumerate(games):
        if game.question == BID:
            game.most = bid_limit(game.limit, game.least, game.most)
        steps[row].question = game.question
        playing.mark_choices(game, steps[row])


@njit
def _as_moves(games, shares):
    chances = np.zeros((len(games), MOVES), np.float32)
    for row, game in enumerate(games):
        for choice in range(CHOICES):
            if shares[row, choice]:
                above_least = size_of(game, choice) - game.least if choice >= SMALLEST else 0
                chances[row, min(choice, SMALLEST) + above_least] = shares[row, choice]
    return chances


@njit
def _observe(games, all_seats, hands, which, inputs, steps):
    for row, number in enumerate(which):
        game = games[number]
        seats = all_seats[number, : game.seats]
        playing.observe(game, seats, hands, inputs[row], steps[row])
        steps[row].game = number
        mark_open(game, steps[row])
        _detail(game, seats, hands, inputs[row, -DETAILS - SECRETS : -SECRETS])


@njit
def _detail(game, seats, hands, inputs):
    face_up = [np.int8(0)][:0]
    for place, seat in enumerate(seats):
        # A Dealer's second cards are face down, and so have no look.
        if place != game.turn and seat.look[0]:
            face_up.extend(hands[seat.hand].ranks[OPENING + seat.bought :])
    hand = hands[seats[game.turn].hand]
    if seats[game.turn].whole:
        detail(game, hand.late, hand.ranks, face_up, inputs)
    else:
        detail(game, hand.early, hand.ranks[:OPENING], face_up, inputs)


@njit
def _act(games, all_seats, deals, steps, chances, rng):
    for row, step in enumerate(steps):
        game = games[step.game]
        playing.pick(step, chances[row], rng)
        amount = amount_of(game, step.choice)
        playing.move(game, all_seats[step.game, : game.seats], deals, step.choice, amount, rng)
