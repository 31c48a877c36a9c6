"""Many games of the model played side by side, with a record of every decision."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numba import njit

from benchmarks.solving import model
from benchmarks.solving.deals import Deals
from benchmarks.solving.network import Network
from engine.computer.holdings import ODDS, PROMISE, STANDING
from engine.computer.situation import (
    BUY,
    CHOICES,
    QUESTIONS,
    SMALLEST,
    describe,
    input_size,
    is_open,
    size_of,
)
from engine.rules import MAX_PLAYERS, STAKES_IN_LIMIT, Rules

SECRETS = 8
"""How many inputs tell of the hidden cards. They come after a player's own, for the critic alone."""
OTHER_TERMS_SHARE = 0.15
SHORT_PURSES_SHARE = 0.15


def step_among(choices: int) -> np.dtype:
    """The record of one decision."""
    fields = [
        ("game", "i8"),
        ("seat", "i8"),
        ("question", "i8"),
        ("open", "u1", choices),
        ("choice", "i8"),
        # What the seat went on to win from here, in the game's unit.
        ("won", "f4"),
    ]
    return np.dtype(fields, align=True)


STEP = step_among(CHOICES)

Chooser = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From inputs and their steps, the chance of each choice."""


class Played(NamedTuple):
    inputs: np.ndarray
    steps: np.ndarray
    """In the order that they were played."""
    seats: np.ndarray


def usual_tables(count: int, seats: int, rules: Rules) -> tuple[np.ndarray, np.ndarray]:
    """Games and their seats, ready to be dealt."""
    games, places = np.zeros(count, model.GAME), np.zeros((count, MAX_PLAYERS), model.SEAT)
    games["seats"], games["stake"], games["limit"] = seats, rules.stake, rules.limit
    games["quick"], games["all_at_once"] = rules.quick, rules.all_at_once
    places["purse"] = places["brought"] = rules.purse
    return games, places


def varied_tables(
    count: int, deals: Deals, quick: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Mostly Brisk and Classic on the usual terms, and some of everything else. `quick` is Brisk's share."""
    games, seats = usual_tables(count, 0, Rules())
    games["seats"] = rng.choice(len(deals.counts), count, p=deals.counts / deals.counts.sum())
    games["quick"] = rng.random(count) < quick
    games["all_at_once"] = games["quick"] ^ (rng.random(count) < 0.1)
    other = rng.random(count) < OTHER_TERMS_SHARE
    stakes = rng.choice([1, 5, 10, 100], count)
    limits = np.ceil(stakes * STAKES_IN_LIMIT * 2 ** rng.triangular(-4, 0, 5, count))
    games["stake"][other], games["limit"][other] = stakes[other], limits[other]
    short = rng.random((count, 1)) < SHORT_PURSES_SHARE
    purses = np.where(short, 2 ** rng.triangular(0, 5, 6.5, seats.shape), Rules().purse / Rules().stake)
    seats["purse"] = seats["brought"] = purses * games["stake"][:, None]
    return games, seats


def play(
    tables: tuple[np.ndarray, np.ndarray],
    deals: Deals,
    chooser: Chooser,
    odd: float,
    rng: np.random.Generator,
) -> Played:
    """`odd` is the share of pushes that stray towards the next size, so that every amount is met."""
    games, seats = tables
    width = input_size(deals.most_seats - 1) + SECRETS
    all_inputs, all_steps = [], []
    live = begin(games, seats, deals, rng)
    while len(live):
        inputs, steps = np.zeros((len(live), width), "f4"), np.zeros(len(live), STEP)
        _observe_each(games, seats, deals.hands, live, inputs, steps)
        live = _act(games, seats, deals, steps, chooser(inputs, steps), odd, rng)
        all_inputs.append(inputs)
        all_steps.append(steps)
    steps = np.concatenate(all_steps, dtype=STEP)
    settle(games, seats, steps)
    return Played(np.concatenate(all_inputs), steps, seats)


@njit
def asked(outputs, steps):
    """A network has outputs for every question. These are the ones for each step's own."""
    by_question = outputs.reshape(len(steps), QUESTIONS, -1)
    found = np.empty((len(steps), by_question.shape[2]), np.float32)
    for row in range(len(steps)):
        for choice in range(len(steps[row].open)):
            found[row, choice] = by_question[row, steps[row].question, choice]
    return found


def as_outputs(slopes: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """The reverse of `asked`: each step's slopes at its own question's outputs, and 0 at the others."""
    by_question = np.zeros((len(steps), QUESTIONS, slopes.shape[1]), "f4")
    by_question[np.arange(len(steps)), steps["question"]] = slopes
    return by_question.reshape(len(steps), -1)


@njit(fastmath=True)
def softmax(outputs, steps):
    """The chance of each choice, which is 0 unless it is open."""
    chances = asked(outputs, steps)
    for row in range(len(steps)):
        top, total, choices = np.float32(-1e30), np.float32(0), len(steps[row].open)
        for choice in range(choices):
            if steps[row].open[choice]:
                top = max(top, chances[row, choice])
        for choice in range(choices):
            chances[row, choice] = (
                np.exp(max(chances[row, choice] - top, -30)) if steps[row].open[choice] else 0
            )
            total += chances[row, choice]
        for choice in range(choices):
            chances[row, choice] /= total
    return chances


def chances_by(policy: Network, inputs: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """A policy is never given the secrets."""
    return softmax(policy.activations(inputs[:, :-SECRETS])[-1], steps)


@njit
def _unit(game):
    """One Stake at the usual limit. Money is counted in this, or high limits would drown out the rest."""
    return (game.stake * min(game.limit, 64 * game.stake) / STAKES_IN_LIMIT) ** 0.5


@njit
def begin(games, seats, deals, rng):
    for number in range(len(games)):
        _deal(games[number], seats[number, : games[number].seats], deals, rng)
    return np.array([number for number in range(len(games)) if games[number].phase != model.OVER], np.int64)


@njit
def _deal(game, seats, deals, rng):
    first = deals.first[len(seats)] + len(seats) * int(rng.random() * deals.counts[len(seats)])
    model.begin(game, seats, deals.hands, first)


@njit
def _observe_each(games, all_seats, hands, live, inputs, steps):
    for row, number in enumerate(live):
        game = games[number]
        observe(game, all_seats[number, : game.seats], hands, inputs[row], steps[row])
        steps[row].game = number
        mark_choices(game, steps[row])


@njit
def mark_choices(game, step):
    for choice in range(CHOICES):
        step.open[choice] = is_open(game, choice)


@njit
def observe(game, seats, hands, inputs, step):
    """The inputs of the seat on turn, with the secrets last, and the start of its step."""
    seat = seats[game.turn]
    hand = hands[seat.hand]
    describe(game, seats, hand.late if seat.whole else hand.early, inputs)
    _tell_secrets(game, seats, hands, inputs[-SECRETS:])
    step.seat, step.question, step.won = game.turn, game.question, -(seat.purse + seat.beside)


@njit
def _tell_secrets(game, seats, hands, secrets):
    """Whether the player would win, what that is worth, and the best that the rivals hold or seem to."""
    wins = 1.0 if model.best_hand(game, seats, hands, -1) == game.turn else -1.0
    secrets[0] = wins
    secrets[1] = wins * min(game.pot / _unit(game) / 10, 10)
    secrets[2] = wins * min(game.price / _unit(game) / 4, 10)
    secrets[3] = 4 * (hands[seats[game.turn].hand].standing - 0.5)
    secrets[4:] = -3
    for place, seat in enumerate(seats):
        if place != game.turn and not seat.folded:
            hand = hands[seat.hand]
            secrets[4] = max(secrets[4], 4 * (hand.standing - 0.5))
            secrets[5] = max(secrets[5], hand.early[PROMISE])
            secrets[6] = max(secrets[6], hand.late[STANDING])
            secrets[7] = max(secrets[7], hand.late[ODDS])


@njit
def _act(games, all_seats, deals, steps, chances, odd, rng):
    """Returns the games that go on."""
    for row, step in enumerate(steps):
        game = games[step.game]
        pick(step, chances[row], rng)
        amount = size_of(game, step.choice)
        if amount and game.question != BUY and rng.random() < odd:
            amount = _strayed(game, step.choice, rng)
        move(game, all_seats[step.game, : game.seats], deals, step.choice, amount, rng)
    return np.array([step.game for step in steps if games[step.game].phase != model.OVER], np.int64)


@njit
def pick(step, chances, rng):
    left = rng.random()
    for choice, chance in enumerate(chances):
        if chance and left >= 0:
            left, step.choice = left - chance, choice


@njit
def _strayed(game, choice, rng):
    """An amount between this size and one next to it, most often near this one."""
    if rng.random() < 0.5:
        towards = size_of(game, max(SMALLEST, choice - 1))
    else:
        towards = game.most if choice == CHOICES - 1 else size_of(game, choice + 1)
    size = size_of(game, choice)
    return round(size + (towards - size) * (1 - rng.random() ** 0.5))


@njit
def move(game, seats, deals, choice, amount, rng):
    """A dead round's Pot is played for once more, and then refunded."""
    model.answer(game, seats, deals.hands, choice, amount)
    if game.phase != model.DEAD:
        return
    if game.carried:
        for seat in seats:
            seat.purse = seat.brought
        game.phase = model.OVER
    else:
        game.carried = game.pot
        _deal(game, seats, deals, rng)


@njit
def settle(games, seats, steps):
    for step in steps:
        step.won = (step.won + seats[step.game, step.seat].purse) / _unit(games[step.game])
