"""The legal moves as menus: captures whole, and anything else as a piece and then a square.

A choice's value is a move, or else `@` and the squares chosen so far.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from bot.boards.words import move_label, piece_name
from bot.ui.screens import Choice
from bot.ui.text import say
from engine.boards.battle import Battle
from engine.boards.model import Move, Square, Way

MOST_CHOICES = 25
SO_FAR = "@"


@dataclass(frozen=True)
class Listing:
    placeholder: str
    choices: tuple[Choice, ...]


def captures(battle: Battle, most_menus: int) -> list[Listing]:
    """The biggest first. One that spares a victim, or takes a friend, is found through its piece."""
    pieces = battle.game.pieces(battle.position)
    taking = (move for move in battle.legal if any(pieces[one].side != battle.turn for one in move.victims))
    found = [move for alike in _by_ends(taking).values() for move in _fullest(alike)]
    found.sort(key=lambda move: -len(move.victims))
    shown = [_whole(battle, move) for move in found[: most_menus * MOST_CHOICES]]
    if len(shown) < len(found):
        placeholder = say("boards.menu.some_captures", shown=len(shown), count=len(found))
    else:
        placeholder = say("boards.menu.captures", count=len(found))
    return [
        Listing(say("boards.menu.more_captures") if place else placeholder, tuple(shown[part]))
        for place, part in enumerate(_parts(len(shown)))
    ]


def pieces(battle: Battle) -> list[Listing]:
    kinds = {move.start: move.kind for move in battle.legal}
    squares = _in_order(battle, kinds)
    choices = [
        Choice(say("boards.menu.piece", piece=piece_name(kinds[one]).capitalize(), square=one), SO_FAR + one)
        for one in squares
    ]
    return list(_split("pieces", squares, choices))


def squares(battle: Battle, start: Square) -> list[Listing]:
    """A square is a move if one way there takes all that any other does. Those others are listed apart."""
    ways = {end: alike for (_, end), alike in _by_ends(moves_from(battle, start)).items()}
    ends = _in_order(battle, ways)
    plain, sparing = [], []
    for end in ends:
        fullest, among = _fullest(ways[end]), f"{SO_FAR}{start}-{end}"
        if len(fullest) > 1:
            plain.append(Choice(end, among, say("boards.menu.ways", count=len(ways[end]))))
            continue
        plain.append(Choice(end, fullest[0].text, _remark(battle, fullest[0])))
        if len(ways[end]) > 1:
            sparing.append(Choice(end, among, say("boards.menu.ways", count=len(ways[end]))))
    return [*_split("squares", ends, plain), *_split("spare", [one.label for one in sparing], sparing)]


def ways(battle: Battle, start: Square, end: Square) -> list[Listing]:
    found = sorted(moves_from(battle, start, end), key=lambda move: -len(move.victims))
    choices = [_whole(battle, move) for move in found]
    numbers = [str(place) for place in range(1, len(choices) + 1)]
    return list(_split("way", numbers, choices))


def moves_from(battle: Battle, start: Square, end: Square = "") -> list[Move]:
    return [move for move in battle.legal if move.start == start and end in ("", move.end)]


def _whole(battle: Battle, move: Move) -> Choice:
    return Choice(move_label(battle, move), move.text)


def _remark(battle: Battle, move: Move) -> str:
    return move_label(battle, move) if move.victims or move.way is not Way.PLAIN else ""


def _by_ends(moves: Iterable[Move]) -> dict[tuple[Square, Square], list[Move]]:
    alike = defaultdict(list)
    for move in moves:
        alike[move.start, move.end].append(move)
    return alike


def _fullest(alike: Sequence[Move]) -> list[Move]:
    """Those that spare no victim whom another would take as well."""
    kept: list[tuple[frozenset[Square], Move]] = []
    for move in sorted(alike, key=lambda move: -len(move.victims)):
        victims = frozenset(move.victims)
        if not any(victims < more for more, _ in kept):
            kept.append((victims, move))
    return [move for _, move in kept]


def _in_order(battle: Battle, wanted: Iterable[Square]) -> list[Square]:
    return sorted(wanted, key=battle.game.grid.places.__getitem__)


def _split(what: str, names: Sequence[str], choices: Sequence[Choice]) -> Iterator[Listing]:
    """Where one menu is not enough, each says where it begins and ends."""
    parts = _parts(len(choices))
    for part in parts:
        form = "part" if len(parts) > 1 else "all"
        placeholder = say(f"boards.menu.{what}.{form}", first=names[part][0], last=names[part][-1])
        yield Listing(placeholder, tuple(choices[part]))


def _parts(count: int) -> list[slice]:
    """As few as will do, of about one size."""
    menus = ceil(count / MOST_CHOICES)
    return [slice(ceil(count * place / menus), ceil(count * (place + 1) / menus)) for place in range(menus)]
