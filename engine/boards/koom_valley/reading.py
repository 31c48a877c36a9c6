"""The Koom Valley move that someone typed, or why there is none."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from engine.boards.model import BadMove, BoardMove, PieceKind
from engine.boards.octagon.parsing import OctagonReason, parse
from engine.boards.octagon.position import OctagonPosition
from engine.boards.octagon.reading import MOST_CHOICES, TypedMove, the_one
from engine.boards.octagon.squares import (
    NEIGHBOURS,
    NUMBERS,
    distance,
    mask,
    named,
    names,
    squares,
    step_towards,
)

_ENOUGH = MOST_CHOICES + 2
"""Of a troll's ways to one square: a walk, and enough tramples to tell that there are too many to list."""


def read_koom_valley(position: OctagonPosition, legal: Sequence[BoardMove], text: str) -> BoardMove:
    typed = parse(text)
    if len(typed.squares) + len(typed.marked) == 1:
        # There is only one Rock, so `Rock H7` is enough.
        typed = replace(typed, squares=(*squares(position.stone), *typed.squares))
    attempt = TypedMove(position, PieceKind.ROCK, legal, typed)
    read = {PieceKind.ROCK: _rock, PieceKind.DWARF: _dwarf, PieceKind.TROLL: _troll}[attempt.mover()]
    return read(attempt)


def _rock(attempt: TypedMove) -> BoardMove:
    if attempt.typed.marked:
        raise attempt.refusal(OctagonReason.ROCK_TAKES_NOTHING)
    start, end, *further = attempt.typed.squares
    if far := [square for square in (end, *further) if distance(start, square) > 1]:
        raise attempt.refusal(OctagonReason.ROCK_MOVES_ONE, far[0])
    if further:
        raise attempt.refusal(OctagonReason.CANNOT_TURN, end, further[0])
    attempt.way_to(end)
    if moves := attempt.fitting(end):
        return moves[0]
    escorted = NEIGHBOURS[start] & attempt.position.dwarfs
    raise attempt.refusal(
        OctagonReason.ROCK_LEAVES_THE_DWARFS if escorted else OctagonReason.ROCK_NEEDS_A_DWARF, end
    )


def _dwarf(attempt: TypedMove) -> BoardMove:
    typed = attempt.typed
    end, *victims = (*typed.squares[1:], *typed.marked)
    if len(typed.squares) == 1 and attempt.enemies >> end & 1:
        attempt.check_victims(typed.marked, end)
        if moves := attempt.fitting(victims=mask(typed.marked)):
            return the_one(moves, mask(typed.marked))
        raise attempt.out_of_reach(mask(typed.marked))
    attempt.way_to(end)
    attempt.check_victims(victims, end)
    (move,) = attempt.fitting(end)
    if free := mask(victims) & ~named(move.victims):
        raise attempt.refusal(OctagonReason.TROLL_NOT_CAUGHT, end, next(squares(free)))
    if typed.marked and not move.victims:
        raise attempt.refusal(OctagonReason.TAKES_NOTHING, end)
    if typed.spares_all and move.victims:
        raise attempt.refusal(OctagonReason.CATCHING_IS_AUTOMATIC, end, NUMBERS[move.victims[0]])
    return move


def _troll(attempt: TypedMove) -> BoardMove:
    """A troll never lands where a dwarf stood, so each square is plainly a victim or a stop on the route."""
    typed, start = attempt.typed, attempt.start
    given = (*typed.squares[1:], *typed.marked)
    if len(typed.squares) > 1:
        attempt.check_victims(typed.marked, start)
    stops = [square for square in given if not attempt.enemies >> square & 1]
    victims = mask(given) & attempt.enemies
    if len(stops) > 1:
        trampled = _route(attempt, stops)
        if victims & ~trampled:
            raise _no_such_trample(attempt, stops[-1], victims | trampled)
        return the_one(attempt.fitting(stops[-1], trampled, most=1), trampled)

    end = stops[0] if stops else None
    moves = attempt.fitting(end, victims, most=_ENOUGH)
    walks = [move for move in moves if not move.victims]
    if typed.marked:
        moves = [move for move in moves if move.victims]
    elif typed.spares_all or (typed.in_full and walks):
        moves = walks
    if moves:
        return the_one(moves, victims)
    raise _no_trample_of(attempt, victims) if end is None else _no_move_to(attempt, end, victims)


def _route(attempt: TypedMove, stops: list[int]) -> int:
    """The dwarfs that it tramples."""
    trampled = 0
    for start, end in pairwise((attempt.start, *stops)):
        leg = replace(attempt, typed=replace(attempt.typed, squares=(start,)))
        step = step_towards(start, end)
        if step is None or distance(start, end) != 2:
            raise leg.refusal(OctagonReason.NOT_A_TRAMPLE, end)
        if not (attempt.enemies & ~trampled) >> start + step & 1:
            raise leg.refusal(OctagonReason.NOTHING_TO_TRAMPLE, end, start + step)
        if end != attempt.start and attempt.kind_on(end):
            raise leg.refusal(OctagonReason.END_IS_TAKEN, end, end)
        trampled |= 1 << start + step
    return trampled


def _no_trample_of(attempt: TypedMove, victims: int) -> BadMove:
    if victims.bit_count() == 1 and victims & NEIGHBOURS[attempt.start]:
        return attempt.refusal(OctagonReason.NO_ROOM_TO_TRAMPLE, square=next(squares(victims)))
    return attempt.out_of_reach(victims)


def _no_such_trample(attempt: TypedMove, end: int, victims: int) -> BadMove:
    return attempt.refusal(OctagonReason.NO_SUCH_TRAMPLE, end, choices=names(victims))


def _no_move_to(attempt: TypedMove, end: int, victims: int) -> BadMove:
    if end != attempt.start and attempt.kind_on(end):
        return attempt.refusal(OctagonReason.END_IS_TAKEN, end, end)
    if victims:
        return _no_such_trample(attempt, end, victims)
    if end != attempt.start and step_towards(attempt.start, end) is None:
        return attempt.refusal(OctagonReason.NO_WALK_OR_TRAMPLE, end)
    attempt.way_to(end)
    if attempt.fitting(end, most=1):
        return attempt.refusal(OctagonReason.TAKES_NOTHING, end)
    return attempt.refusal(OctagonReason.WALK_TOO_LONG, end, count=distance(attempt.start, end))
