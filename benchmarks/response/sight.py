"""What the learner sees and may do, which is the same in the model and at a real table."""

from dataclasses import replace

import numpy as np
from numba.extending import register_jitable

from benchmarks.solving.deals import ranks_of
from benchmarks.solving.network import Network
from benchmarks.solving.playing import SECRETS, step_among
from engine.cards import RANKS
from engine.computer.holdings import PROMISE, STANDING
from engine.computer.situation import BID, GIVE_UP, QUESTIONS, SMALLEST, STAY, Situation, input_size, is_open
from engine.computer.solved import action_for, holding_of, inputs_of, situation_of
from engine.round.actions import GIVING_UP, Action, Move
from engine.round.view import RoundView, decision_of, own
from engine.rules import MAX_PLAYERS, Rules

MOVES = SMALLEST + Rules().limit
"""Giving up, staying, and a push of each amount from the least."""
STEP = step_among(MOVES)

_RAMPS = 12
_PRICES = (1, 2, 4, 5, 8, 10, 14, 19)
DETAILS = 2 * _RAMPS + len(_PRICES) + 2 * len(RANKS)
"""How many inputs come after a sharp player's."""


def width(seats: int) -> int:
    """With the critic's secrets, which come last."""
    return input_size(1 if seats == 2 else MAX_PLAYERS - 1) + DETAILS + SECRETS


def untrained(seats: int, hidden: tuple[int, ...], rng: np.random.Generator) -> Network:
    return Network.untrained([width(seats) - SECRETS, *hidden, QUESTIONS * MOVES], rng)


@register_jitable
def detail(spot, holding, own_ranks, ranks_face_up, inputs):
    """Strength and price in fine steps, since good play changes sharply at some, and the cards' ranks."""
    for ramp in range(_RAMPS):
        middle = 4 * (ramp + 0.5) / _RAMPS - 2
        for at, strength in ((ramp, holding[PROMISE]), (_RAMPS + ramp, holding[STANDING])):
            inputs[at] = min(0.5, max(-0.5, (strength - middle) * _RAMPS / 4)) if strength else 0.0
    at = 2 * _RAMPS
    for price in _PRICES:
        inputs[at], at = 0.5 * (spot.price > price), at + 1
    for rank in own_ranks:
        inputs[at + rank] += 0.25
    for rank in ranks_face_up:
        inputs[at + len(RANKS) + rank] += 0.25


@register_jitable
def amount_of(spot, move):
    return spot.least + move - SMALLEST if move >= SMALLEST else 0


@register_jitable
def mark_open(spot, step):
    for move in range(MOVES):
        step["open"][move] = is_open(spot, move) if move < SMALLEST else amount_of(spot, move) <= spot.most


def sight_of(view: RoundView) -> tuple[np.ndarray, np.ndarray]:
    """One row of inputs, whose secrets are blank, and its step."""
    spot, me = _situation(view), own(view)
    inputs, steps = np.zeros((1, width(len(view.seats))), "f4"), np.zeros(1, STEP)
    face_up = sum((seat.dealt_up for seat in view.seats if seat.player != me.player), ())
    sharp, details, _ = np.split(inputs[0], [-DETAILS - SECRETS, -SECRETS])
    held = holding_of(view)
    sharp[:] = inputs_of(view, held)
    detail(spot, held, ranks_of(me.hand), ranks_of(face_up), details)
    steps["question"] = spot.question
    mark_open(spot, steps[0])
    return inputs, steps


def action_of(view: RoundView, move: int) -> Action:
    return action_for(view, move, amount_of(_situation(view), move))


def move_of(view: RoundView, action: Action) -> int:
    if action.move in GIVING_UP:
        return GIVE_UP
    size = action.amount + action.count
    return SMALLEST + size - _situation(view).least if size else STAY


def _situation(view: RoundView) -> Situation:
    """Unlike a sharp player, the learner may bid past the limit."""
    spot = situation_of(view)
    return replace(spot, most=decision_of(view).option(Move.BID).amounts[1]) if spot.question == BID else spot
