"""A `.thud` file: a line of pieces, and then a move a line. It does not say which game or house rules."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from engine.boards.battle import Battle
from engine.boards.model import BadMove, BoardGame, Piece, PieceKind, Side, Square
from engine.boards.move_list import BadRecord, lines, play_line, write_moves
from engine.boards.octagon.parsing import OctagonReason, plain, square_named
from engine.boards.octagon.position import DWARF, LETTERS, TROLL
from engine.boards.octagon.squares import GRID, NAMES

_PIECE = re.compile(r"[DTR][A-Z][0-9]+")
_STONE = Piece(PieceKind.STONE, None)
_PIECES = {"D": DWARF, "T": TROLL, "R": _STONE}


def write_thud_file(battle: Battle) -> str:
    pieces = battle.game.pieces(battle.positions[0])
    by_rank = sorted(pieces, key=lambda square: GRID.places[square][::-1])
    set_up = (
        LETTERS[pieces[square].kind] + square
        for side in (*Side, None)
        for square in by_rank
        if pieces[square].side is side
    )
    return ",".join(set_up) + "\n" + write_moves(battle)


def read_thud_file(game: BoardGame[Any], text: str, house: Iterable[str] = ()) -> Battle:
    """With no line of pieces, the moves are from the usual start. A fault with a place is a `BadRecord`."""
    battle, rest = Battle.begin(game, house), list(lines(text))
    if rest and is_set_up(rest[0][1]):
        number, line = rest.pop(0)
        try:
            pieces = _pieces(battle, line)
            position = game.set_up(pieces, Side.FIRST, battle.house)
        except BadMove as error:
            raise BadRecord(error, number) from None
        if rest and position != battle.position and _trolls_begin(pieces, rest[0][1]):
            position = game.set_up(pieces, Side.SECOND, battle.house)
        battle = Battle.begin(game, battle.house, position)
    for number, line in rest:
        battle = play_line(battle, number, line)
    return battle


def _entries(line: str) -> list[str]:
    return re.findall(r"[^\s,;|\"']+", line)


def is_set_up(line: str) -> bool:
    """Most of it is pieces. In `dO11 O9` only half is."""
    entries = _entries(plain(line))
    return 2 * sum(bool(_PIECE.fullmatch(entry)) for entry in entries) > len(entries)


def _pieces(usual: Battle, line: str) -> dict[Square, Piece]:
    pieces: dict[Square, Piece] = {}
    for entry in _entries(line):
        if not _PIECE.fullmatch(text := plain(entry)):
            raise BadMove(OctagonReason.NOT_A_PIECE, typed=entry)
        piece, square = _PIECES[text[0]], NAMES[square_named(text[1:])]
        if square in pieces:
            raise BadMove(OctagonReason.SQUARE_SET_UP_TWICE, square=square)
        if piece == _STONE and _STONE in pieces.values():
            raise BadMove(OctagonReason.SECOND_STONE, square=square)
        pieces[square] = piece
    # Each dwarf more could double the number of a troll's tramples.
    most = Counter(piece.side for piece in usual.game.pieces(usual.position).values())
    for side, name in zip(Side, usual.game.sides, strict=True):
        if sum(piece.side is side for piece in pieces.values()) > most[side]:
            raise BadMove(OctagonReason.TOO_MANY_PIECES, side=name, count=most[side])
    return pieces


def _trolls_begin(pieces: Mapping[Square, Piece], line: str) -> bool:
    """The file does not say whose turn it is, but its first move does."""
    first = re.search(r"[A-Z][0-9]+", plain(line))
    return first is not None and pieces.get(first[0]) == TROLL
