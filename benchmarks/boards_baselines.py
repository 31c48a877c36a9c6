"""Simple players of any board game. They use the rules alone, and nothing of the computers' search."""

from collections.abc import Callable, Mapping
from math import inf
from random import Random
from typing import Any

from engine.boards.battle import Battle
from engine.boards.model import BoardGame, BoardMove, Piece, PieceKind, Side, Square

Player = Callable[[Battle, int], BoardMove]
"""Chooses a move, given a seed."""

WIN = 1_000
WORTH = {
    PieceKind.DWARF: 1,
    PieceKind.TROLL: 4,
    PieceKind.PAWN: 1,
    PieceKind.KNIGHT: 3,
    PieceKind.BISHOP: 3,
    PieceKind.ASSASSIN: 4,
    PieceKind.ROOK: 5,
    PieceKind.QUEEN: 9,
}


def at_random(battle: Battle, seed: int) -> BoardMove:
    return Random(seed).choice(battle.legal)


def greedy(battle: Battle, seed: int) -> BoardMove:
    """Wins if it can, and otherwise takes the most."""
    return _search(battle, seed, replies=False)


def two_ply(battle: Battle, seed: int) -> BoardMove:
    """Has the most material after the best reply."""
    return _search(battle, seed, replies=True)


def _search(battle: Battle, seed: int, *, replies: bool) -> BoardMove:
    game, side = battle.game, battle.turn
    pieces = game.pieces(battle.position)
    material = sum(_worth(piece, side) for piece in pieces.values())
    moves = Random(seed).sample(battle.legal, len(battle.legal))
    best, choice = -inf, moves[0]
    for move in moves:
        after = game.after(battle.position, move)
        value: float = material + _gain(move, pieces, side)
        if (ending := _ending(game, after, side)) is not None:
            value = ending
        elif replies and value > best:
            value = _after_best_reply(game, after, value, best)
        if value > best:
            best, choice = value, move
    return choice


def _after_best_reply(game: BoardGame[Any], position: Any, material: float, bar: float) -> float:
    """For the side that has just moved. It stops at a reply that holds it to the bar."""
    pieces, worst = game.pieces(position), inf
    for reply in game.moves(position):
        ending = _ending(game, game.after(position, reply), position.turn.other)
        worst = min(worst, material - _gain(reply, pieces, position.turn) if ending is None else ending)
        if worst <= bar:
            break
    return worst


def _worth(piece: Piece, side: Side) -> int:
    return WORTH.get(piece.kind, 0) * (1 if piece.side is side else -1)


def _gain(move: BoardMove, pieces: Mapping[Square, Piece], side: Side) -> int:
    promoted = WORTH[move.promotion] - WORTH[PieceKind.PAWN] if move.promotion else 0
    return promoted - sum(_worth(pieces[victim], side) for victim in move.victims)


def _ending(game: BoardGame[Any], position: Any, side: Side) -> int | None:
    if not (result := game.result(position)):
        return None
    if points := game.points(position):
        return points[side] - points[side.other]
    return 0 if result.winner is None else WIN if result.winner is side else -WIN


BASELINES: Mapping[str, Player] = {"random": at_random, "greedy": greedy, "two-ply": two_ply}
