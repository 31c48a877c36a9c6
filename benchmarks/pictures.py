"""Processor time and size of each kind of picture: `python -m benchmarks.pictures`."""

from functools import partial
from random import Random
from statistics import median, quantiles
from time import process_time

from bot.ui.drawing.draw import Picture, draw
from engine.boards.games import BOARD_GAMES
from tests.bot.sample_pictures import KINDS, board, table

DRAWS = 100


def _measure(picture: Picture) -> tuple[float, float]:
    """Milliseconds and kilobytes."""
    start = process_time()
    png = draw(picture)
    return (process_time() - start) * 1000, len(png) / 1000


def main() -> None:
    random = Random(0)
    print("cold first draw, table of seven: {:.1f} ms, {:.0f} KB".format(*_measure(table(random))))
    print(f"{'':20}{'median ms':>10}{'p95 ms':>10}{'worst ms':>10}{'most KB':>10}")
    for name, make in (KINDS | {key: partial(board, key) for key in BOARD_GAMES}).items():
        times, sizes = zip(*(_measure(make(random)) for _ in range(DRAWS)), strict=True)
        p95 = quantiles(times, n=20)[-1]
        print(f"{name:20}{median(times):10.1f}{p95:10.1f}{max(times):10.1f}{max(sizes):10.0f}")


if __name__ == "__main__":
    main()
