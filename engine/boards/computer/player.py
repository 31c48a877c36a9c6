"""A computer's decisions in a battle."""

from engine.boards.battle import Battle
from engine.boards.computer.search import search
from engine.boards.computer.tactics import Budget
from engine.boards.games import TACTICS
from engine.boards.model import BadMove, BoardMove, MoveReason, Side
from engine.computer.characters import Strength

OFFER_DIVISOR = 200
"""An offer is weighed with a sharp move's work divided by this."""
PATIENCE = 20
"""After so many moves with no progress, ten each, a level battle is taken to be dead."""


def best_move(battle: Battle, strength: Strength, seed: int) -> BoardMove:
    if battle.result:
        raise BadMove(MoveReason.BATTLE_OVER)
    tactics = TACTICS[battle.game.key]
    found = search(tactics, battle, tactics.budgets[strength], seed)
    return battle.game.recall(battle.position, tactics.text(tactics.state(battle.position), found.move))


def think(given: tuple[Battle, Strength], seed: int) -> BoardMove:
    """`best_move` as a worker's job."""
    return best_move(*given, seed)


def accepts_end(battle: Battle, side: Side) -> bool:
    """A computer stops at once if it stands to lose by going on, and in time if it has little to gain."""
    if battle.result:
        return True
    tactics = TACTICS[battle.game.key].for_weighing_an_offer(battle.position.quiet)
    budget = Budget(tactics.budgets[Strength.SHARP].work // OFFER_DIVISOR, noise=0)
    gain = search(tactics, battle, budget, seed=0).value - tactics.standing(tactics.state(battle.position))
    if side != battle.turn:
        gain = -gain
    return gain < (tactics.edge if battle.position.quiet >= PATIENCE else -tactics.edge)
