"""Choosing a computer's move."""

from engine.advice import helpful_answer
from engine.round.actions import Action
from engine.round.view import RoundView


def choose(view: RoundView, seed: int) -> Action:
    return helpful_answer(view)


def choose_quickly(view: RoundView, seed: int) -> Action:
    return helpful_answer(view)
