"""A computer's decisions in a battle."""

from collections.abc import Mapping
from typing import Any

from engine.boards.battle import Battle
from engine.boards.computer.chess import ChessTactics
from engine.boards.computer.koom_valley import KoomValleyTactics
from engine.boards.computer.search import search
from engine.boards.computer.tactics import Budget, Tactics
from engine.boards.computer.thud import ThudTactics
from engine.boards.model import BadMove, BoardMove, MoveReason, Side
from engine.computer.characters import Strength

TACTICS: Mapping[str, Tactics[Any]] = {
    "thud": ThudTactics(),
    "koom-valley": KoomValleyTactics(),
    "stealth-chess": ChessTactics(),
}
"""By the game's key."""

GLANCE = 200
"""An offer is weighed with a sharp move's work divided by this."""
PATIENCE = 20
"""After so many moves with no progress, ten each, a level battle is taken to be dead."""


def best_move(battle: Battle, strength: Strength, seed: int) -> BoardMove:
    if battle.result:
        raise BadMove(MoveReason.BATTLE_OVER)
    tactics = TACTICS[battle.game.key]
    found = search(tactics, battle, tactics.budgets[strength], seed)
    return battle.game.recall(battle.position, tactics.text(tactics.state(battle.position), found.move))


def accepts_end(battle: Battle, side: Side) -> bool:
    """A computer stops at once if it stands to lose by going on, and in time if it has little to gain."""
    if battle.result:
        return True
    tactics = TACTICS[battle.game.key].sobered(battle.position.quiet)
    glance = Budget(tactics.budgets[Strength.SHARP].work // GLANCE, noise=0)
    hope = search(tactics, battle, glance, seed=0).value - tactics.standing(tactics.state(battle.position))
    if side != battle.turn:
        hope = -hope
    return hope < (tactics.edge if battle.position.quiet >= PATIENCE else -tactics.edge)
