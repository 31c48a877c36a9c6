"""The generator agrees with counts that were made elsewhere."""

import pytest

from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.chess.rules import KINDS, LETTERS, legal_bare_moves, play
from engine.boards.model import Piece, Side


def sequences(board, plies):
    found = legal_bare_moves(board)
    return len(found) if plies == 1 else sum(sequences(play(board, bare), plies - 1) for bare in found)


def from_fen(rows):
    pieces = {}
    for rank, row in zip("87654321", rows.split("/"), strict=True):
        letters = "".join("." * int(sign) if sign.isdigit() else sign for sign in row)
        for file, letter in zip("abcdefgh", letters, strict=True):
            if letter != ".":
                pieces[file + rank] = Piece(KINDS[LETTERS.index(letter.lower())], Side(letter.islower()))
    return STEALTH_CHESS.set_up(pieces, Side.FIRST, frozenset()).board


def test_the_start_gives_the_reference_counts():
    board = STEALTH_CHESS.start(frozenset()).board
    assert [sequences(board, plies) for plies in (1, 2, 3)] == [26, 676, 18_956]


@pytest.mark.parametrize(
    ("rows", "counts"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", [20, 400, 8_902]),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", [48, 2_039]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", [14, 191, 2_812]),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1", [6, 264, 9_467]),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R", [44, 1_486]),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1", [46, 2_079]),
    ],
)
def test_without_assassins_it_gives_the_published_perft_counts_of_chess(rows, counts):
    board = from_fen(rows)
    assert [sequences(board, plies + 1) for plies in range(len(counts))] == counts
