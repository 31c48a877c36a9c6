"""A move of Stealth Chess as someone typed it, before the board is looked at."""

import re
import unicodedata
from typing import NamedTuple

from engine.boards.chess.refusals import ChessReason
from engine.boards.chess.rules import (
    ASSASSIN,
    KINDS,
    LETTERS,
    PAWN,
)
from engine.boards.chess.squares import EVERYWHERE, FILES, GRID, NUMBERS, RANKS, SLURKS
from engine.boards.model import BadMove

LONGEST = 60


class Reading(NamedTuple):
    """One way to understand what was typed."""

    kind: int | None
    """None if only squares were given."""
    starts: int
    """The squares that the piece could be on."""
    end: int
    takes: bool
    becomes: int | None


class Castling(NamedTuple):
    ways: tuple[int, ...]
    """Towards the h-file is 1, and towards the a-file -1."""


class Readings(NamedTuple):
    """`a` and `b` are files as well as pieces, so a move that begins with one may have two meanings."""

    likelier: Reading
    other: Reading | None = None
    standard: bool = False
    """Whether the likelier is written just as a book would have it, which settles the matter."""


# A piece that is named by a word or a figurine becomes its letter and an apostrophe: it cannot be a file.
_NAMED = [f"{letter}'" for letter in LETTERS]
_SIGNS = str.maketrans(
    dict(zip("♙♘♗♖♕♔♟♞♝♜♛♚", _NAMED[:ASSASSIN] * 2, strict=True))
    | dict.fromkeys("×:", "x")
    | dict.fromkeys("-‐‑–—−→>,=/()`'\"“”‘’\ufe0e\ufe0f", " ")
)
_WORDS = dict(zip(map(str, KINDS), _NAMED, strict=True))
_WORDS |= {"takes": "x", "take": "x", "captures": "x", "to": "", "from": "", "on": ""}
_WORD = re.compile(rf"(?<![a-z])(?:{'|'.join(_WORDS)})(?![a-z])", re.IGNORECASE | re.ASCII)
_MOVE_NUMBER = re.compile(r"\A(?:\d+ ?\.[ .]*|\.+)")
_REMARKS = re.compile(r"(?:[+#!?.†‡]|e\.?p|enpassant|check|mate)+\Z", re.IGNORECASE)
_MOVE = re.compile(
    r"(?:(?P<piece>[pnbrqka])(?P<named>')?)?(?P<file>[a-hyz])?(?P<rank>[1-8])?(?P<takes>x)?"
    r"(?P<end>[a-hyz][1-8])(?:(?P<becomes>[pnbrqka])'?)?"
)
_SHAPED_LIKE_A_MOVE = re.compile(r"(?:[pnbrqka]'?)?(?:([a-z]\d+)|[a-z])?x?([a-z]\d+)(?:[pnbrqka]'?)?")
_CASTLINGS = (
    (re.compile(r"[o0]{2}|castles?(?:short|(?:king|k')side)|(?:short|(?:king|k')side)castles?", re.I), (1,)),
    (re.compile(r"[o0]{3}|castles?(?:long|(?:queen|q')side)|(?:long|(?:queen|q')side)castles?", re.I), (-1,)),
    (re.compile(r"castles?", re.I), (1, -1)),
)


def parse(typed: str) -> Readings | Castling:
    if len(typed) > LONGEST:
        raise BadMove(ChessReason.CHESS_MOVE_TOO_LONG, count=LONGEST)
    text = _tidy(typed)
    for pattern, ways in _CASTLINGS:
        if pattern.fullmatch(text):
            return Castling(ways)
    match = _MOVE.fullmatch(text.lower())
    if match and (match["piece"] or match["file"] or not match["rank"]):
        return _readings(match, text)
    if shaped := _SHAPED_LIKE_A_MOVE.fullmatch(text.lower()):
        for name in shaped.groups():
            if name and name not in NUMBERS:
                raise BadMove(ChessReason.OFF_THE_CHESSBOARD, typed=name)
    raise BadMove(ChessReason.NOT_CHESS_NOTATION, typed=typed)


def _tidy(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).translate(_SIGNS).strip()
    text = _WORD.sub(lambda word: _WORDS[word[0].lower()], _MOVE_NUMBER.sub("", text))
    return _REMARKS.sub("", "".join(text.split()))


def _readings(match: re.Match[str], text: str) -> Readings:
    piece, file, rank = match["piece"], match["file"], match["rank"]
    as_piece = _parts(match, piece, file)
    if piece not in ("a", "b") or file or match["named"]:
        return Readings(as_piece)
    as_file = _parts(match, None, piece)
    # A phone capitalises the first letter by itself, and all capitals say nothing.
    capital = text[0].isupper() and text[match.start("end")].islower()
    if rank:
        return Readings(as_file, as_piece if capital else None)
    if not (as_file.starts << 1 | as_file.starts >> 1) & ~SLURKS & 1 << as_file.end:
        return Readings(as_piece)
    if capital:
        return Readings(as_piece, as_file, standard=True)
    return Readings(as_file, as_piece, standard=text[0].islower() and as_file.takes)


def _parts(match: re.Match[str], piece: str | None, file: str | None) -> Reading:
    rank, end, takes = match["rank"], NUMBERS[match["end"]], bool(match["takes"])
    starts = FILES[GRID.files.index(file)] if file else EVERYWHERE
    if rank:
        starts &= RANKS[int(rank) - 1]
    kind: int | None = None
    if piece:
        kind = LETTERS.index(piece)
    elif not rank:
        kind = ASSASSIN if SLURKS & (starts if file else 1 << end) else PAWN
        if kind == PAWN and not file and not takes:
            starts = FILES[GRID.files.index(match["end"][0])]
    return Reading(kind, starts, end, takes, LETTERS.index(match["becomes"]) if match["becomes"] else None)
