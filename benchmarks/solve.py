"""Train the sharp players' betting and write its networks to engine/computer/fitted/.

The seed fixes the result for one kind of processor. Each network takes a core.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import process_time
from typing import Annotated

import numpy as np
import typer
from msgspec import msgpack

from benchmarks.solving.deals import sample
from benchmarks.solving.learning import Plan, train
from engine.computer.tables import FOLDER

NETWORKS = {
    # The deals for each number of seats, the share that are played as in Brisk, and how to learn from them.
    "pair": ({2: 510_000}, 0.45, Plan(updates=54_000, games=1024)),
    "table": ({3: 75_000, 4: 18_000, 5: 21_000, 6: 9_000, 7: 12_000}, 0.5, Plan(updates=20_000, games=320)),
}


def solve(name: str, seed: int, scale: float, folder: Path) -> str:
    counts, quick, plan = NETWORKS[name]
    deals = sample({seats: round(count * scale) for seats, count in counts.items()}, Random(f"{seed} {name}"))
    plan = replace(plan, updates=round(plan.updates * scale))
    network = train(deals, plan, np.random.default_rng(seed), quick)
    (folder / f"{name}.msgpack").write_bytes(msgpack.encode(network.shipped()))
    return f"{name}: {process_time() / 60:.1f} minutes of processor time"


def main(
    seed: int = 0,
    scale: Annotated[float, typer.Option(min=0.001, help="Deal and learn this many times as much.")] = 1.0,
    folder: Annotated[Path, typer.Option(exists=True, file_okay=False, writable=True)] = Path(FOLDER),
) -> None:
    # The matrices are too small to share among threads.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(len(NETWORKS), get_context("spawn")) as pool:
        for report in pool.map(partial(solve, seed=seed, scale=scale, folder=folder), NETWORKS):
            print(report)


if __name__ == "__main__":
    typer.run(main)
