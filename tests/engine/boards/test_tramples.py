"""A troll's tramples, which are searched without being listed, against following every route."""

from random import Random

import pytest

from engine.boards.battle import Battle
from engine.boards.computer.tactics import EVERY
from engine.boards.koom_valley.rules import KOOM_VALLEY
from engine.boards.koom_valley.tactics import MOST_TRAMPLES, KoomValleyTactics
from engine.boards.model import Piece, PieceKind, Side
from engine.boards.octagon.squares import GRID
from engine.boards.ways import ListedWays, by_squares
from tests.engine.boards.octagon_positions import TROLLS, koom

LATTICE_PIECES = "dF7 dF9 dG6 dG7 dG8 dG9 dG10 dH7 dH9 dJ6 dJ7 dJ8 dJ9 dJ10 dK7 dK9 TH8 TF2 TK2 RH15"
LATTICE_DWARFS = [piece[1:] for piece in LATTICE_PIECES.split() if piece[0] == "d"]
LATTICE = koom(LATTICE_PIECES, TROLLS)
SQUARES = {place: square for square, place in GRID.places.items()}
DIRECTIONS = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1) if across or up]


def crowded(seed):
    rng = Random(seed)
    dwarfs = rng.sample(LATTICE_DWARFS, rng.randint(6, 13))
    middle = [SQUARES[file, rank] for file in range(4, 11) for rank in range(4, 11)]
    others = rng.sample([square for square in middle if square not in (*dwarfs, "H8")], 6)
    pieces = dict.fromkeys(dwarfs + others[:3], Piece(PieceKind.DWARF, Side.FIRST))
    pieces |= dict.fromkeys(["H8", *others[3:]], Piece(PieceKind.TROLL, Side.SECOND))
    pieces["H15"] = Piece(PieceKind.ROCK, None)
    return Battle.begin(KOOM_VALLEY, (), KOOM_VALLEY.set_up(pieces, Side.SECOND, frozenset()))


def by_every_route(battle):
    pieces, found = KOOM_VALLEY.pieces(battle.position), set()

    def go_on(start, square, taken):
        file, rank = GRID.places[square]
        for across, up in DIRECTIONS:
            over, end = (SQUARES.get((file + far * across, rank + far * up)) for far in (1, 2))
            can_take = over in pieces and pieces[over].kind is PieceKind.DWARF and over not in taken
            reached = start, end, taken | {over}
            if can_take and end and (end == start or end not in pieces) and reached not in found:
                found.add(reached)
                go_on(*reached)

    for square, piece in pieces.items():
        if piece.kind is PieceKind.TROLL:
            go_on(square, square, frozenset())
    return found


@pytest.mark.parametrize("battle", [LATTICE, *map(crowded, range(12))], ids=range(13))
def test_the_tramples_are_those_of_every_route(battle):
    found = [(move.start, move.end, frozenset(move.victims)) for move in battle.legal if move.victims]
    assert (len(found), set(found)) == (len(by_every_route(battle)), by_every_route(battle))


@pytest.mark.parametrize("seed", range(12))
def test_a_search_finds_what_a_list_would(seed):
    legal, rng = crowded(seed).legal, Random(seed)
    assert [legal[place] for place in range(-1, -len(legal), -9)] == list(legal)[:0:-9]
    for ways in legal.unlisted.values():
        listed, some = ListedWays(list(ways)), rng.sample(LATTICE_DWARFS, 2)
        sizes = [len(move.victims) for move in listed]
        assert (len(ways), sizes) == (len(listed), sorted(sizes, reverse=True))
        assert (ways.victims(), ways.part(3, 7)) == (listed.victims(), listed.part(3, 7))
        assert list(ways.fullest()) == list(listed.fullest())
        assert list(ways.taking(some)) == list(listed.taking(some))


def test_a_trample_is_legal_only_with_the_victims_of_some_route():
    position = LATTICE.position
    assert KOOM_VALLEY.recall(position, "TH8-H6xH7") in LATTICE.legal
    for text in ("TH8-H6xH9", "TH8-H6", "TH8-H8", "TF2-H6xH7", "TH8-H6xH7xK9"):
        assert KOOM_VALLEY.recall(position, text) not in LATTICE.legal


def test_a_walk_and_a_trample_can_end_on_one_square():
    ways = by_squares(koom("TF3 dF4 dG4 dA7 RH12", TROLLS).legal)["F3", "H3"]
    assert [move.text for move in ways] == ["TF3-H3xF4xG4", "TF3-H3"]


def test_the_computer_tries_few_of_a_lattices_tramples_but_long_ones():
    tactics = KoomValleyTactics()
    state = tactics.state(LATTICE.position)
    tried = [tactics.text(state, move) for move in tactics.captures(state, EVERY)]
    assert len(tried) < 2 * MOST_TRAMPLES
    assert tried[0].count("x") >= 12
