"""The legal moves as menus: captures whole, and anything else as a piece and then a square.

A choice's value is a move, or else `@` and the squares chosen so far.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from bot.boards.words import move_label, piece_name
from bot.ui.screens import Choice
from bot.ui.text import say
from engine.boards.battle import Battle
from engine.boards.model import Move, Square, Way

MOST_CHOICES = 25
WAYS_A_PAGE = 3 * MOST_CHOICES
SO_FAR = "@"


@dataclass(frozen=True)
class Listing:
    placeholder: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class _Ways:
    """The moves from one square to another, the biggest first."""

    every: list[Move]
    fullest: list[Move]
    """Those that spare no victim whom another would take as well."""


def captures(battle: Battle, most_menus: int) -> list[Listing]:
    """The biggest first. One that spares a victim, or takes a friend, is found through its piece."""
    standing = battle.game.pieces(battle.position)
    whole = (move for ends in _sorted(battle).values() for alike in ends.values() for move in alike.fullest)
    found = [move for move in whole if move.victims and standing[move.victims[0]].side != battle.turn]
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
    standing, starts = battle.game.pieces(battle.position), _in_order(battle, _sorted(battle))
    names = [piece_name(standing[one].kind).capitalize() for one in starts]
    choices = [
        Choice(say("boards.menu.piece", piece=name, square=one), SO_FAR + one)
        for name, one in zip(names, starts, strict=True)
    ]
    return list(_split("pieces", starts, choices))


def squares(battle: Battle, start: Square) -> list[Listing]:
    """A square is a move if one way there takes all that any other does. Those others are listed apart."""
    ends = _in_order(battle, _sorted(battle)[start])
    plain, sparing = [], []
    for end in ends:
        alike = _sorted(battle)[start][end]
        among = Choice(end, f"{SO_FAR}{start}-{end}", say("boards.menu.ways", count=len(alike.every)))
        if len(alike.fullest) > 1:
            plain.append(among)
            continue
        plain.append(Choice(end, alike.fullest[0].text, _remark(battle, alike.fullest[0])))
        if len(alike.every) > 1:
            sparing.append(among)
    return [*_split("squares", ends, plain), *_split("spare", [one.label for one in sparing], sparing)]


def ways(battle: Battle, start: Square, end: Square, page: int) -> list[Listing]:
    found = list(enumerate(moves_from(battle, start, end), 1))[page * WAYS_A_PAGE :][:WAYS_A_PAGE]
    return list(_split("way", [str(place) for place, _ in found], [_whole(battle, one) for _, one in found]))


def moves_from(battle: Battle, start: Square, end: Square = "") -> list[Move]:
    ends = _sorted(battle).get(start, {})
    return [move for there, alike in ends.items() if end in ("", there) for move in alike.every]


@lru_cache(maxsize=32)
def _sorted(battle: Battle) -> Mapping[Square, Mapping[Square, _Ways]]:
    """By start and then end. Every step of a choice asks, and a trample can go thousands of ways."""
    found: dict[Square, dict[Square, list[Move]]] = defaultdict(lambda: defaultdict(list))
    for move in sorted(battle.legal, key=lambda move: -len(move.victims)):
        found[move.start][move.end].append(move)
    return {
        start: {end: _Ways(alike, _fullest(alike)) for end, alike in ends.items()}
        for start, ends in found.items()
    }


def _whole(battle: Battle, move: Move) -> Choice:
    return Choice(move_label(battle, move), move.text)


def _remark(battle: Battle, move: Move) -> str:
    return move_label(battle, move) if move.victims or move.way is not Way.PLAIN else ""


def _fullest(biggest_first: Sequence[Move]) -> list[Move]:
    kept: dict[Move, frozenset[Square]] = {}
    for move in biggest_first:
        if not any(map(frozenset(move.victims).__lt__, kept.values())):
            kept[move] = frozenset(move.victims)
    return list(kept)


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
