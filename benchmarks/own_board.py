"""How long My board holds the event loop in the hardest positions: `python -m benchmarks.own_board`.

That is listing the legal moves and making the screen. Each run is in a new process.
"""

import gc
from multiprocessing import get_context
from statistics import median
from time import process_time

from benchmarks.report import hardware, table
from bot.process.tuning import COLLECT_AFTER
from engine.boards.battle import Battle
from tests.bot.boards.hard_positions import HARDEST, LATTICE, own_board
from tests.engine.boards.matches import standing_at

RUNS = 5
POSITIONS = {**HARDEST, "a lattice of all 16 dwarfs": LATTICE}


def first_screen(name: str) -> float:
    """In milliseconds of CPU, once the game has shown some other position."""
    battle = POSITIONS[name]
    opening = Battle.begin(battle.game)
    own_board(standing_at(opening.play(opening.legal[0])))
    gc.freeze()
    gc.set_threshold(*COLLECT_AFTER)
    match, started = standing_at(battle), process_time()
    own_board(match)
    return 1000 * (process_time() - started)


def main() -> None:
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        times = {name: pool.map(first_screen, [name] * RUNS, chunksize=1) for name in POSITIONS}
    rows = [[name, f"{median(some):.0f}", f"{max(some):.0f}"] for name, some in times.items()]
    print(f"{table(['ms', 'median', 'worst'], rows)}\n\n{hardware()}")


if __name__ == "__main__":
    main()
