"""A question about money, as the numbers that the network is given and the moves that it picks from.

Training compiles these functions with Numba and runs them on its own records, so it and the bot cannot
disagree. They must keep to plain arithmetic, loops and tuples of one type.
"""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field
from math import log

from engine.computer.holdings import HOLDING_SIZE, LOOK_SIZE
from engine.money import Cents
from engine.rules import MAX_SWAP, STAKES_IN_LIMIT

QUESTIONS = 8
BET, ANSWER, RAISES, BID, BUY, EXTRA, EXTRAS, OFFER = range(QUESTIONS)

MOMENTS = 6
"""The three parts of the first betting, the second deal, and the two parts of the second betting."""
SECOND_DEAL = 3

CHOICES = 7
"""Giving up, staying, and five sizes of push: a bet, raise, extra bet, bid or purchase."""
GIVE_UP, STAY, SMALLEST = range(3)
_PARTS_OF_A_FULL_BET = (0.0, 0.25, 0.5, 1.0, 4.0)

RIVALS_TOLD_APART = 3
"""The last place holds all who are left over, added together."""
_TABLE_SIZE = QUESTIONS + MOMENTS + 14
_PLAYER_SIZE = MAX_SWAP + 1 + 2 * MOMENTS + LOOK_SIZE + 10


@dataclass
class Situation:
    stake: Cents
    limit: Cents
    quick: bool
    all_at_once: bool
    carried: Cents
    pot: Cents
    beside: Cents
    moment: int
    question: int
    turn: int
    dealer: int
    """Like `turn`, a place among the players, who are listed in the order that they sit."""
    price: Cents
    """Of staying."""
    least: int
    most: int
    """The range of a push, in cents or in cards."""


@dataclass
class PublicSeat:
    """What everyone knows of a seat."""

    purse: Cents
    paid: Cents
    beside: Cents
    folded: bool
    look: Sequence[float]
    showed_wild: bool
    """Whether they have declared the Archchancellor and found him wild."""
    swapped: int = 0
    bought: int = 0
    passed: bool = False
    """Whether they have turned down the Dealership."""
    pushes: MutableSequence[Cents] = field(default_factory=lambda: [0] * MOMENTS)
    """Their bet, raise or extra bet at each moment."""


def input_size(rivals: int) -> int:
    return _TABLE_SIZE + HOLDING_SIZE + _PLAYER_SIZE * (1 + min(rivals, RIVALS_TOLD_APART))


def full_bet(spot: Situation) -> Cents:
    """The limit, unless a table has set that far above the Pot."""
    return min(spot.limit, max(STAKES_IN_LIMIT * spot.stake, spot.pot))


def bid_limit(limit: Cents, least: Cents, most: Cents) -> Cents:
    """Training has leaps past the limit so as to learn to meet them, but too few to learn to make them."""
    return min(most, max(least, limit))


def size_of(spot: Situation, choice: int) -> int:
    step = choice - SMALLEST
    if step < 0:
        return 0
    wanted = step + 1 if spot.question == BUY else int(full_bet(spot) * _PARTS_OF_A_FULL_BET[step] + 0.5)
    return min(spot.most, max(spot.least, wanted))


def is_open(spot: Situation, choice: int) -> bool:
    """Of sizes that come to the same, only the first is. Nobody folds when staying is free."""
    if choice == GIVE_UP:
        return spot.price > 0 or spot.question == BID or spot.question == OFFER
    if choice == STAY:
        return spot.question != BID
    return spot.most > 0 and (choice == SMALLEST or size_of(spot, choice) > size_of(spot, choice - 1))


def describe(
    spot: Situation, players: Sequence[PublicSeat], holding: Sequence[float], inputs: MutableSequence[float]
) -> None:
    """Fill the inputs, which begin as zeros: the table, the own hand and seat, and then the rivals."""
    rivals, at = 0, _TABLE_SIZE + HOLDING_SIZE
    _describe_player(spot, players, spot.turn, inputs, at, 1.0)
    for place in range(len(players)):
        if _is_rival(spot, players, place):
            rivals += 1
            rank = min(_rank(spot, players, place), RIVALS_TOLD_APART - 1)
            weight = 0.5 if rank == RIVALS_TOLD_APART - 1 else 1.0
            _describe_player(spot, players, place, inputs, at + _PLAYER_SIZE * (1 + rank), weight)
    _describe_table(spot, len(players), rivals, inputs)
    _add(inputs, _TABLE_SIZE, holding, 1.0)


def _describe_table(spot: Situation, seats: int, rivals: int, inputs: MutableSequence[float]) -> None:
    inputs[spot.question] = inputs[QUESTIONS + spot.moment] = 1.0
    full = full_bet(spot)
    facts = (
        1.0 * spot.quick,
        1.0 * spot.all_at_once,
        1.0 * (spot.carried > 0),
        2 - 2 / rivals,
        (seats - 2) / 4,
        log(min(spot.limit / spot.stake, 64) / STAKES_IN_LIMIT) / 2,
        log(max(spot.pot / spot.stake, 1) / STAKES_IN_LIMIT),
        3 * full / (full + spot.pot) - 1.5,
        1.0 * (spot.price > 0),
        5 * spot.price / max(1, spot.price + spot.pot + spot.beside),
        _squashed(spot, spot.price),
        _squashed(spot, spot.beside),
        _squashed(spot, spot.least) if spot.question == BID else 0.0,
        0.0 if spot.question == BUY else min(spot.most / full, 1.0),
    )
    _add(inputs, QUESTIONS + MOMENTS, facts, 1.0)


def _describe_player(
    spot: Situation,
    players: Sequence[PublicSeat],
    place: int,
    inputs: MutableSequence[float],
    at: int,
    weight: float,
) -> None:
    player = players[place]
    inputs[at + player.swapped] += weight
    at += MAX_SWAP + 1
    for moment in range(MOMENTS):
        push = player.pushes[moment]
        at = _add(inputs, at, (0.5 * (push > 0), _squashed(spot, push)), weight)
    facts = (
        1.0 * (place == spot.dealer),
        1.0 * (_order(spot, players, place) > _order(spot, players, spot.turn)),
        1.0 * player.passed,
        1.0 * player.showed_wild,
        1.0 * (player.bought > 0),
        player.bought / 3,
        2 * player.paid / max(1, spot.pot) - 2 / len(players),
        _squashed(spot, player.beside),
        1.0 * (player.purse == 0),
        max(0.0, 1 - player.purse / (5 * full_bet(spot))),
    )
    _add(inputs, _add(inputs, at, facts, weight), player.look, weight)


def _is_rival(spot: Situation, players: Sequence[PublicSeat], place: int) -> bool:
    return place != spot.turn and not players[place].folded


def _order(spot: Situation, players: Sequence[PublicSeat], place: int) -> int:
    """From the Elder round to the Dealer."""
    return (place - spot.dealer - 1) % len(players)


def _rank(spot: Situation, players: Sequence[PublicSeat], place: int) -> int:
    """How many rivals matter more than this one."""
    rank = 0
    for other in range(len(players)):
        if other != place and _is_rival(spot, players, other):
            rank += _threat(spot, players, other) > _threat(spot, players, place)
    return rank


def _threat(spot: Situation, players: Sequence[PublicSeat], place: int) -> tuple[bool, float, int]:
    """The Dealer comes first, and then whoever has pushed most or shows the best cards."""
    pushed = 0
    for push in players[place].pushes:
        pushed += push
    shown = players[place].look[1]
    return place == spot.dealer, _squashed(spot, pushed) + shown, _order(spot, players, place)


def _squashed(spot: Situation, amount: Cents) -> float:
    """1 for a bet of the usual limit, and under 3 for any."""
    return 3 * amount / (amount + 2 * min(spot.limit, STAKES_IN_LIMIT * spot.stake))


def _add(inputs: MutableSequence[float], at: int, numbers: Sequence[float], weight: float) -> int:
    for step in range(len(numbers)):
        inputs[at + step] += weight * numbers[step]
    return at + len(numbers)
