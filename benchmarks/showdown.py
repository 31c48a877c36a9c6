"""The slowest Showdown that is known, which is scored on the event loop: `python -m benchmarks.showdown`.

The hand can be read in over 500 ways. It is scored with and without the Lady's curse and the wild
Archchancellor, to see whether either would harm whoever declares it. Each run is in a new process.
"""

import gc
from itertools import product
from multiprocessing import get_context
from statistics import median
from time import process_time

from benchmarks.report import hardware, table
from engine.round.actions import Ask, Move
from engine.round.magic import Declaration
from engine.scoring import Effect
from engine.table import turns
from tests.engine.rigging import ANN, BOB, CAT, Game, action

RUNS = 5
HAND = "Jv 8o Qc 2v Ac As Qo Qv Ah Av"
LADY_AND_FOOL = "Qs Jc"
DEATH_FACE_UP = "3c 4c 5c 6c 7c Kw"


def slowest_move(fool: bool, _run: int) -> float:
    """In milliseconds of CPU. Death's holder folds once it has been seen."""
    gc.disable()
    game, slowest = Game({ANN: HAND, BOB: LADY_AND_FOOL, CAT: DEATH_FACE_UP}, wild=True), 0.0
    while game.table.live_round:
        ask, player, *_ = game.asked
        move = game.decision(player).free_action
        if player == CAT and game.round.magic.made(Declaration.DEATH) and Move.FOLD in game.moves(CAT):
            move = action("fold")
        elif ask is Ask.FOOL and fool:
            move = action("declare fool")
        started = process_time()
        game.table = turns.act(game.table, player, game.decision_id(player), move)
        slowest = max(slowest, process_time() - started)
    effects = game.effects(ANN)
    assert {Effect.ATUIN, Effect.DEATH, Effect.ARCHCHANCELLOR_WILD} <= effects, effects
    assert (Effect.FOOL in effects) is fool
    return 1000 * slowest


def main() -> None:
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        times = pool.starmap(slowest_move, product((False, True), range(RUNS)), chunksize=1)
    rows = [
        [name, f"{median(some):.0f}", f"{max(some):.0f}"]
        for name, some in (("without the Fool", times[:RUNS]), ("with the Fool", times[RUNS:]))
    ]
    print(f"{table(['ms', 'median', 'worst'], rows)}\n\n{hardware()}")


if __name__ == "__main__":
    main()
