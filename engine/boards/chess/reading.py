"""Finding the legal move that someone typed."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from engine.boards.chess.notation import text_of
from engine.boards.chess.objections import ChessReason, against_castling, objection
from engine.boards.chess.rules import (
    ASSASSIN,
    KINDS,
    KING,
    KING_HOMES,
    LETTERS,
    PAWN,
    SIDES,
    BareMove,
    Board,
    castling_rook,
    kind_at,
    legal_steps,
    steps,
)
from engine.boards.chess.squares import EVERYWHERE, FILES, GRID, NAMES, NUMBERS, RANKS, SLURKS, distance, each
from engine.boards.model import BadMove

LONGEST = 60


_FAR_MISSES = {
    ChessReason.NOT_A_PAWNS_MOVE,
    ChessReason.NOT_A_KNIGHTS_MOVE,
    ChessReason.NOT_A_BISHOPS_MOVE,
    ChessReason.NOT_A_ROOKS_MOVE,
    ChessReason.NOT_A_QUEENS_MOVE,
    ChessReason.NOT_AN_ASSASSINS_MOVE,
    ChessReason.NOT_A_SLURK_MOVE,
}
"""These suggest that another piece of the kind was meant."""


class TypedParts(NamedTuple):
    kind: int | None
    """None if only squares were given."""
    starts: int
    end: int
    takes: bool
    becomes: int | None


class Castling(NamedTuple):
    ways: tuple[int, ...]
    """Towards the h-file is 1, and towards the a-file -1."""


class MoveReadings(NamedTuple):
    """`a` and `b` are files as well as pieces, so a move that begins with one may have two meanings."""

    likelier: TypedParts
    other: TypedParts | None = None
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


def understand(typed: str) -> MoveReadings | Castling:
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


def _readings(match: re.Match[str], text: str) -> MoveReadings:
    piece, file, rank = match["piece"], match["file"], match["rank"]
    as_piece = _wish(match, piece, file)
    if piece not in ("a", "b") or file or match["named"]:
        return MoveReadings(as_piece)
    as_file = _wish(match, None, piece)
    # A phone capitalises the first letter by itself, and all capitals say nothing.
    capital = text[0].isupper() and text[match.start("end")].islower()
    if rank:
        return MoveReadings(as_file, as_piece if capital else None)
    if not (as_file.starts << 1 | as_file.starts >> 1) & ~SLURKS & 1 << as_file.end:
        return MoveReadings(as_piece)
    if capital:
        return MoveReadings(as_piece, as_file, standard=True)
    return MoveReadings(as_file, as_piece, standard=text[0].islower() and as_file.takes)


def _wish(match: re.Match[str], piece: str | None, file: str | None) -> TypedParts:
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
    return TypedParts(kind, starts, end, takes, LETTERS.index(match["becomes"]) if match["becomes"] else None)


def read(board: Board, typed: str) -> BareMove:
    said = understand(typed)
    if isinstance(said, Castling):
        return _castle(board, said.ways, typed)
    wishes = _meant(board, said)
    if len(wishes) == 1 and (way := _onto_own_rook(board, wishes[0])):
        return _castle(board, (way,), typed)
    found = {
        step
        for asked_for in wishes
        for step in legal_steps(board, _movers(board, asked_for), 1 << asked_for.end)
    }
    if not found:
        raise _why_not(board, wishes[0], typed)
    asked_for = wishes[0]
    if asked_for.takes:
        found = {step for step in found if _takes(board, step)}
        if not found:
            raise BadMove(ChessReason.NO_CHESSMAN_TO_TAKE, end=NAMES[asked_for.end])
    return _one(found, asked_for.becomes, typed)


def _meant(board: Board, said: MoveReadings) -> list[TypedParts]:
    """There is no confirming, so a doubtful reading never stands in for a likely one that is illegal."""
    likelier, other, standard = said
    if other is None:
        return [likelier]
    if likelier.kind is None:
        # Such as B1c3: the rank is there to tell two bishops apart, or else b1 is a square.
        needed = len(legal_steps(board, board.kinds[other.kind or PAWN], 1 << other.end)) > 1
        if likelier.starts & board.own:
            return [likelier, other] if needed else [likelier]
        return [other] if _movers(board, other) else [likelier]
    possible = [
        asked_for
        for asked_for in (likelier, other)
        if steps(board, _movers(board, asked_for), 1 << asked_for.end)
    ]
    if not possible:
        near = [asked_for for asked_for in (likelier, other) if _near_misses(board, asked_for)]
        return near[:1] or [likelier]
    return possible[:1] if standard else possible


def _movers(board: Board, asked_for: TypedParts) -> int:
    return (
        asked_for.starts & board.own & (board.own if asked_for.kind is None else board.kinds[asked_for.kind])
    )


def _takes(board: Board, step: BareMove) -> bool:
    kind, _, end, _ = step
    return bool((board.own | board.other | (board.passant if kind == PAWN else 0)) >> end & 1)


def _one(found: set[BareMove], becomes: int | None, typed: str) -> BareMove:
    """All have one end."""
    named = {step for step in found if step[3] == becomes != step[0]}
    if len({start for _, start, _, _ in named or found}) > 1:
        raise BadMove(ChessReason.SEVERAL_CHESS_MOVES, typed=typed, choices=_listed(named or found))
    kind, _, end, afterwards = step = min(named or found)
    if named or (becomes is None and afterwards == kind):
        return step
    if afterwards == kind:
        raise BadMove(ChessReason.NOT_A_PROMOTION, piece=KINDS[kind], end=NAMES[end])
    choices = ", ".join(map(text_of, sorted(found, reverse=True)))
    if becomes is None:
        raise BadMove(ChessReason.PROMOTION_UNNAMED, end=NAMES[end], choices=choices)
    raise BadMove(ChessReason.PROMOTION_NOT_ALLOWED, piece=KINDS[becomes], choices=choices)


def _listed(found: Iterable[BareMove]) -> str:
    return ", ".join(sorted(map(text_of, found)))


def _onto_own_rook(board: Board, asked_for: TypedParts) -> int:
    """Some programs castle so. The way, or else 0."""
    home = KING_HOMES[board.turn]
    if (
        asked_for.starts == 1 << home
        and _movers(board, asked_for) & board.kinds[KING]
        and board.own >> asked_for.end & 1
    ):
        for way in (1, -1):
            if (
                castling_rook(home, home + 2 * way)[0] == asked_for.end
                and board.castling >> asked_for.end & 1
            ):
                return way
    return 0


def _castle(board: Board, ways: tuple[int, ...], typed: str) -> BareMove:
    home = KING_HOMES[board.turn]
    ends = [home + 2 * way for way in ways]
    found = legal_steps(board, board.kinds[KING] & 1 << home, sum(1 << end for end in ends))
    if len(found) > 1:
        raise BadMove(ChessReason.SEVERAL_CHESS_MOVES, typed=typed, choices=_listed(found))
    if not found:
        objections = [against_castling(board, end) for end in ends]
        raise min(objections, key=lambda error: error.reason is ChessReason.CASTLING_LOST)
    return found[0]


def _near_misses(board: Board, asked_for: TypedParts) -> list[BadMove]:
    """Why each piece that might be meant cannot go, the likeliest first."""

    def remoteness(start: int) -> tuple[bool, int]:
        return not steps(board, 1 << start, 1 << asked_for.end), distance(start, asked_for.end)

    starts = sorted(each(_movers(board, asked_for)), key=remoteness)
    objections = [objection(board, start, asked_for.end) for start in starts]
    return [error for error in objections if error.reason not in _FAR_MISSES]


def _why_not(board: Board, asked_for: TypedParts, typed: str) -> BadMove:
    movers = _movers(board, asked_for)
    if movers.bit_count() == 1:
        return objection(board, movers.bit_length() - 1, asked_for.end)
    if near := _near_misses(board, asked_for):
        return near[0]
    if asked_for.kind is None or asked_for.starts.bit_count() == 1:
        return _not_that_piece(board, asked_for.starts.bit_length() - 1)
    if not board.own & board.kinds[asked_for.kind]:
        return BadMove(ChessReason.NO_SUCH_CHESSMAN, piece=KINDS[asked_for.kind])
    return BadMove(ChessReason.NO_CHESSMAN_REACHES, piece=KINDS[asked_for.kind], typed=typed)


def _not_that_piece(board: Board, start: int) -> BadMove:
    if not (board.own | board.other) >> start & 1:
        return BadMove(ChessReason.NO_CHESSMAN_THERE, start=NAMES[start])
    piece = KINDS[kind_at(board, start)]
    if board.own >> start & 1:
        return BadMove(ChessReason.ANOTHER_CHESSMAN_THERE, piece=piece, start=NAMES[start])
    side = SIDES[board.turn].title()
    return BadMove(ChessReason.OPPONENTS_CHESSMAN, piece=piece, start=NAMES[start], side=side)
