"""The board games' deepest counts, and what their rules cost: `python -m benchmarks.board_counts`."""

import sys
from collections.abc import Callable, Sequence
from random import Random
from time import process_time

from benchmarks.report import hardware, table
from engine.boards.battle import Battle
from engine.boards.counting import sequences
from engine.boards.games import BOARD_GAMES

COUNTS = (
    ("thud", (), 3, 14_142_624),
    ("thud", ("must-capture",), 3, 13_584_144),
    ("koom-valley", (), 3, 12_973_988),
    ("stealth-chess", (), 4, 530_463),
)
GAMES = 10
PLIES = 100


def random_game(battle: Battle, rng: Random) -> Battle:
    while battle.legal and len(battle.moves) < PLIES:
        battle = battle.play(rng.choice(battle.legal))
    return battle


def microseconds(games: Sequence[Battle], work: Callable[[Battle], object]) -> str:
    started = process_time()
    for game in games:
        work(game)
    return f"{1e6 * (process_time() - started) / sum(len(game.moves) for game in games):.0f}"


def listing(battle: Battle) -> None:
    for position in battle.positions[:-1]:
        battle.game.moves(position)


def replaying(battle: Battle) -> None:
    battle.until(0).recall(move.text for move in battle.moves)


def main() -> None:
    rows = []
    for key, house, plies, expected in COUNTS:
        start, started = Battle.begin(BOARD_GAMES[key], house), process_time()
        if (count := sequences(start, plies)) != expected:
            sys.exit(f"{key} has {count:,} sequences of {plies} plies, and should have {expected:,}.")
        seconds = process_time() - started
        games = [random_game(start, Random(seed)) for seed in range(GAMES)]
        costs = (microseconds(games, work) for work in (listing, replaying))
        rows.append([", ".join((key, *house)), plies, f"{count:,}", f"{seconds:.1f}", *costs])
    print(table(["", "plies", "sequences", "s", "listing the moves, µs", "replaying a move, µs"], rows))
    print(hardware())


if __name__ == "__main__":
    main()
