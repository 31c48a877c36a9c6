"""The Thud move that someone typed, or why there is none."""

from collections.abc import Sequence

from engine.boards.model import BadMove, BoardMove, PieceKind
from engine.boards.octagon.parsing import OctagonReason, parse
from engine.boards.octagon.position import OctagonPosition
from engine.boards.octagon.reading import TypedMove, the_one
from engine.boards.octagon.squares import NEIGHBOURS, distance, line, mask, named, squares


def read_thud(position: OctagonPosition, legal: Sequence[BoardMove], text: str) -> BoardMove:
    typed = parse(text)
    attempt = TypedMove(position, PieceKind.STONE, legal, typed)
    if len(typed.squares) + len(typed.marked) == 1:
        raise BadMove(OctagonReason.NOT_THUD_NOTATION, typed=text)
    kind = attempt.mover()
    end, *victims = (*typed.squares[1:], *typed.marked)
    if len(typed.squares) == 1 and kind is PieceKind.DWARF:
        victims.insert(0, end)
    elif len(typed.squares) == 1 and attempt.enemies >> end & 1:
        return _taking(attempt)
    return _dwarf(attempt, end, victims) if kind is PieceKind.DWARF else _troll(attempt, end, victims)


def _dwarf(attempt: TypedMove, end: int, victims: list[int]) -> BoardMove:
    step = attempt.way_to(end, onto=attempt.enemies)
    attempt.check_victims(victims, end)
    if others := [square for square in victims if square != end]:
        raise attempt.refusal(OctagonReason.HURL_TAKES_ONE, end, others[0])
    if moves := attempt.fitting(end):
        return moves[0]
    length = line(attempt.start, step, attempt.position.dwarfs)
    raise attempt.refusal(
        OctagonReason.TOO_SHORT_TO_HURL, end, count=distance(attempt.start, end), line=length
    )


def _troll(attempt: TypedMove, end: int, victims: list[int]) -> BoardMove:
    """With no victim named it takes all that it can, unless it is told `none` or is a legal move in full."""
    typed, step = attempt.typed, attempt.way_to(end)
    length, needed = line(attempt.start, step, attempt.position.trolls), distance(attempt.start, end)
    if length < needed:
        raise attempt.refusal(OctagonReason.TOO_SHORT_TO_SHOVE, end, count=needed, line=length)
    attempt.check_victims(victims, end)
    beside = NEIGHBOURS[end] & attempt.enemies
    if far := mask(victims) & ~beside:
        raise attempt.refusal(OctagonReason.VICTIM_NOT_ADJACENT, end, next(squares(far)))

    moves = {named(move.victims): move for move in attempt.fitting(end)}
    exact = victims or typed.spares_all or (typed.in_full and 0 in moves)
    taken = mask(victims) if exact else beside
    if not taken and needed > 1:
        raise attempt.refusal(OctagonReason.SHOVE_MUST_CAPTURE, end)
    if not taken and typed.marked:
        raise attempt.refusal(OctagonReason.TAKES_NOTHING, end)
    if taken not in moves:
        raise attempt.refusal(OctagonReason.MUST_CAPTURE_ALL, end, next(squares(beside & ~taken)))
    return moves[taken]


def _taking(attempt: TypedMove) -> BoardMove:
    """A troll's move that is named by its victims alone, such as `F7xE5`."""
    attempt.check_victims(attempt.typed.marked, attempt.start)
    victims = mask(attempt.typed.marked)
    if moves := attempt.fitting(victims=victims):
        return the_one(moves, victims)
    raise attempt.out_of_reach(victims)
