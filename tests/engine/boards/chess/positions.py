"""Positions of Stealth Chess, written as text."""

import pytest

from engine.boards.battle import Battle
from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.chess.rules import KINDS, LETTERS
from engine.boards.model import BadMove, Piece, PieceKind, Side


def battle(white=None, black=None, moves="", *, turn=Side.FIRST, house=()):
    """Pieces are `Ke1`, `e2` for a pawn, and `Ay3/y1/4` for an assassin with its entry and count."""
    position = None
    if white is not None:
        pieces = {}
        for side, text in zip(Side, (white, black), strict=True):
            for word in text.split():
                name, *lurking = word.split("/")
                kind = KINDS[LETTERS.index(name[0].lower())] if len(name) == 3 else PieceKind.PAWN
                entry, count = lurking or (None, 0)
                pieces[name[-2:]] = Piece(kind, side, entry, int(count))
        position = STEALTH_CHESS.set_up(pieces, turn, frozenset(house))
    return played(Battle.begin(STEALTH_CHESS, house, position), moves)


def played(game, moves):
    for typed in moves.split():
        game = game.play(game.read(typed))
    return game


def ends(game, start):
    return {move.end for move in game.legal if move.start == start}


def victims(game, start):
    return {victim for move in game.legal if move.start == start for victim in move.victims}


def texts(game):
    return {move.text for move in game.legal}


def pieces(game):
    return STEALTH_CHESS.pieces(game.position)


def refusal(game, typed):
    with pytest.raises(BadMove) as caught:
        game.read(typed)
    return caught.value


def squares(text):
    return set(text.split())
