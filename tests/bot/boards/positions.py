"""Battles to draw and describe."""

from functools import cache
from random import Random

from engine.boards.battle import Battle
from engine.boards.games import BOARD_GAMES
from engine.boards.model import Piece, PieceKind, Side

DWARF, TROLL = Piece(PieceKind.DWARF, Side.FIRST), Piece(PieceKind.TROLL, Side.SECOND)
STONE, ROCK = Piece(PieceKind.STONE, None), Piece(PieceKind.ROCK, None)


def white(kind, *slurk):
    return Piece(PieceKind(kind), Side.FIRST, *slurk)


def black(kind, *slurk):
    return Piece(PieceKind(kind), Side.SECOND, *slurk)


def played(key, *moves, pieces=None, turn=Side.FIRST):
    game = BOARD_GAMES[key]
    battle = Battle.begin(game, position=pieces and game.set_up(pieces, turn, frozenset()))
    for move in moves:
        battle = battle.play(battle.read(move))
    return battle


def chess(*moves, **pieces):
    return played("stealth-chess", *moves, pieces={"e1": white("king"), "e8": black("king"), **pieces})


@cache
def wandering(key, seed, moves):
    """Each position of a random game."""
    rng, battles = Random(seed), [played(key)]
    while len(battles) <= moves and not battles[-1].result:
        battles.append(battles[-1].play(rng.choice(battles[-1].legal)))
    return battles


def longest_trample():
    """One troll, which can take all sixteen dwarfs, and the move that does."""
    along = "E12 G12 J12 L12 M11 L10 J10 G10 E10 D9 E8 G8 J8 L8 M7 L6"
    pieces = {"D12": TROLL, "H4": ROCK, **dict.fromkeys(along.split(), DWARF)}
    battle = played("koom-valley", pieces=pieces, turn=Side.SECOND)
    return battle, max(battle.legal, key=lambda move: len(move.victims))
