"""How long a move holds the event loop in the hardest positions: `python -m benchmarks.own_board`.

Each step begins by listing the legal moves, and each run is in a new process.
"""

import gc
from collections.abc import Callable, Mapping
from multiprocessing import get_context
from statistics import median
from time import process_time

from benchmarks.report import hardware, table
from bot.boards.controls import Choosing
from bot.boards.handlers.typed_moves import read_typed, suggested
from bot.boards.words import move_label
from bot.process.tuning import COLLECT_AFTER
from engine.boards import match_play
from engine.boards.battle import Battle
from engine.boards.computer.player import accepts_end
from engine.boards.match import Match
from engine.boards.model import BoardMove, legal_moves
from tests.bot.boards.hard_positions import HARDEST, own_board
from tests.engine.boards.matches import ADA, standing_at
from tests.engine.boards.octagon_positions import TROLLS, koom
from tests.engine.boards.test_tramples import LATTICE

RUNS = 3
POSITIONS = {
    **HARDEST,
    "a lattice of all 16 dwarfs": LATTICE,
    # The slowest that a random search found.
    "a lattice among eight trolls": koom(
        "dG5 dD11 dH5 dG7 dG10 dG9 dE11 dE9 dD9 dJ5 dE7 dJ8 dJ9 dF9 dK7 dJ7 "
        "TE6 TF12 TK10 TK4 TF4 TD6 TL8 TL4 RH15",
        TROLLS,
    ),
}
STEPS: Mapping[str, Callable[[Match, Battle, BoardMove], object]] = {
    "My board": lambda match, battle, move: own_board(match),
    "a piece": lambda match, battle, move: own_board(match, Choosing(match.moment, move.start)),
    "its ways": lambda match, battle, move: own_board(
        match, Choosing(match.moment, move.start, move.end, -1)
    ),
    "suggest": lambda match, battle, move: suggested(battle, ""),
    "type and move": lambda match, battle, move: match_play.move(
        match, ADA, read_typed(move_label(battle, move), battle)
    ),
    "an offer": lambda match, battle, move: accepts_end(battle, battle.turn),
}


def first_time(name: str, step: str) -> float:
    """In milliseconds of CPU, once the game has done the same in some other position."""
    hard = POSITIONS[name]
    opening = Battle.begin(hard.game)
    _time(opening.play(opening.legal[0]), step)
    gc.freeze()
    gc.set_threshold(*COLLECT_AFTER)
    return _time(hard, step)


def _time(battle: Battle, step: str) -> float:
    match, move = standing_at(battle), max(battle.legal, key=lambda one: len(one.victims))
    legal_moves.cache_clear()
    started = process_time()
    STEPS[step](match, battle, move)
    return 1000 * (process_time() - started)


def main() -> None:
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rows = [
            [name, *(f"{median(pool.starmap(first_time, [(name, step)] * RUNS, 1)):.0f}" for step in STEPS)]
            for name in POSITIONS
        ]
    print(f"{table(['ms', *STEPS], rows)}\n\n{hardware()}")


if __name__ == "__main__":
    main()
