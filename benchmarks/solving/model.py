"""The money side of a round, compiled: far faster than the engine, and tested against it.

A game is a record with every field of a `Situation`, and its seats have every field of a `Player`.
"""

import inspect

import numpy as np
from numba import njit
from numba.extending import register_jitable

from engine.computer import situation
from engine.computer.holdings import LOOK_SIZE
from engine.computer.situation import (
    ANSWER,
    BET,
    BID,
    BUY,
    EXTRA,
    EXTRAS,
    GIVE_UP,
    MOMENTS,
    OFFER,
    RAISES,
    SECOND_DEAL,
)

for _, function in inspect.getmembers(situation, inspect.isfunction):
    if function.__module__ == situation.__name__:
        register_jitable(function)

BETTING, AUCTION, DEALING, PASSING, DEAD, OVER = range(6)
NOBODY = UNANSWERED = -1
_PART_WITHOUT_RAISES = 2


def _record(numbers: str, flags: str, *others: tuple) -> np.dtype:
    fields = [*((name, "i8") for name in numbers.split()), *((name, "?") for name in flags.split()), *others]
    return np.dtype(fields, align=True)


GAME = _record(
    "stake limit carried pot beside moment question turn dealer price least most phase bet seats",
    "quick all_at_once",
)
SEAT = _record(
    "purse paid beside swapped bought brought hand answer",
    "folded passed showed_wild done whole",
    ("pushes", "i8", MOMENTS),
    ("look", "f4", LOOK_SIZE),
)


@njit
def begin(game, seats, hands, first):
    """Deal the hands from `first` on, and play up to the first question. A carried Pot is the ante."""
    game.moment, game.pot, game.beside = 0, game.carried, 0
    for step in range(len(seats)):
        seat = seats[(game.dealer + step) % len(seats)]
        seat.hand, seat.swapped = first + step, hands[first + step].swapped
        seat.paid = seat.beside = seat.bought = 0
        seat.folded = seat.passed = seat.showed_wild = seat.whole = False
        seat.pushes[:] = 0
        seat.look[:] = 0
        _pay(game, seat, 0 if game.carried else game.stake)
    _enter(game, seats, BETTING)
    _proceed(game, seats, hands)


@njit
def answer(game, seats, hands, choice, amount):
    """Play the choice of the seat on turn, with the size of its push, and go on to the next question."""
    seat, question = seats[game.turn], game.question
    if question in (BUY, EXTRA):
        seat.answer = amount
    elif question == BET:
        game.bet = seat.pushes[game.moment] = amount
        _pay(game, seat, amount)
    elif choice == GIVE_UP:
        _give_up(game, seats)
    elif question == BID:
        _put_beside(game, seat, amount)
    elif question == ANSWER:
        _pay(game, seat, game.price)
        _put_beside(game, seat, amount)
        seat.pushes[game.moment], seat.done = amount, True
    else:
        _pay(game, seat, game.price)
        _take_the_dealership(game, seats, game.turn)
    _proceed(game, seats, hands)


@njit
def best_hand(game, seats, hands, above):
    """The best hand still in, of those whose claim on the Pot is more than `above`."""
    fool = 0
    for seat in seats:
        fool |= hands[seat.hand].declares_fool and not seat.folded
    best, strongest = NOBODY, -1
    for step in range(len(seats)):
        place = (game.dealer + step) % len(seats)
        strength = hands[seats[place].hand].strength[fool]
        if not seats[place].folded and strength > strongest and _claim(game, seats, place) > above:
            best, strongest = place, strength
    return best


@njit
def _give_up(game, seats):
    seat = seats[game.turn]
    seat.done = True
    if game.question == ANSWER or game.question == RAISES:
        seat.folded = True
    else:
        seat.passed = True
    if game.question == RAISES:
        _return_beside(game, seats)
        _enter(game, seats, AUCTION)


@njit
def _proceed(game, seats, hands):
    game.turn = NOBODY
    while game.turn == NOBODY and game.phase < DEAD:
        still_in = 0
        for seat in seats:
            still_in += not seat.folded
        if still_in == 1 or game.moment == MOMENTS:
            _award(game, seats, hands)
        elif game.phase == BETTING:
            _betting(game, seats)
        elif game.phase == AUCTION:
            _auction(game, seats)
        elif game.phase == DEALING:
            _second_deal(game, seats, hands)
        else:
            _passing(game, seats)
    if game.turn != NOBODY and game.moment >= (0 if game.quick else SECOND_DEAL - 1):
        seats[game.turn].showed_wild = hands[seats[game.turn].hand].shows_wild


@njit
def _betting(game, seats):
    dealer, place = seats[game.dealer], _next_to_play(game, seats, 1)
    if game.bet == UNANSWERED:
        if place != NOBODY and dealer.purse:
            return _ask(game, BET, game.dealer, 0, min(game.limit, dealer.purse))
    elif place != NOBODY:
        price = min(game.bet, seats[place].purse)
        room = 0 if game.moment == _PART_WITHOUT_RAISES else _room(game, seats, seats[place].purse - price)
        return _ask(game, ANSWER, place, price, room)
    elif game.beside:
        return _ask(game, RAISES, game.dealer, game.beside, 0)
    return _next_moment(game, seats)


@njit
def _auction(game, seats):
    highest = game.dealer
    for place in range(len(seats)):
        highest = place if seats[place].beside > seats[highest].beside else highest
    least = seats[highest].beside + game.stake
    for step in range(1, len(seats)):
        place = (highest + step) % len(seats)
        seat = seats[place]
        if not seat.folded and not seat.done and seat.purse + seat.beside >= least:
            return _ask(game, BID, place, 0, seat.purse + seat.beside, least)
    if game.beside:
        return _take_the_dealership(game, seats, highest)
    if _could_all_pay(seats, game.stake):
        return _enter(game, seats, DEAD)
    _enter(game, seats, AUCTION)
    return _take_the_dealership(game, seats, _next_to_play(game, seats, 0))


@njit
def _second_deal(game, seats, hands):
    """Answers are collected and then played: everyone's if all answer at once, and otherwise one."""
    seats[game.dealer].whole = True
    first = _next_to_play(game, seats, 0)
    if first == NOBODY:
        return _enter(game, seats, PASSING)
    buying = not seats[first].whole
    end = first + ((game.dealer - first) % len(seats) if game.all_at_once else 1)
    for step in range(first, end):
        seat = seats[step % len(seats)]
        affordable = min(hands[seat.hand].owed, seat.purse // game.stake)
        most = affordable if buying else _room(game, seats, seat.purse)
        if not seat.folded and seat.answer == UNANSWERED and most:
            return _ask(game, BUY if buying else EXTRA, step % len(seats), 0, most)
    for step in range(first, end):
        seat = seats[step % len(seats)]
        amount, seat.answer = max(0, seat.answer), UNANSWERED
        if buying and not seat.folded:
            _pay(game, seat, amount * game.stake)
            seat.bought, seat.whole = amount, True
            # Assigning a slice would compile Numba's error messages into every caller, which is slow.
            for at in range(LOOK_SIZE):
                seat.look[at] = hands[seat.hand].looks[amount, at]
        elif not seat.folded:
            _put_beside(game, seat, min(amount, _room(game, seats, seat.purse)))
            seat.pushes[SECOND_DEAL], seat.done = seat.beside, True
    return None


@njit
def _passing(game, seats):
    if not game.beside:
        return _next_moment(game, seats)
    for step in range(len(seats)):
        place = (game.dealer + step) % len(seats)
        seat = seats[place]
        if not seat.folded and not seat.done and seat.purse + seat.beside >= game.beside:
            return _ask(game, OFFER if step else EXTRAS, place, game.beside - seat.beside, 0)
    dies = _could_all_pay(seats, max(game.stake, game.beside))
    _return_beside(game, seats)
    return _enter(game, seats, DEAD) if dies else _next_moment(game, seats)


@njit
def _award(game, seats, hands):
    """Each layer of the Pot goes to the best hand whose claim covers it, and what is over to the last."""
    _return_beside(game, seats)
    won, given = np.zeros(len(seats), np.int64), 0
    place = last = best_hand(game, seats, hands, -1)
    while place != NOBODY:
        won[place] = _claim(game, seats, place) - given
        given, last = given + won[place], place
        place = best_hand(game, seats, hands, given)
    won[last] += game.pot - given
    for place in range(len(seats)):
        seats[place].purse += won[place]
    game.phase = OVER


@njit
def _claim(game, seats, place):
    claim = game.carried
    for other in seats:
        claim += min(other.paid, seats[place].paid)
    return game.pot if seats[place].purse else claim


@njit
def _ask(game, question, place, price, most, least=1):
    game.question, game.turn, game.price, game.least, game.most = question, place, price, least, most


@njit
def _enter(game, seats, phase):
    game.phase, game.bet = phase, UNANSWERED
    for seat in seats:
        seat.done, seat.answer = False, UNANSWERED


@njit
def _next_moment(game, seats):
    if game.quick and game.moment != SECOND_DEAL:
        game.moment = SECOND_DEAL if game.moment < SECOND_DEAL else MOMENTS
    else:
        game.moment += 1
    _enter(game, seats, DEALING if game.moment == SECOND_DEAL else BETTING)


@njit
def _take_the_dealership(game, seats, place):
    """Or keep it. Whatever lies beside the Pot goes in."""
    for seat in seats:
        amount = seat.beside
        _put_beside(game, seat, 0)
        _pay(game, seat, amount)
    game.dealer = place
    _next_moment(game, seats)


@njit
def _next_to_play(game, seats, least_purse):
    for step in range(1, len(seats)):
        place = (game.dealer + step) % len(seats)
        if not seats[place].folded and not seats[place].done and seats[place].purse >= least_purse:
            return place
    return NOBODY


@njit
def _room(game, seats, purse):
    return min(game.limit, purse, seats[game.dealer].purse - game.beside)


@njit
def _could_all_pay(seats, amount):
    short = False
    for seat in seats:
        short |= not seat.folded and seat.purse + seat.beside < amount
    return not short


@njit
def _pay(game, seat, amount):
    seat.purse -= amount
    seat.paid += amount
    game.pot += amount


@njit
def _put_beside(game, seat, amount):
    more = amount - seat.beside
    seat.purse -= more
    seat.beside += more
    game.beside += more


@njit
def _return_beside(game, seats):
    for seat in seats:
        _put_beside(game, seat, 0)
