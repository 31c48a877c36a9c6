"""The legal moves as menus: captures whole, and anything else as a piece and then a square.

A choice's value is a move, or else `@` and the squares chosen so far.
"""

import heapq
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby, islice

from bot.boards.words import move_label, piece_name
from bot.ui.screens import Choice
from bot.ui.text import say
from engine.boards.battle import Battle
from engine.boards.model import BoardMove, Square, Way
from engine.boards.ways import Ways, by_squares

MOST_CHOICES = 25
WAYS_A_PAGE = 3 * MOST_CHOICES
SO_FAR = "@"


@dataclass(frozen=True)
class Listing:
    placeholder: str
    choices: tuple[Choice, ...]


def captures(battle: Battle, most_menus: int) -> list[Listing]:
    """The biggest first. One that spares a victim, or takes a friend, is found through its piece."""
    enemies = {at for at, piece in battle.game.pieces(battle.position).items() if piece.side != battle.turn}
    every = by_squares(battle.legal).values()
    found = [ways.fullest() for ways in every if not enemies.isdisjoint(ways.victims())]
    biggest_first = heapq.merge(*found, key=lambda move: -len(move.victims))
    shown = [_whole(battle, move) for move in islice(biggest_first, most_menus * MOST_CHOICES)]
    if len(shown) < (total := sum(map(len, found))):
        placeholder = say("boards.menu.some_captures", shown=len(shown), count=total)
    else:
        placeholder = say("boards.menu.captures", count=total)
    return [
        Listing(say("boards.menu.more_captures") if place else placeholder, part)
        for place, part in enumerate(_menus_of(shown))
    ]


def movers(battle: Battle) -> Collection[Square]:
    """Where the pieces that can move stand."""
    return {start for start, _ in by_squares(battle.legal)}


def pieces(battle: Battle) -> list[Listing]:
    standing, choices = battle.game.pieces(battle.position), {}
    for start in _in_order(battle, movers(battle)):
        name = piece_name(standing[start].kind)
        choices[start] = Choice(say("boards.menu.piece", piece=name, square=start), SO_FAR + start)
    return list(_by_files("pieces", choices))


def squares(battle: Battle, start: Square) -> list[Listing]:
    """Choosing a square takes all that can be taken there. Ways that spare a victim have their own menu."""
    ends, plain, sparing = ends_of(battle, start), {}, {}
    for end in _in_order(battle, ends):
        fullest, *as_full = ends[end].fullest().part(0, 2)
        among = Choice(end, f"{SO_FAR}{start}-{end}", say("boards.menu.ways", count=len(ends[end])))
        plain[end] = among if as_full else Choice(end, fullest.text, _remark(battle, fullest))
        if len(ends[end]) > 1 and not as_full:
            sparing[end] = among
    return [*_by_files("squares", plain), *_by_files("spare", sparing)]


def ways(battle: Battle, start: Square, end: Square, page: int) -> list[Listing]:
    found, skipped = ends_of(battle, start)[end], page * WAYS_A_PAGE
    parts = _menus_of([_whole(battle, move) for move in found.part(skipped, WAYS_A_PAGE)])
    key = "boards.menu.ways_part" if len(found) > MOST_CHOICES else "boards.menu.ways_all"
    return [
        Listing(say(key, first=before + 1, last=before + len(part)), part)
        for before, part in zip(count(skipped, MOST_CHOICES), parts, strict=False)
    ]


def ends_of(battle: Battle, start: Square, end: Square = "") -> Mapping[Square, Ways]:
    """Where that piece can go: everywhere, or only `end` if that is given."""
    return {there: ways for (_, there), ways in by_squares(battle.legal, start).items() if end in ("", there)}


def _whole(battle: Battle, move: BoardMove) -> Choice:
    return Choice(move_label(battle, move), move.text)


def _remark(battle: Battle, move: BoardMove) -> str:
    return move_label(battle, move) if move.victims or move.way is not Way.PLAIN else ""


def _in_order(battle: Battle, wanted: Iterable[Square]) -> list[Square]:
    return sorted(wanted, key=battle.game.grid.places.__getitem__)


def _by_files(what: str, choices: Mapping[Square, Choice]) -> Iterator[Listing]:
    """Where one menu is not enough, each has whole files, so that the board shows which to open."""
    files = [list(same) for _, same in groupby(choices, key=lambda square: square[0])]
    fewest = len(_packed(files, MOST_CHOICES))
    evenest = next(parts for most in count(1) if len(parts := _packed(files, most)) == fewest)
    for part in evenest:
        first, last = part[0][0], part[-1][0]
        form = "all" if fewest == 1 else "file" if first == last else "files"
        placeholder = say(f"boards.menu.{what}.{form}", first=first, last=last)
        yield Listing(placeholder, tuple(choices[square] for square in part))


def _packed(files: Iterable[list[Square]], most: int) -> list[list[Square]]:
    parts: list[list[Square]] = []
    for file in files:
        if parts and len(parts[-1]) + len(file) <= most:
            parts[-1] = parts[-1] + file
        else:
            parts.append(file)
    return parts


def _menus_of(choices: Sequence[Choice]) -> list[tuple[Choice, ...]]:
    return [tuple(choices[first : first + MOST_CHOICES]) for first in range(0, len(choices), MOST_CHOICES)]
